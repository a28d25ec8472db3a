import type { Vector2, Vector3 } from "three";
import { theme } from "../look/theme";
import type { Geometry, LevelElement } from "../protocol";
import type { Live } from "../server/live";
import { button } from "../ui/controls";
import { slack } from "../view/gestures";
import { roundUp } from "../view/land";
import { meetLevel } from "../view/scenery";
import type { Stage } from "../view/stage";
import { geometryOf, type Handle, handlesOf, outlineOf } from "./handles";
import type { Tool } from "./tool";

const nameOf = ({ kind, attributes }: LevelElement) =>
  `${kind} ${attributes.name ?? attributes.species ?? ""}`.trim();

/** Moves, resizes and deletes what the text places. The text changes when a handle is let go. */
export function levelTool(live: Live, stage: Stage): Tool {
  /** Its place among the level's elements, which outlasts a change to it as its id does not. */
  let chosen = -1;
  let preview: Geometry = {};
  const elements = () => live.files.value.level;
  const remove = () => {
    const element = elements()[chosen];
    return element && live.send("remove", { id: element.id });
  };
  const removal = button("Delete it", remove);
  const choose = (n: number) => {
    chosen = n;
    removal.hidden = n < 0;
    stage.redraw();
  };
  live.files.watchPart(
    ({ level }) => level.map(nameOf),
    () => choose(-1),
  );
  live.files.watch(() => stage.redraw());

  /** One for each element, and all those of the chosen one, which come first. */
  const handles = () =>
    elements()
      .flatMap((element, n) => {
        const all = handlesOf(element, stage.land.axes, 20 * stage.camera.unitsPerPixel);
        return (n === chosen ? all.reverse() : all.slice(0, 1)).map((handle) => ({
          handle,
          element,
          n,
        }));
      })
      .sort((a, b) => Number(b.n === chosen) - Number(a.n === chosen));

  function placeAt(pixel: Vector2, { place, onFloor }: Handle): Vector3 | null {
    const found = onFloor ? stage.groundAt(pixel) : meetLevel(stage.camera.ray(pixel), place.y);
    const grain = roundUp(stage.camera.unitsPerPixel);
    const snap = (part: number) => Math.round(part / grain) * grain;
    return found?.setX(snap(found.x)).setZ(snap(found.z)) ?? null;
  }

  return {
    name: "Level",
    icon: "level",
    options: removal,
    remove,
    hint() {
      const element = elements()[chosen];
      return element ? `Drag the handles of the ${nameOf(element)}` : "Click or drag a ring";
    },
    leave: () => choose(-1),
    click: () => choose(-1),
    press(start) {
      const found = handles().find(
        ({ handle }) => (stage.camera.project(handle.place)?.distanceTo(start) ?? Infinity) < 10,
      );
      if (!found) return undefined;
      const { handle, element, n } = found;
      choose(n);
      let dragged = false;
      return {
        move(pixel) {
          dragged ||= pixel.distanceTo(start) >= slack;
          const place = dragged && placeAt(pixel, handle);
          if (place) preview = handle.dragTo(place);
          stage.redraw();
        },
        release() {
          if (!dragged) return;
          const sending = live.send("reshape", { id: element.id, ...preview });
          void live.unsent.track(sending.then(Boolean));
          preview = {};
        },
      };
    },
    paint(overlay) {
      const { accent: colour, panel } = theme.value;
      const element = elements()[chosen];
      if (element) {
        const outline = outlineOf(element, { ...geometryOf(element), ...preview }, stage.land.axes);
        overlay.line(overlay.pixels(outline), { colour, width: 2, dashes: [5, 5] });
      }
      for (const { handle, n } of handles()) {
        const pixel = stage.camera.project(handle.place);
        if (!pixel) continue;
        overlay.ring(pixel, 2.5, { colour: n === chosen ? colour : panel, width: 5 });
        overlay.ring(pixel, 5.5, { colour });
      }
      const moved = preview.at && stage.camera.project(stage.land.axes.toView(preview.at));
      if (moved) overlay.ring(moved, 5.5, { colour, dashes: [2, 3] });
    },
  };
}
