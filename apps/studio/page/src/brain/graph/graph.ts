import { Signal, watchAll } from "../../signal";
import { fill, h, styled, svg } from "../../ui/dom";
import type { Arrow, Machine, State } from "../model/machine";
import type { Store } from "../store";
import { Cards, type Item } from "./cards";
import { arrange, curveThrough } from "./layout";
import { Viewport } from "./viewport";

/** What is on the sheet. */
export interface Drawing {
  machine: Machine;
  cards: Cards;
  curves: Map<Arrow, SVGElement>;
}

const marker = (id: string, shape: SVGElement, refX: number) =>
  svg(
    "marker",
    {
      id,
      refX,
      refY: 5,
      markerWidth: 10,
      markerHeight: 10,
      markerUnits: "userSpaceOnUse",
      orient: "auto",
    },
    shape,
  );

const markers = () =>
  svg(
    "defs",
    {},
    marker("brain-head", svg("path", { d: "M1 1.2L9 5L1 8.8z" }), 9),
    marker("brain-dot", svg("circle", { cx: 5, cy: 5, r: 3.5 }), 5),
  );

/** The states of a species or a routine as cards, with an arrow for each transition. */
export class Graph {
  readonly element = h("div", {
    class: "brain-graph",
    role: "application",
    "aria-label": "The states",
    tabindex: 0,
  });
  readonly viewport: Viewport;
  readonly drawing = new Signal<Drawing | null>(null);
  /** The arrow that is being dragged out. */
  readonly wire = svg("path", { class: "wire" });
  private readonly sheet = h("div", { class: "sheet" });

  constructor(private readonly store: Store) {
    this.element.append(this.sheet);
    this.viewport = new Viewport(this.element, this.sheet, ".card-head, .port, .arrow-label");
    watchAll([store.view, store.shown], () => {
      const { machine } = store.view.value;
      // What is hidden cannot be measured.
      if (store.shown.value && machine !== (this.drawing.value?.machine ?? null))
        this.draw(machine);
      this.markSelected();
    });
  }

  /** What stands for the selection, which may be inside it. */
  get selected(): Item | undefined {
    const { selection } = this.store.view.value;
    const items = this.drawing.value?.cards.items ?? [];
    const within = (item: Item) =>
      !item.attribute && item.part.tag !== "species" && item.part.contains(selection?.part ?? null);
    return (
      items.find(
        ({ part, attribute }) => part === selection?.part && attribute === selection.attribute,
      ) ??
      items
        .filter(within)
        .sort((a, b) => a.part.path.length - b.part.path.length)
        .at(-1)
    );
  }

  /** The state that the selection is in, or else the root. */
  get state(): State | undefined {
    return this.selected?.state ?? this.drawing.value?.machine.root;
  }

  itemAt(target: EventTarget | null): Item | undefined {
    const n = target instanceof Element && target.closest<HTMLElement>("[data-item]")?.dataset.item;
    return n ? this.drawing.value?.cards.items[Number(n)] : undefined;
  }

  private draw(machine: Machine | null): void {
    const before = this.drawing.value?.machine.definition;
    if (!machine) {
      fill(this.sheet);
      this.drawing.value = null;
      return;
    }
    const cards = new Cards(machine, this.store.schema);
    const lines = svg("svg", { class: "curves", "aria-hidden": "true" }, markers(), this.wire);
    const elements = (all: Cards["states" | "arrows"]) =>
      [...all.values()].map((one) => one.element);
    fill(this.sheet, elements(cards.states), lines, elements(cards.arrows));

    const sizeOf = (item: State | Arrow) => {
      const card = "transitions" in item ? cards.arrows.get(item) : cards.states.get(item);
      const { offsetWidth = 0, offsetHeight = 0 } = card?.head ?? {};
      return { width: offsetWidth + 3, height: offsetHeight + 2 }; // with its border, and rounded up
    };
    const layout = arrange(machine, sizeOf, this.element.getBoundingClientRect());
    const pixels = (sizes: Record<string, number>) =>
      Object.fromEntries(
        Object.entries(sizes).map(([name, size]) => [name, `${Math.round(size)}px`]),
      );
    for (const [state, { element }] of cards.states) {
      const { x = 0, y = 0, width = 0, height = 0 } = layout.boxes.get(state) ?? {};
      styled(element, pixels({ left: x, top: y, width, height }));
    }
    const curves = new Map<Arrow, SVGElement>();
    for (const [arrow, { element }] of cards.arrows) {
      const { points = [], label = { x: 0, y: 0 } } = layout.routes.get(arrow) ?? {};
      styled(element, pixels({ left: label.x, top: label.y }));
      const curve = svg("path", { class: "curve", d: curveThrough(points) });
      curve.classList.toggle(
        "implied",
        arrow.transitions.every(({ implied }) => implied),
      );
      curve.classList.toggle("inward", !!arrow.from.parent && arrow.from.contains(arrow.to));
      curves.set(arrow, lines.appendChild(curve));
    }
    this.viewport.resize(layout);
    if (!before || this.store.outline.find(before) !== machine.definition) this.viewport.fit();
    this.drawing.value = { machine, cards, curves };
  }

  private markSelected(): void {
    const { selected } = this;
    const { cards, curves } = this.drawing.value ?? {};
    for (const { element } of cards?.items ?? []) {
      element.classList.toggle("selected", element === selected?.element);
    }
    for (const [arrow, { element }] of cards?.arrows ?? []) {
      curves?.get(arrow)?.classList.toggle("selected", element.contains(selected?.element ?? null));
    }
    if (selected) this.element.setAttribute("aria-activedescendant", selected.element.id);
    else this.element.removeAttribute("aria-activedescendant");
  }
}
