// The markup of a state and of an arrow's label.
import { type Child, h } from "../../ui/dom";
import type { Arrow, Machine, State, Transition } from "../model/machine";
import type { Part } from "../model/outline";
import { isBehaviour } from "../model/palette";
import { detailsOf, faultIn, heldBy } from "../model/summary";
import type { Schema } from "../protocol";
import type { Selection } from "../store";

export interface Card {
  element: HTMLElement;
  /** What is above the states inside. */
  head: HTMLElement;
  count: HTMLElement;
}

/** Something on the graph that can be selected. */
export interface Item extends Selection {
  element: HTMLElement;
  /** That it belongs to. */
  state: State;
}

const mostLines = 6;
const remarked = ["use", "if", "score", "goal", "cost", "claim", "speed", "cooldown", "task"];

/** Of a part and all in it but states. */
const faultOf = (part: Part) =>
  faultIn([
    part,
    ...part.children.flatMap((one) => (["state", "brain"].includes(one.tag) ? [] : one.all())),
  ]);

/** Its place among its siblings, where that decides something. */
function orderOf(state: State): Child {
  const { parent } = state;
  if (!parent || ["best", "random", "plan"].includes(parent.choose)) return null;
  const n = parent.inside.indexOf(state);
  if (parent.choose !== "start") return h("span", { class: "order" }, String(n + 1));
  return n === 0 && h("span", { class: "order", title: "Agents start here" }, "start");
}

export class Cards {
  /** In the order in which the keys go through them. */
  readonly items: Item[] = [];
  readonly states = new Map<State, Card>();
  readonly arrows = new Map<Arrow, Card>();

  constructor(
    private readonly machine: Machine,
    private readonly schema: Schema,
  ) {
    for (const state of machine.states) {
      this.states.set(state, this.stateCard(state));
      for (const arrow of machine.arrows.filter(({ from }) => from === state)) {
        this.arrows.set(arrow, this.label(arrow));
      }
    }
  }

  private item(element: HTMLElement, state: State, { part, attribute }: Selection): HTMLElement {
    element.id = `brain-item-${this.items.length}`;
    element.dataset.item = String(this.items.length);
    if (!attribute) element.dataset.fault = faultOf(part);
    this.items.push({ element, state, part, attribute });
    return element;
  }

  private stateCard(state: State): Card {
    const { part, name, choose, inside } = state;
    const isInherited = !this.machine.definition.contains(part);
    const kind = !state.parent ? "root" : inside.length > 0 ? "holder" : "leaf";
    const element = h("div", {
      class: `node ${kind}`,
      role: "group",
      "aria-label": name || "any state",
    });
    element.classList.toggle("inherited", isInherited);
    this.item(element, state, { part });

    const count = h("span", { class: "count", title: "Agents in it now" });
    const remarks = remarked.filter((one) => part.get(one)).map((one) => `${one} ${part.get(one)}`);
    if (isInherited) remarks.unshift(`from ${part.definition?.name ?? ""}`);
    const head = h(
      "div",
      { class: "card-head", title: part.comment || false },
      h(
        "div",
        { class: "caption" },
        orderOf(state),
        h("b", { class: "name" }, name || "any state"),
        choose !== "start" && h("span", { class: "choose" }, choose),
        count,
      ),
      remarks.length > 0 && h("div", { class: "remarks" }, remarks.join(" · ")),
      this.lines(state),
    );
    element.append(head, h("div", { class: "port", title: "Drag to a state to connect" }));
    return { element, head, count };
  }

  private lines(state: State): Child {
    // A handler that only changes state is told by its transition.
    const parts = state.parts
      .flatMap(({ children }) => children)
      .filter(({ tag }) => tag !== "state" && tag !== "go")
      .filter(({ tag, children }) => tag !== "on" || children[0]?.tag !== "go" || children[1]);
    const shown = parts.length > mostLines ? parts.slice(0, mostLines - 1) : parts;
    const line = (part: Part) => {
      const kind = isBehaviour(this.schema, part.tag) ? "behaviour" : "action";
      const words = [h("b", {}, part.tag), " ", detailsOf(part)];
      return this.item(
        h("div", { class: `line ${kind}`, role: "group", "aria-label": part.tag }, words),
        state,
        { part },
      );
    };
    return [
      shown.map(line),
      shown.length < parts.length &&
        h("div", { class: "line" }, `and ${parts.length - shown.length} more`),
      state.exits.map((exit) => this.transition(state, exit, [h("b", {}, `→ ${exit.to}`), " "])),
    ];
  }

  private transition(from: State, transition: Transition, before: Child = null): HTMLElement {
    const { to, condition, part } = transition;
    const held = part.tag === "go" ? heldBy(part) : "";
    const effects = held !== "" && h("span", { class: "muted" }, `: ${held}`);
    const label = `${from.name || "any state"} to ${to}`;
    const attributes = { class: "line", role: "group", "aria-label": label, title: condition };
    return this.item(h("div", attributes, before, condition, effects), from, transition);
  }

  private label({ from, transitions }: Arrow): Card {
    const count = h("span", { class: "count", title: "Times that an agent has gone this way" });
    const lines = transitions.map((transition) => this.transition(from, transition));
    const element = h("div", { class: "arrow-label" }, h("div", {}, lines), count);
    return { element, head: element, count };
  }
}
