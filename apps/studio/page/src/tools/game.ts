// What a game would do: give orders, push, and build. None of it is saved.
import { Box2, Vector2, Vector3 } from "three";
import { theme } from "../look/theme";
import type { Commands } from "../protocol";
import type { Live } from "../server/live";
import { button, dropdown, named } from "../ui/controls";
import { h } from "../ui/dom";
import { type Drag, slack } from "../view/gestures";
import type { Overlay } from "../view/overlay";
import type { Stage } from "../view/stage";
import { placeFor } from "./select";
import type { Tool } from "./tool";

type Mode = Pick<Tool, "hint" | "press" | "leave"> & Required<Pick<Tool, "paint">>;

const mostRings = 500;
/** A push is of this many times the arrow's length a second. */
const pushRate = 2;
const ink = () => ({ colour: theme.value.accent });

/** A drag that `draw` shows for as long as it lasts. */
class Stroke {
  private ends: [Vector2, Vector2] | null = null;

  constructor(private readonly stage: Stage) {}

  begin(start: Vector2, end: (pixel: Vector2, dragged: boolean) => void): Drag {
    const show = (ends: Stroke["ends"]) => {
      this.ends = ends;
      this.stage.redraw();
    };
    return {
      move: (pixel) => show([start, pixel]),
      release(pixel) {
        show(null);
        end(pixel, pixel.distanceTo(start) >= slack);
      },
    };
  }

  draw(how: (from: Vector2, to: Vector2) => void): void {
    if (this.ends) how(...this.ends);
  }
}

function drawBox(overlay: Overlay, corners: Vector2[]): void {
  overlay.fill(corners, { ...ink(), alpha: 0.12 });
  overlay.line([...corners, ...corners.slice(0, 1)], ink());
}

function orders(live: Live, stage: Stage): Mode & { controls: HTMLElement } {
  const stroke = new Stroke(stage);
  let group = new Set<number>();
  const pixelOf = (row: number) =>
    stage.camera.project(stage.land.axes.toView(live.frame.value.position(row)));
  const rowsWhere = (test: (row: number) => boolean) =>
    Array.from({ length: live.frame.value.count }, (_, row) => row).filter(test);
  const give = (order: Omit<Commands["order"], "agents">) =>
    live.send("order", { agents: [...group], ...order });
  live.scene.watchPart(
    ({ opened }) => opened,
    () => group.clear(),
  );

  function click(pixel: Vector2) {
    const agent = stage.agentAt(pixel);
    if (agent && group.size === 0) group.add(agent.id);
    else if (agent && !group.has(agent.id)) void give({ name: "follow", target: agent.id });
    else {
      const first = live.frame.value.find([...group][0] ?? null);
      const place = first ? placeFor(first, pixel, stage) : stage.groundAt(pixel);
      if (place && group.size > 0) void give({ name: "move", to: stage.land.axes.toWorld(place) });
    }
  }
  function enclose(box: Box2) {
    const inside = rowsWhere((row) => {
      const pixel = pixelOf(row);
      return pixel !== null && box.containsPoint(pixel);
    });
    group = new Set(inside.map((row) => live.frame.value.id(row)));
  }

  return {
    controls: h(
      "span",
      {},
      button("Stop", () => give({ name: "stop" })),
      " ",
      button("Hold", () => give({ name: "hold" })),
    ),
    hint: () =>
      group.size === 0
        ? "Drag a box round some creatures"
        : `Click where the ${group.size} are to go, or whom they are to follow`,
    leave: () => group.clear(),
    press: (start) =>
      stroke.begin(start, (end, dragged) =>
        dragged ? enclose(new Box2().setFromPoints([start, end])) : click(start),
      ),
    paint(overlay) {
      stroke.draw((a, b) => drawBox(overlay, [a, new Vector2(a.x, b.y), b, new Vector2(b.x, a.y)]));
      const frame = live.frame.value;
      if (group.size === 0) return;
      for (const row of rowsWhere((one) => group.has(frame.id(one))).slice(0, mostRings)) {
        const pixel = pixelOf(row);
        if (pixel) overlay.ring(pixel, stage.reachOf(frame.agent(row).species) + 3, ink());
      }
    },
  };
}

function pushing(live: Live, stage: Stage): Mode {
  const stroke = new Stroke(stage);
  return {
    hint: () => "Drag from a creature the way to push it",
    paint: (overlay) => stroke.draw((from, to) => overlay.arrow(from, to, theme.value.accent)),
    press(start) {
      const agent = stage.agentAt(start);
      if (!agent) return undefined;
      return stroke.begin(start, (end, dragged) => {
        const way = stage.camera.level(end.clone().sub(start));
        way.multiplyScalar(pushRate * stage.camera.unitsPerPixel);
        const velocity = stage.land.axes.toWorld(way);
        if (dragged) void live.send("push", { agent: agent.id, velocity });
      });
    },
  };
}

function building(live: Live, stage: Stage): Mode {
  const stroke = new Stroke(stage);
  return {
    hint: () => "Drag out the floor of a building",
    paint: (overlay) =>
      stroke.draw((from, to) => {
        const [a, b] = [stage.groundAt(from), stage.groundAt(to)];
        if (!a || !b) return;
        const corners = [a, new Vector3(a.x, a.y, b.z), b, new Vector3(b.x, b.y, a.z)];
        drawBox(overlay, overlay.pixels(corners));
      }),
    press: (start) =>
      stroke.begin(start, (end, dragged) => {
        const [from, to] = [stage.groundAt(start), stage.groundAt(end)];
        const { axes, extent, scene } = stage.land;
        if (!from || !to || !(dragged || scene.map)) return;
        const height = extent / 12;
        void live.send("build", { from: axes.toWorld(from), to: axes.toWorld(to), height });
      }),
  };
}

export function gameTool(live: Live, stage: Stage): Tool {
  const ordering = orders(live, stage);
  const modes = { Order: ordering, Push: pushing(live, stage), Build: building(live, stage) };
  let mode: Mode = ordering;
  const picker = dropdown(
    Object.keys(modes).map((name) => [name, name]),
    (name) => {
      mode = modes[name as keyof typeof modes];
      ordering.controls.hidden = mode !== ordering;
      stage.redraw();
    },
  );
  return {
    name: "Be the game",
    icon: "game",
    options: [named(picker, "What to do"), ordering.controls],
    hint: () => mode.hint(),
    press: (pixel) => mode.press(pixel),
    paint: (overlay) => mode.paint(overlay),
    leave: ordering.leave,
  };
}
