import type { Vector2 } from "three";
import type { Agent } from "../frame";
import { theme } from "../look/theme";
import { arrowDirection, keyStride } from "../panels/view-controls";
import type { Live } from "../server/live";
import { Requested } from "../server/requested";
import { Signal, watchAll } from "../signal";
import { button, named } from "../ui/controls";
import { fill, h, setText } from "../ui/dom";
import { icon } from "../ui/icons";
import { arrowKeys, type Shortcuts } from "../ui/shortcuts";
import { type Hand, listenToPointer } from "../view/gestures";
import type { Overlay } from "../view/overlay";
import type { Stage } from "../view/stage";
import { driveKeys, driveTool } from "./drive";
import { gameTool } from "./game";
import { levelTool } from "./level";
import { pathTool } from "./path";
import { deleteTool, spawnTool } from "./population";
import { placeFor, selectTool } from "./select";
import type { Tool } from "./tool";
import { wallTool } from "./walls";

function click(hand: Hand, pixel: Vector2): void {
  const drag = hand.press(pixel);
  if (drag) drag.release?.(pixel);
  else hand.click?.(pixel);
}

/** Where Enter clicks. */
function drawCrosshair(overlay: Overlay): void {
  for (const key of arrowKeys.keys()) {
    const arm = [5, 13].map((length) =>
      overlay.camera.centre.addScaledVector(arrowDirection(key), length),
    );
    overlay.line(arm, { colour: theme.value.ink });
  }
}

function addAgentShortcuts(
  live: Live,
  stage: Stage,
  shortcuts: Shortcuts,
  inHand: Signal<Tool>,
): void {
  const moved = new Requested<Agent>(live);
  const nudge = (key: number) => {
    const agent = moved.value?.id === live.agent?.id ? moved.value : live.agent;
    const pixel = agent && stage.camera.project(stage.land.axes.toView(agent.position));
    const place =
      pixel && placeFor(agent, pixel.addScaledVector(arrowDirection(key), keyStride(stage)), stage);
    if (!place) return;
    const to = stage.land.axes.toWorld(place);
    moved.track({ ...agent, position: to }, live.send("move", { agent: agent.id, to }));
  };
  const remove = () => {
    if (inHand.value.remove) inHand.value.remove();
    else if (live.agent) void live.send("delete", { agent: live.agent.id });
  };
  shortcuts.add(
    "Agents",
    {
      keys: arrowKeys.map((key) => `Shift+${key}`),
      does: "Move it",
      run: nudge,
      on: stage.element,
    },
    { keys: ["Delete", "Backspace"], does: "Delete it", run: remove, on: stage.element },
    { keys: driveKeys, does: "Drive it (or arrows)" },
  );
}

/** The tools' buttons, and a line that tells how to use the one in hand. */
export function toolbox(live: Live, stage: Stage, shortcuts: Shortcuts) {
  const select = selectTool(live, stage);
  const inHand = new Signal(select);
  const drive: Tool = driveTool(live, stage, () => inHand.value === drive);
  const tools = [
    select,
    spawnTool(live, stage),
    deleteTool(live, stage),
    wallTool(live, stage),
    pathTool(live, stage),
    drive,
    gameTool(live, stage),
    levelTool(live, stage),
  ];
  const take = (tool: Tool) => {
    inHand.value.leave?.();
    inHand.value = tool;
    stage.element.focus();
    stage.redraw();
  };
  live.scene.watchPart(
    ({ title }) => title,
    () => inHand.value.leave?.(),
  );
  if (live.status.driven !== null) {
    inHand.value = drive;
    queueMicrotask(() => stage.element.focus()); // once it is in the page
  }

  listenToPointer(stage, () => inHand.value);
  stage.painters.push((overlay) => {
    inHand.value.paint?.(overlay);
    const aiming = stage.element.matches(":focus-visible") && !stage.following.value;
    if (aiming && inHand.value !== drive) drawCrosshair(overlay);
  });
  for (const event of ["focus", "blur"])
    stage.element.addEventListener(event, () => stage.redraw());

  addAgentShortcuts(live, stage, shortcuts, inHand);
  shortcuts.add(
    "Tools",
    ...tools.map((tool, n) => ({ keys: [String(n + 1)], does: tool.name, run: () => take(tool) })),
    {
      keys: ["Enter"],
      does: "Click at the crosshair",
      run: () => click(inHand.value, stage.camera.centre),
      on: stage.element,
    },
    {
      keys: ["Escape"],
      does: "Drop the tool, or the selection",
      run: () => (inHand.value === select ? live.select(null) : take(select)),
      on: stage.element,
    },
  );

  const buttons = tools.map((tool, n) => {
    const element = named(
      button(icon(tool.icon), () => take(tool), "quiet square"),
      tool.name,
      String(n + 1),
    );
    inHand.watch((now) => (element.ariaPressed = String(now === tool)));
    return element;
  });
  const hint = h("span", { role: "status" });
  const help = h("div", { class: "tool-help card" });
  inHand.watch((tool) => {
    fill(help, hint, tool.options ?? null);
    help.hidden = tool === select;
    stage.element.dataset.tool = tool.icon;
  });
  const showHint = () => setText(hint, inHand.value.hint());
  watchAll([inHand, live.frame, live.selected], showHint);
  stage.painters.push(showHint);
  return [h("div", { class: "tools card", role: "group", "aria-label": "Tools" }, buttons), help];
}
