import type { Frame } from "../frame";
import { latest } from "../pace";
import type { Death, Explanation, Machine } from "../protocol";
import type { Live } from "../server/live";
import { watchAll } from "../signal";
import { iconButton } from "../ui/controls";
import { type Child, fill, h } from "../ui/dom";
import { number } from "../ui/format";
import { glyph } from "../ui/icons";
import type { Stage } from "../view/stage";
import { factsOf } from "./facts";
import { MachineView } from "./machine";

/** A state and those that hold it. */
function wayTo(state: string, { inside }: Machine): string[] {
  for (const inner of inside) {
    const way = wayTo(state, inner);
    if (way.length > 0 || inner.name === state) return [inner.name, ...way];
  }
  return [];
}

/** "It died in step 57, of bite from fox 0." */
function obituary({ step, signal, sender }: Death, { checks }: Explanation, frame: Frame): string {
  const met = checks.filter(({ purpose, value }) => purpose === "die" && value !== 0).at(-1);
  const from = sender === null ? "" : ` from ${frame.nameOf(sender)}`;
  const causes = [signal && `of ${signal}${from}`, met && `as it found ${met.formula}`];
  return `${[`It died in step ${step}`, ...causes].filter(Boolean).join(", ")}.`;
}

/** The selected agent's mind or, with none selected, the brain of the chosen species. */
export function inspector(live: Live, stage: Stage): HTMLElement {
  const identity = h("div", { class: "identity" });
  const facts = h("div");
  const brainTitle = h("h3");
  const speciesIndex = () => {
    const named = live.scene.value.species.findIndex(({ name }) => name === explanation()?.species);
    return live.agent?.species ?? (named < 0 ? live.species.value : named);
  };
  const species = () => live.scene.value.species[speciesIndex()];
  const stops = () =>
    live.status.breakpoints.filter((stop) => stop.species === species()?.name && stop.state);
  const machine = new MachineView((state) => {
    const stop = stops().find((one) => one.state === state);
    if (stop) void live.send("unbreak", { id: stop.id });
    else void live.send("break", { species: species()?.name ?? "", state });
  });

  function explanation() {
    const { explanation: told, death } = live.status;
    return told?.agent === live.selected.value && (live.agent ?? death) ? told : null;
  }

  function heading(): Child {
    const { agent, selected, frame } = live;
    const style = live.styles.value[speciesIndex()];
    const title = (name: string, detail: string) =>
      h("div", {}, h("h2", {}, name), h("p", { class: "muted" }, detail));
    if (selected.value === null)
      return title("Nobody is selected", "Click a creature, or press N.");
    const [told, { death }] = [explanation(), live.status];
    if (told && death && style)
      return [
        glyph(style),
        title(`${told.species} ${told.agent}`, obituary(death, told, frame.value)),
      ];
    if (!agent || !style) return title(`Agent ${selected.value}`, "It is not alive at this step.");
    const place = agent.position
      .slice(0, frame.value.scene.dimensions)
      .map((part) => part.toFixed(1));
    const speed = told ? ` · speed ${number(Math.hypot(...told.velocity))}` : "";
    return [glyph(style), title(frame.value.nameOf(agent.id), `at ${place.join(", ")}${speed}`)];
  }

  let built = "";
  function update() {
    const { agent } = live;
    const told = explanation();
    const brain = species()?.machine ?? { name: "", remarks: "", exits: [], inside: [] };
    fill(identity, heading());
    const waiting = agent && h("p", { class: "hint" }, "Its reasons show after the next step.");
    fill(facts, told ? factsOf(told, stage) : waiting);
    fill(brainTitle, (agent ?? told) ? "States" : `States of ${brain.name}`);
    if (JSON.stringify(brain) !== built) machine.build(brain);
    built = JSON.stringify(brain);
    machine.update(
      [
        ...(agent ? wayTo(agent.state, brain) : (told?.states_after ?? [])),
        ...(told?.parallel_states.flat() ?? []),
      ],
      told,
      stops().map(({ state }) => state ?? ""),
    );
  }
  watchAll([live.frame, live.selected, live.species, live.styles], latest(update, 120));

  const step = (direction: 1 | -1) => () => live.select(live.neighbour(direction));
  return h(
    "div",
    { class: "inspector" },
    h(
      "div",
      { class: "spread" },
      identity,
      iconButton("previous", "Previous agent", step(-1), "Shift+N"),
      iconButton("next", "Next agent", step(1), "N"),
    ),
    facts,
    h("section", { "aria-label": "State machine" }, brainTitle, machine.element),
  );
}
