import type { Check, Explanation, Machine } from "../protocol";
import { iconButton } from "../ui/controls";
import { fill, h, svg } from "../ui/dom";
import { outcome } from "./checks";

interface Exit {
  to: string;
  condition: string;
  element: HTMLElement;
  values: HTMLElement;
}

interface Card {
  /** Empty for the brain itself. */
  name: string;
  element: HTMLElement;
  head: HTMLElement;
  stop: HTMLElement;
  exits: Exit[];
  others: HTMLElement;
}

const gutter = 22;
const lanes = 3;
const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

/** A brain as nested cards, with an arrow for each transition and the live state lit. */
export class MachineView {
  readonly element = h("div", { class: "machine" });
  private readonly arrows = svg("svg", { class: "arrows", "aria-hidden": "true" });
  private cards: Card[] = [];

  constructor(private readonly toggleStop: (state: string) => void) {
    new ResizeObserver(() => this.drawArrows()).observe(this.element);
  }

  build(brain: Machine): void {
    this.cards = [];
    const anywhere = this.card({ ...brain, name: "", inside: [] });
    fill(
      this.element,
      this.arrows,
      anywhere,
      brain.inside.map((state) => this.card(state)),
    );
  }

  /** `stops` are the states that have a breakpoint. */
  update(live: string[], told: Explanation | null, stops: string[]): void {
    const show = (check: Check) => outcome(check, told?.checks ?? []);
    for (const card of this.cards) {
      const checks = told?.checks.filter(({ state }) => state === card.name) ?? [];
      card.element.ariaCurrent = live.includes(card.name) ? "true" : null;
      card.stop.ariaPressed = String(stops.includes(card.name));
      const take = ({ to, condition }: Exit) => {
        const n = checks.findIndex(
          ({ purpose, formula }) =>
            purpose === `go to ${to}` && condition.includes(oneLine(formula)),
        );
        return n < 0 ? [] : checks.splice(n, 1);
      };
      for (const exit of card.exits) fill(exit.values, take(exit).map(show));
      const row = (check: Check) =>
        h(
          "div",
          { class: "exit" },
          h("b", {}, check.purpose),
          " ",
          h("span", {}, check.formula),
          show(check),
        );
      fill(card.others, checks.map(row));
      card.element.hidden = !card.name && card.exits.length + checks.length === 0;
    }
    this.drawArrows();
  }

  private card({ name, remarks, exits, inside }: Machine): HTMLElement {
    const stop = iconButton("stop", `Break on entering ${name}`, () => this.toggleStop(name));
    const head = h(
      "div",
      { class: "head" },
      h("b", {}, name || "in any state"),
      h("span", { class: "muted" }, remarks),
      name !== "" && inside.length === 0 && stop,
    );
    const rows = exits.map(({ to, condition }) => {
      const values = h("div");
      const words = [h("b", {}, `→ ${to}`), " ", h("span", {}, condition)];
      return { to, condition, values, element: h("div", { class: "exit" }, words, values) };
    });
    const others = h("div");
    const element = h(
      "div",
      {
        class: name ? "state" : "state anywhere",
        role: "group",
        "aria-label": name || "in any state",
      },
      head,
      rows.map((row) => row.element),
      others,
      inside.map((state) => this.card(state)),
    );
    this.cards.push({ name, element, head, stop, exits: rows, others });
    return element;
  }

  private drawArrows(): void {
    const origin = this.element.getBoundingClientRect();
    if (origin.width === 0) return;
    const place = (element: HTMLElement) => {
      const { left, top } = element.getBoundingClientRect();
      return { x: left - origin.left, y: top - origin.top };
    };
    const paths = this.cards.flatMap((card) =>
      card.exits.flatMap((exit) => {
        const n = this.cards.findIndex(({ name }) => name === exit.to);
        const target = this.cards[n];
        if (!target) return [];
        const from = { x: place(card.element).x, y: place(exit.element).y + 9 };
        const to = { x: place(target.element).x - 1, y: place(target.head).y + 14 };
        const lane = 1 + ((n % lanes) * (gutter - 8)) / lanes;
        const bend = Math.sign(to.y - from.y) * 4;
        const d =
          `M${from.x} ${from.y}H${lane + 4}q-4 0 -4 ${bend}V${to.y - bend}q0 ${bend} 4 ${bend}` +
          `H${to.x}m-4 -3.5l4 3.5l-4 3.5`;
        return { d, live: card.element.ariaCurrent === "true" };
      }),
    );
    paths.sort((a, b) => Number(a.live) - Number(b.live));
    fill(
      this.arrows,
      paths.map(({ d, live }) => svg("path", { d, class: live && "live" })),
    );
  }
}
