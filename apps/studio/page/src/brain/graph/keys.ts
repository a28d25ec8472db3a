// The graph under the keyboard.
import { nameOfKey, type Shortcut, type Shortcuts } from "../../ui/shortcuts";
import type { Actions } from "../actions";
import { neighbour } from "../model/changes";
import type { Selection, Store } from "../store";
import type { Item } from "./cards";
import type { Graph } from "./graph";

function table(graph: Graph, store: Store, actions: Actions): Shortcut[] {
  const items = () => graph.drawing.value?.cards.items ?? [];
  const isCard = ({ element }: Item) => element.classList.contains("node");
  const go = (item: Item | undefined) => {
    if (!item) return;
    store.select(item.part, item.attribute);
    graph.viewport.reveal(item.element);
  };
  const step = (among: Item[], from: Item | undefined, key: number) =>
    go(from ? among[among.indexOf(from) + (key === 0 ? -1 : 1)] : among[0]);
  const stepStates = (key: number) => {
    const cards = items().filter(isCard);
    step(cards, graph.selected && cards.find(({ state }) => state === graph.state), key);
  };
  const nest = (key: number) => {
    const { part, parent } = graph.state ?? {};
    const before = part && neighbour(part, -1);
    if (key === 0) return part && parent?.parent && actions.moveBeside(part, parent.part, "after");
    return parent && before && actions.move(part, before);
  };
  const edit = () => {
    const { part, attribute } = graph.selected ?? {};
    actions.focusForm(attribute ?? (part?.tag === "go" ? "when" : undefined));
  };
  // The brain as a whole is too much to lose to one key.
  const onChosen = (act: (selection: Selection) => unknown) => {
    const { selection, machine } = store.view.value;
    return graph.selected && selection && selection.part !== machine?.root.part && act(selection);
  };
  return [
    { keys: ["↑", "↓"], does: "Previous, next state", run: stepStates },
    {
      keys: ["←", "→"],
      does: "Its parts and transitions",
      run: (key) => step(items(), graph.selected, key),
    },
    { keys: ["Enter", "F2"], does: "To its form; Escape returns", run: edit },
    {
      keys: ["S", "Shift+S"],
      does: "New state after, inside",
      run: (key) =>
        key === 1 && graph.state
          ? actions.add(graph.state.part, "state")
          : actions.addState(graph.state),
    },
    {
      keys: ["A"],
      does: "Add from the palette",
      run: () => graph.state && actions.openPalette(graph.state.part),
    },
    {
      keys: ["T"],
      does: "Connect to",
      run: () => graph.state && actions.askWhereToGo(graph.state),
    },
    {
      keys: ["M"],
      does: "Move into",
      run: () => graph.state?.parent && actions.askWhereToNest(graph.state),
    },
    {
      keys: ["Shift+↑", "Shift+↓"],
      does: "Earlier, later",
      run: (key) => onChosen(({ part }) => actions.reorder(part, key === 0 ? -1 : 1)),
    },
    { keys: ["D"], does: "Duplicate", run: () => onChosen(({ part }) => actions.duplicate(part)) },
    { keys: ["Shift+←", "Shift+→"], does: "Out, into the one before", run: nest },
    {
      keys: ["Delete", "Backspace"],
      does: "Delete",
      run: () => onChosen((one) => actions.remove(one)),
    },
    {
      keys: ["+", "-", "0"],
      does: "Zoom, fit",
      run: (key) => (key === 2 ? graph.viewport.fit() : graph.viewport.zoomBy(key ? 0.8 : 1.25)),
    },
  ];
}

/** They act while the graph has the focus, and then come before the page's own. */
export function listenToKeys(graph: Graph, store: Store, actions: Actions, shortcuts: Shortcuts) {
  const all = table(graph, store, actions);
  shortcuts.add("Brain, on its graph", ...all.map(({ keys, does }) => ({ keys, does })));
  graph.element.addEventListener("keydown", (event) => {
    const key = nameOfKey(event);
    const shortcut = all.find(({ keys }) => keys.includes(key));
    if (!shortcut || event.altKey) return;
    event.preventDefault();
    // A quick key is about what the one before leaves selected, and was for the form if that led there.
    void store.inTurn(() => {
      if (document.activeElement === graph.element) void shortcut.run?.(shortcut.keys.indexOf(key));
    });
  });
}
