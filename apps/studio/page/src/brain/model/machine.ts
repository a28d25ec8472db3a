// The states and transitions of a species or a routine, with those that it inherits.
import type { Outline, Part } from "./outline";
import { conditionOf, endingOf } from "./summary";

export interface Transition {
  to: string;
  condition: string;
  /** The `go`, or else the state that has `attribute`. */
  part: Part;
  attribute?: "next" | "otherwise";
  /** It is not written, but follows from a sequence or a fallback. */
  implied?: boolean;
}

/** The transitions from one state to another. */
export interface Arrow {
  from: State;
  to: State;
  transitions: Transition[];
}

/** A state, or the whole brain. */
export class State {
  readonly inside: State[];
  /** Those that no arrow shows: to an outcome, to itself, or to a state round it. */
  readonly exits: Transition[] = [];

  /** A brain has one of `parts` for each ancestor that writes one. */
  constructor(
    readonly part: Part,
    readonly parts: Part[],
    readonly parent: State | null,
  ) {
    this.inside = (parts[0]?.childrenOf("state") ?? []).map((one) => new State(one, [one], this));
  }

  get name(): string {
    return this.parent ? this.part.name : "";
  }

  get choose(): string {
    const written = this.parts.map((part) => part.get("choose")).findLast(Boolean);
    return written?.toLowerCase() ?? "start";
  }

  /** Whether it runs beside the first of parallel states, of which alone the world tells. */
  get isBeside(): boolean {
    const { parent } = this;
    if (!parent) return false;
    return parent.isBeside || (parent.choose === "parallel" && parent.inside[0] !== this);
  }

  contains(other: State | null): boolean {
    return other !== null && (other === this || this.contains(other.parent));
  }

  all(): State[] {
    return [this, ...this.inside.flatMap((state) => state.all())];
  }
}

function inherit(root: State, brain: Part): void {
  const inherited = root.all();
  for (const part of brain.childrenOf("state")) {
    const namesake = inherited.find(({ name }) => name === part.name);
    const parent = namesake?.parent ?? root;
    const place = namesake?.parent ? parent.inside.indexOf(namesake) : -1;
    parent.inside[place < 0 ? parent.inside.length : place] = new State(part, [part], parent);
  }
}

function transitionsOf(state: State): Transition[] {
  const written = state.parts
    .toReversed()
    .flatMap((part) => part.childrenOf("on", "go").flatMap((child) => child.all("go")))
    .map((part): Transition => ({ to: part.get("to"), condition: conditionOf(part), part }));
  const { part, parent } = state;
  const following = parent?.inside[parent.inside.indexOf(state) + 1]?.name;
  const ending = (attribute: "next" | "otherwise", chain: string, outcome: string) => {
    const why = endingOf(part, attribute);
    const to = part.get(attribute) || (parent?.choose === chain && following) || (why && outcome);
    const implied = !part.get(attribute);
    return to ? [{ to, condition: why || `on ${outcome}`, part, attribute, implied }] : [];
  };
  return [
    ...written,
    ...ending("next", "sequence", "success"),
    ...ending("otherwise", "fallback", "failure"),
  ];
}

export class Machine {
  readonly root: State;
  /** The root first, and each before those inside it. */
  readonly states: State[];
  readonly arrows: Arrow[] = [];

  constructor(
    outline: Outline,
    readonly definition: Part,
  ) {
    const brains =
      definition.tag === "routine"
        ? [definition]
        : outline.lineage(definition).flatMap((species) => species.childrenOf("brain"));
    const own = brains.find((brain) => definition.contains(brain));
    this.root = new State(own ?? definition, brains, null);
    for (const brain of brains.slice(1)) inherit(this.root, brain);
    this.states = this.root.all();
    for (const state of this.states) {
      for (const transition of transitionsOf(state)) this.draw(state, transition);
    }
  }

  named(name: string): State | undefined {
    return this.states.find((state) => state.parent && state.name === name);
  }

  /** The innermost state that a part is written in. */
  holding(part: Part | null): State | undefined {
    return this.states.findLast(({ parts }) => parts.some((one) => one.contains(part)));
  }

  private draw(from: State, transition: Transition): void {
    const to = this.named(transition.to);
    if (!to || to.contains(from)) {
      from.exits.push(transition);
      return;
    }
    const arrow = this.arrows.find((one) => one.from === from && one.to === to);
    if (arrow) arrow.transitions.push(transition);
    else this.arrows.push({ from, to, transitions: [transition] });
  }
}
