// The world on the graph: who is in each state, and how often each arrow was taken.
import { latest } from "../../pace";
import type { Machine as Compiled, Species } from "../../protocol";
import { watchAll } from "../../signal";
import { setText, styled } from "../../ui/dom";
import { number } from "../../ui/format";
import type { Arrow, Machine, State } from "../model/machine";
import type { Outline } from "../model/outline";
import type { TransitionCount } from "../protocol";
import type { Store } from "../store";
import type { Drawing, Graph } from "./graph";

/** A species of the world, and which states of the graph each of its own is in. */
interface Match {
  species: number;
  holders: Map<string, Set<State>>;
}

/** A routine's states are named after the state that uses it, as in "mousing.stalk". */
function matcher(outline: Outline, machine: Machine): (name: string) => State | undefined {
  const { tag, name: routine } = machine.definition;
  if (tag === "species") return (name) => machine.named(name);
  const users = outline.all("state").filter((state) => state.get("use") === routine);
  const isUser = (name?: string) => users.some((user) => user.name === name);
  return (name) => {
    const [own = "", user] = name.split(".").reverse();
    return isUser(user) ? machine.named(own) : isUser(own) ? machine.root : undefined;
  };
}

function match(store: Store, machine: Machine): Match | null {
  const { scene, species: chosen } = store.live;
  const stateFor = matcher(store.outline, machine);
  const isRoutine = machine.definition.tag === "routine";
  const matchOf = ({ machine: brain }: Species, species: number): Match => {
    const holders = new Map<string, Set<State>>();
    const visit = ({ name, inside }: Compiled, round: State[]) => {
      const all = [...round, stateFor(name) ?? []].flat();
      holders.set(name, new Set(all));
      for (const inner of inside) visit(inner, all);
    };
    for (const state of brain.inside) visit(state, isRoutine ? [] : [machine.root]);
    return { species, holders };
  };
  const fitting = scene.value.species
    .map(matchOf)
    .filter(({ species, holders }) =>
      isRoutine
        ? [...holders.values()].some(({ size }) => size > 0)
        : scene.value.species[species]?.name === machine.definition.name,
    );
  return fitting.find(({ species }) => species === chosen.value) ?? fitting[0] ?? null;
}

function showAgents(store: Store, { cards }: Drawing, matched: Match | null): void {
  const { frame, agent, status } = store.live;
  const { species = -1, holders } = matched ?? {};
  const { start = 0, end = 0 } = frame.value.herds[species] ?? {};
  const names = frame.value.scene.species[species]?.states ?? [];
  const tally = new Uint32Array(names.length);
  for (const state of frame.value.states.subarray(start, end))
    tally[state] = (tally[state] ?? 0) + 1;

  const beside = status.explanation?.parallel_states.flat() ?? [];
  const lit = agent?.species === species ? [agent.state, ...beside] : [];
  for (const [state, { element, count }] of cards.states) {
    const holds = (name: string) => holders?.get(name)?.has(state) ?? false;
    const agents = names.reduce((sum, name, n) => sum + (holds(name) ? (tally[n] ?? 0) : 0), 0);
    setText(count, matched && !state.isBeside ? number(agents) : "");
    count.classList.toggle("none", agents === 0);
    styled(element, { "--share": String(agents / Math.max(1, end - start)) });
    element.ariaCurrent = state.parent && lit.some(holds) ? "true" : null;
  }
}

/** Null if the world cannot tell. */
function timesTaken({ from, to }: Arrow, counts: TransitionCount[], { holders }: Match) {
  const isIn = (name: string, state: State) => holders.get(name)?.has(state) ?? false;
  const taken = counts.filter(
    (one) => isIn(one.from, from) && isIn(one.to, to) && !isIn(one.from, to),
  );
  if (from.isBeside || to.isBeside || taken.some(({ count }) => count === null)) return null;
  return taken.reduce((sum, { count }) => sum + (count ?? 0), 0);
}

function showTransitions(
  { cards, curves }: Drawing,
  counts: TransitionCount[],
  matched: Match | null,
  playing: boolean,
) {
  for (const [arrow, { count }] of cards.arrows) {
    const times = matched && timesTaken(arrow, counts, matched);
    const isBusy = playing && times !== null && times > Number(count.dataset.times ?? times);
    curves.get(arrow)?.classList.toggle("busy", isBusy);
    count.dataset.times = String(times);
    count.classList.toggle("none", times === 0);
    setText(count, times === null ? "" : `${number(times)}×`);
  }
}

export function showActivity(graph: Graph, store: Store): void {
  const { live } = store;
  let matched: Match | null = null;
  let fetched = { species: "", counts: [] as TransitionCount[] };
  const speciesName = () => live.scene.value.species[matched?.species ?? -1]?.name;
  const paintArrows = () => {
    const isFresh = fetched.species === speciesName();
    if (graph.drawing.value)
      showTransitions(
        graph.drawing.value,
        fetched.counts,
        isFresh ? matched : null,
        live.status.playing,
      );
  };
  const fetchCounts = latest(async () => {
    const species = speciesName();
    if (species === undefined) return;
    const counts = await live.client
      .json<TransitionCount[]>("transitions", { species })
      .catch(() => null);
    if (counts) fetched = { species, counts };
    paintArrows();
  }, 300);
  const paint = () => {
    if (!store.shown.value || !graph.drawing.value) return;
    showAgents(store, graph.drawing.value, matched);
    fetchCounts();
  };
  watchAll([graph.drawing, live.scene, live.species], () => {
    matched = graph.drawing.value && match(store, graph.drawing.value.machine);
    paintArrows();
    paint();
  });
  watchAll([live.frame, live.selected, store.shown], paint);
}
