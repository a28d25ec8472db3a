import type { Vector2, Vector3 } from "three";
import { theme } from "../look/theme";
import { latest } from "../pace";
import type { Pair, TileMap } from "../protocol";
import { type Live, newGesture } from "../server/live";
import { type Drag, slack } from "../view/gestures";
import type { Stage } from "../view/stage";
import type { Tool } from "./tool";

/** Paints each tile that the pointer crosses. A stroke that starts on a wall clears. */
function paintTiles(live: Live, stage: Stage, map: TileMap, start: Vector3): Drag {
  const gesture = newGesture();
  const wall = map.costs[Math.floor(start.z) * map.width + Math.floor(start.x)] !== 0;
  const seen = new Set<number>();
  const waiting: Pair[] = [];
  const send = latest(async () => {
    const tiles = waiting.splice(0);
    const answer = tiles.length > 0 && (await live.send("paint", { tiles, wall, gesture }));
    if (!answer || answer.in_text) return;
    live.notices.say(
      "news",
      "This map has a file of its own, so walls painted on it are not saved.",
    );
  });
  let last = start;
  const paintTo = (place: Vector3) => {
    const parts = Math.min(Math.ceil(4 * last.distanceTo(place)) + 1, 10_000);
    for (let n = 0; n <= parts; ++n) {
      const { x, z: y } = last
        .clone()
        .lerp(place, n / parts)
        .floor();
      if (x < 0 || y < 0 || x >= map.width || y >= map.height || seen.has(y * map.width + x))
        continue;
      seen.add(y * map.width + x);
      waiting.push([x, y]);
    }
    last = place;
    send();
    void live.unsent.track(send.idle().then(() => true));
  };
  paintTo(start);
  return { move: (pixel) => paintTo(stage.groundAt(pixel) ?? last) };
}

/** On a map it paints tiles. Elsewhere a drag, or two clicks, adds an obstacle. */
export function wallTool(live: Live, stage: Stage): Tool {
  let ends: Vector3[] = [];
  const reach = (pixel: Vector2) => {
    const place = ends.length > 0 && stage.groundAt(pixel);
    if (!place) return;
    ends[1] = place;
    stage.redraw();
  };
  const finish = (pixel: Vector2) => {
    reach(pixel);
    const [from, to] = ends;
    if (!from || !to || from.distanceTo(to) < slack * stage.camera.unitsPerPixel) return;
    const { axes, extent, scene } = stage.land;
    const share = (part: number) => Number((extent * part).toPrecision(1));
    const size = { radius: share(1 / 200), height: scene.dimensions === 3 ? share(1 / 10) : 0 };
    void live.send("wall", { from: axes.toWorld(from), to: axes.toWorld(to), ...size });
    ends = [];
  };
  return {
    name: "Walls",
    icon: "wall",
    hint: () =>
      stage.land.scene.map
        ? "Drag to paint walls, or from a wall to clear them"
        : "Drag, or click both ends, to add a wall",
    hover: reach,
    leave: () => (ends = []),
    paint: (overlay) =>
      overlay.line(overlay.pixels(ends), { colour: theme.value.accent, width: 5 }),
    press(pixel) {
      const place = stage.groundAt(pixel);
      const { map } = stage.land.scene;
      if (!place) return undefined;
      if (map) return paintTiles(live, stage, map, place);
      if (ends.length === 0) ends = [place];
      return { move: reach, release: finish };
    },
  };
}
