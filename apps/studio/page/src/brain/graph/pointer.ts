// The graph under the mouse: select, connect, nest and reorder.
import { slack } from "../../view/gestures";
import type { Actions } from "../actions";
import type { State } from "../model/machine";
import type { Store } from "../store";
import type { Graph } from "./graph";
import { curveThrough } from "./layout";

type Side = "before" | "inside" | "after";

interface Drop {
  /** None on the background. */
  state?: State;
  side: Side;
}

/** The top and the bottom of a card stand for the places beside it. */
function dropAt(graph: Graph, event: PointerEvent, hasSides: boolean): Drop | null {
  const under = document.elementFromPoint(event.clientX, event.clientY);
  if (!graph.element.contains(under)) return null;
  const card = under?.closest(".node");
  const state = card ? graph.itemAt(card)?.state : undefined;
  if (!card || !state?.parent || !hasSides) return { state, side: "inside" };
  const { top, bottom, height } = card.getBoundingClientRect();
  const band = Math.min(height / 4, 14);
  if (event.clientY < top + band) return { state, side: "before" };
  return { state, side: event.clientY > bottom - band ? "after" : "inside" };
}

function markDrop(graph: Graph, drop: Drop | null): void {
  for (const [state, { element }] of graph.drawing.value?.cards.states ?? []) {
    element.dataset.drop = state === drop?.state ? drop.side : "";
  }
}

/** Follows a drag until it ends. Escape, or letting go outside the graph, calls it off. */
function drag(
  graph: Graph,
  start: PointerEvent,
  kind: "wire" | "move",
  end: (drop: Drop) => unknown,
) {
  const listening = new AbortController();
  const { signal } = listening;
  const origin = graph.viewport.pointAt(start);
  let drop: Drop | null = null;
  let dragging = false;

  const stop = () => {
    listening.abort();
    markDrop(graph, null);
    graph.wire.removeAttribute("d");
    graph.element.classList.remove("dragging");
  };
  const follow = (event: PointerEvent) => {
    dragging ||=
      Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 2 * slack;
    if (!dragging) return;
    graph.element.classList.add("dragging");
    markDrop(graph, (drop = dropAt(graph, event, kind === "move")));
    graph.wire.classList.toggle("move", kind === "move");
    graph.wire.setAttribute("d", curveThrough([origin, graph.viewport.pointAt(event)]));
  };
  const finish = () => {
    stop();
    if (drop) void end(drop);
  };
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", finish, { signal });
  addEventListener("pointercancel", stop, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && stop(), { signal });
}

export function listenToPointer(graph: Graph, store: Store, actions: Actions): void {
  const { element } = graph;

  function connect(from: State, { state }: Drop) {
    if (state?.parent)
      return state.part.id === from.part.id ? undefined : actions.connect(from.part, state.name);
    return !state && from.parent ? actions.connect(from.part, null) : undefined;
  }

  function move(moved: State, { state, side }: Drop) {
    const target = state ?? graph.drawing.value?.machine.root;
    const holdsIt = side === "inside" && target?.part.id === moved.part.parent?.id;
    if (!target || holdsIt || target.part.id === moved.part.id) return undefined;
    if (side === "inside") return actions.move(moved.part, target.part);
    return actions.moveBeside(moved.part, target.part, side);
  }

  element.addEventListener("pointerdown", (event) => {
    const item = graph.itemAt(event.target);
    if (!item || event.button === 1) return;
    const target = event.target as Element;
    const { state } = item;
    element.focus(); // first, so that a field hands over what was typed in it
    store.select(item.part, item.attribute);
    if (event.button !== 0) return;
    if (target.closest(".port")) drag(graph, event, "wire", (drop) => connect(state, drop));
    else if (state.parent && target.closest(".card-head")) {
      drag(graph, event, "move", (drop) => move(state, drop));
    }
  });
  element.addEventListener("click", ({ target }) => {
    const definition = graph.drawing.value?.machine.definition;
    element.focus();
    if (target === element && definition) store.select(definition);
  });
  element.addEventListener("dblclick", ({ target }) => {
    const item = graph.itemAt(target);
    if (!item) void actions.addState();
    else if (item.state.inside.length > 0 && target === item.element) {
      void actions.add(item.part, "state");
    } else actions.focusForm(item.attribute ?? (item.part.tag === "go" ? "when" : undefined));
  });
  element.addEventListener("contextmenu", (event) => {
    const state = graph.itemAt(event.target)?.state ?? graph.state;
    event.preventDefault();
    if (state) actions.openPalette(state.part);
  });
}
