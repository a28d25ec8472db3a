import type { Live } from "../server/live";
import { watchAll } from "../signal";
import { button, dropdown, iconButton, named, setAvailable, setOptions } from "../ui/controls";
import { fill, h } from "../ui/dom";
import type { Shortcuts } from "../ui/shortcuts";
import { Actions } from "./actions";
import { Form } from "./form/form";
import { showActivity } from "./graph/activity";
import { Graph } from "./graph/graph";
import { listenToKeys } from "./graph/keys";
import { listenToPointer } from "./graph/pointer";
import { Store } from "./store";

const keepsRules = "The world keeps its old rules: ";

function toolbar(store: Store, graph: Graph, actions: Actions): HTMLElement {
  const definitions = () => store.outline.top("species", "routine");
  const picker = dropdown([], (id) => {
    const part = definitions().find((one) => one.id === id);
    if (part) store.select(part);
  });
  const tool = (label: string, key: string, act: () => unknown) => {
    const element = button(label, act, "quiet");
    element.title = `${label} (${key})`;
    return element;
  };
  const species = button("New species", () => actions.askForSpecies());
  const nest = tool(
    "Move into",
    "M",
    () => graph.state?.parent && actions.askWhereToNest(graph.state),
  );
  const copy = tool(
    "Duplicate",
    "D",
    () => graph.state?.parent && actions.duplicate(graph.state.part),
  );
  const tools = h(
    "div",
    { class: "actions" },
    tool("New state", "S", () => actions.addState(graph.state)),
    tool("Connect", "T", () => graph.state && actions.askWhereToGo(graph.state)),
    nest,
    copy,
    iconButton("fit", "Fit the graph", () => graph.viewport.fit(), "0"),
  );
  store.view.watchPart(
    () =>
      definitions().map(({ id, tag, name }): [string, string] => [
        id,
        tag === "routine" ? `${name} (routine)` : name,
      ]),
    (options) => setOptions(picker, options),
  );
  watchAll([store.view, graph.drawing], () => {
    const { machine, outline } = store.view.value;
    picker.value = machine?.definition.id ?? "";
    picker.hidden = tools.hidden = !machine;
    species.hidden = outline.roots[0]?.tag !== "scene";
    species.className = machine ? "quiet" : "primary";
    for (const one of [nest, copy]) setAvailable(one, !!graph.state?.parent);
  });
  return h("div", { class: "brain-tools" }, named(picker, "Brain of"), species, tools);
}

/** Why there is no graph, or else how to use it. */
function advice(store: Store): string {
  const { outline, machine } = store.view.value;
  if (store.live.files.value.files.length === 0)
    return "This game gave the studio no file to edit.";
  if (store.live.files.value.files[0]?.text.trim() === "") return "The scene has no text yet.";
  if (outline.unreadable.length > 0) {
    return `${outline.unreadable.join(", ")} cannot be read as XML. Mend it in Text, or undo.`;
  }
  // One that points at no element, as in a map's file.
  const error = store.live.files.value.diagnostics.find(({ severity }) => severity === "error");
  if (error && !outline.roots.some(({ file }) => file === error.file))
    return keepsRules + error.message;
  if (machine)
    return "Drag a state to move it, or its dot to connect it. Click the background for the species.";
  if (outline.roots[0]?.tag === "aiobjects") {
    return "Veld makes the brains of an aiobjects file from its params. Tune those with the sliders.";
  }
  return outline.roots.length > 0 ? "The scene has no species yet. Begin with New species." : "";
}

/** The first error of the scene, which leads to its place, or else advice. */
function statusLine(store: Store): HTMLElement {
  const element = h("div", { class: "brain-status hint", role: "status" });
  let said = "";
  watchAll([store.view, store.live.files], () => {
    const errors = store.outline
      .all()
      .flatMap((part) => part.problems.map((problem) => ({ ...problem, part })))
      .filter(({ severity }) => severity === "error");
    const [first] = errors;
    const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : "";
    const text = first ? keepsRules + first.message + more : advice(store);
    if (said === (said = `${text} ${first?.part.id ?? ""}`)) return;
    fill(element, first ? button(text, () => store.select(first.part), "quiet") : text);
  });
  return element;
}

/** Edits species and their brains on a graph and in forms, while the world runs beside it. */
export function brainEditor(live: Live, shortcuts: Shortcuts, show: () => void): HTMLElement {
  const store = new Store(live);
  const graph = new Graph(store);
  const actions = new Actions(store, (attribute) => {
    if (graph.selected) graph.viewport.reveal(graph.selected.element);
    form.focus(attribute);
  });
  const form: Form = new Form(store, actions);
  listenToPointer(graph, store, actions);
  listenToKeys(graph, store, actions, shortcuts);
  showActivity(graph, store);
  const open = () => {
    show();
    graph.element.focus();
  };
  shortcuts.add("Page", { keys: ["B"], does: "Edit the brain", run: open });
  form.element.addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented) graph.element.focus();
  });

  const element = h(
    "div",
    { class: "brain" },
    toolbar(store, graph, actions),
    graph.element,
    statusLine(store),
    form.element,
  );
  store.waiting.watch((tasks) => (element.ariaBusy = String(tasks > 0)));
  new ResizeObserver(() => (store.shown.value = element.offsetWidth > 0)).observe(element);
  return element;
}
