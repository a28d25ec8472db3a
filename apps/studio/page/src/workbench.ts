import { brainEditor } from "./brain/editor";
import type { Editor } from "./editor/editor";
import { breakpoints } from "./panels/breakpoints";
import { charts } from "./panels/charts";
import { inspector } from "./panels/inspector";
import { layers } from "./panels/layers";
import { legend } from "./panels/legend";
import { levelKey } from "./panels/level-key";
import { readout } from "./panels/readout";
import { sliders } from "./panels/sliders";
import { starters } from "./panels/starters";
import { transport } from "./panels/transport";
import { viewControls } from "./panels/view-controls";
import type { Live } from "./server/live";
import { livePlayer } from "./server/live-player";
import { Signal, watchAll } from "./signal";
import { toolbox } from "./tools/toolbox";
import { flip, toggle } from "./ui/controls";
import { h, setText } from "./ui/dom";
import type { Shortcuts } from "./ui/shortcuts";
import { tabs } from "./ui/tabs";
import { drawScale, nameScenery } from "./view/captions";
import { drawReasons } from "./view/reasons";
import type { Stage } from "./view/stage";

function sidePanel(live: Live, stage: Stage, editor: Editor, shortcuts: Shortcuts): HTMLElement {
  const shown = new Signal<"agent" | "breakpoints" | "text" | "brain">("agent");
  const [stops, errors] = [h("span", { class: "badge" }), h("span", { class: "badge error" })];
  watchAll([live.frame, live.files], () => {
    const count = live.files.value.diagnostics.filter(
      ({ severity }) => severity === "error",
    ).length;
    setText(errors, count === 0 ? "" : `${count} ${count === 1 ? "error" : "errors"}`);
    setText(stops, String(live.status.breakpoints.length || ""));
  });
  const brain = brainEditor(live, shortcuts, () => (shown.value = "brain"));
  const all = [
    { name: "agent" as const, label: "Agent", panel: inspector(live, stage) },
    { name: "breakpoints" as const, label: ["Breakpoints ", stops], panel: breakpoints(live) },
    { name: "text" as const, label: ["Text ", errors], panel: editor.element },
    { name: "brain" as const, label: "Brain", panel: brain },
  ];
  const edit = () => {
    shown.value = "text";
    editor.focus();
  };
  shortcuts.add(
    "Page",
    { keys: ["E"], does: "Edit the text", run: edit },
    { keys: ["Ctrl+Space"], does: "Suggest, in the text" },
    { keys: ["Escape", "Tab"], does: "Leave the text, one after the other" },
  );
  live.files.watchPart(
    ({ started, files }) => !started && files[0]?.file,
    (unstarted) => {
      if (!unstarted) return;
      shown.value = "text";
      requestAnimationFrame(() => void editor.goToError()); // once the editor is in sight
    },
  );
  const element = h(
    "section",
    { class: "side", "aria-label": "Details" },
    tabs("Details", all, shown),
    all.map(({ panel }) => panel),
  );
  shown.watch((name) => element.classList.toggle("wide", name === "text"));
  return element;
}

function dock(live: Live, shortcuts: Shortcuts): HTMLElement {
  const charted = new Signal(true);
  const bar = transport(livePlayer(live), shortcuts);
  const plots = charts(live, true);
  bar.append(toggle("charts", "Charts", charted, "C"));
  charted.watch((shown) => (plots.hidden = !shown));
  shortcuts.add("View", { keys: ["C"], does: "Charts", run: flip(charted) });
  return h("div", { class: "dock" }, bar, plots);
}

/** The world, with all the panels round it. */
export function workbench(live: Live, stage: Stage, editor: Editor, shortcuts: Shortcuts) {
  stage.painters.push((overlay) => {
    drawScale(stage, overlay);
    drawReasons(stage, overlay, live.status.explanation);
    nameScenery(stage, overlay);
  });
  const { controls, key } = layers(live, stage);
  const view = viewControls(stage, shortcuts, controls);
  return h(
    "div",
    { class: "workbench" },
    h("div", { class: "tuning" }, h("h2", {}, "Species"), legend(live), sliders(live)),
    h(
      "div",
      { class: "stage" },
      toolbox(live, stage, shortcuts),
      view,
      stage.element,
      key,
      levelKey(live),
      readout(stage),
      starters(live),
    ),
    dock(live, shortcuts),
    sidePanel(live, stage, editor, shortcuts),
  );
}
