import type { Breakpoint } from "../protocol";
import type { Live } from "../server/live";
import { Signal, watchAll } from "../signal";
import { button, checkbox, dropdown, iconButton, labelled, setOptions } from "../ui/controls";
import { fill, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { speciesPicker } from "./species-picker";

function wording({ species, when, state, agent }: Breakpoint): string {
  const who = agent === undefined ? `Any ${species}` : `${species} ${agent}`;
  if (when !== undefined) return `${who} has ${when}`;
  return state ? `${who} enters ${state}` : `${who} changes state`;
}

function forms(live: Live): HTMLElement[] {
  const onlySelected = new Signal(false);
  const only = checkbox("Only the selected agent", onlySelected);
  const state = dropdown([]);
  const when = h("input", {
    type: "text",
    required: true,
    spellcheck: "false",
    placeholder: "speed above 3",
  });
  const species = () => live.scene.value.species[live.species.value];
  const selected = () => (live.agent?.species === live.species.value ? live.agent.id : undefined);
  watchAll([live.species, live.scene], () => {
    const states = species()?.states ?? [];
    setOptions(state, [
      ["", "any other state"],
      ...states.map((name): [string, string] => [name, name]),
    ]);
  });
  watchAll([live.species, live.selected], () => (only.hidden = selected() === undefined));

  const form = (label: string, control: HTMLElement, what: () => Partial<Breakpoint>) => {
    const add = h("button", { class: "plain", "aria-label": `Add: ${label.toLowerCase()}` }, "Add");
    const element = h("form", {}, labelled(label, control), add);
    element.addEventListener("submit", (event) => {
      event.preventDefault();
      const agent = onlySelected.value ? selected() : undefined;
      void live.send("break", { species: species()?.name ?? "", agent, ...what() });
    });
    return element;
  };
  return [
    labelled("For the species", speciesPicker(live)),
    only,
    form("When one enters", state, () => ({ state: state.value })),
    form("When this becomes true", when, () => ({ when: when.value })),
  ];
}

export function breakpoints(live: Live): HTMLElement {
  const list = h("ul", { class: "stops", "aria-label": "Breakpoints" });
  const met = h("div", { class: "met", role: "group", "aria-label": "Those who met it" });
  const row = (stop: Breakpoint) =>
    h(
      "li",
      { "aria-current": stop.id === live.status.stopped?.breakpoint && "true" },
      icon("stop"),
      h("span", {}, wording(stop)),
      iconButton("close", `Remove: ${wording(stop)}`, () => live.send("unbreak", { id: stop.id })),
    );
  live.frame.watchPart(
    ({ status }) => [status.breakpoints, status.stopped],
    () => fill(list, live.status.breakpoints.map(row)),
  );
  live.frame.watchPart(
    ({ status }) => status.stopped,
    (stopped) => {
      const tone = stopped?.breakpoint === null ? "problem" : "news";
      const dismiss = iconButton("close", "Dismiss", () => live.notices.withdraw("stopped"));
      if (!stopped) live.notices.withdraw("stopped");
      else
        live.notices
          .post("stopped", tone, `Paused: ${stopped.why}`, dismiss)
          .classList.add("of-world");
      const agents = stopped?.agents ?? [];
      const choose = (id: number) => button(live.frame.value.nameOf(id), () => live.select(id));
      fill(met, agents.map(choose));
    },
  );
  const about = "A breakpoint pauses the world, and names all who met it.";
  return h(
    "div",
    { class: "breakpoints" },
    h("p", { class: "hint" }, about),
    forms(live),
    list,
    met,
  );
}
