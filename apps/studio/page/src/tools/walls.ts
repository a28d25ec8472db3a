import type { Vector2, Vector3 } from "three";
import { theme } from "../look/theme";
import { latest } from "../pace";
import type { Pair, TileMap } from "../protocol";
import { type Live, newGesture } from "../server/live";
import { dropdown, named, setOptions } from "../ui/controls";
import { type Drag, slack } from "../view/gestures";
import type { Stage } from "../view/stage";
import type { Tool } from "./tool";

/** Paints each tile that the pointer crosses. A stroke that starts on a wall clears. */
function paintTiles(
  live: Live,
  stage: Stage,
  map: TileMap,
  start: Vector3,
  terrain?: string,
): Drag {
  const gesture = newGesture();
  const wall = map.costs[Math.floor(start.z) * map.width + Math.floor(start.x)] !== 0;
  const seen = new Set<number>();
  const waiting: Pair[] = [];
  const send = latest(async () => {
    const tiles = waiting.splice(0);
    const answer =
      tiles.length > 0 && (await live.send("paint", { tiles, wall, terrain, gesture }));
    if (!answer) return;
    if (answer.gap) live.notices.say("news", `The wall has a gap, or else ${answer.gap}`);
    if (answer.in_text) return;
    live.notices.say(
      "news",
      "Walls that are painted on this map are not saved, as it is not a small map in plain text.",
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
  const brush = named(
    dropdown([], () => stage.redraw()),
    "What to paint",
  );
  live.files.watchPart(
    ({ terrain }) => terrain,
    (terrain) => {
      setOptions(brush, [
        ["", "wall"],
        ...terrain.map(({ mark, name }): [string, string] => [mark, name]),
      ]);
      brush.hidden = terrain.length === 0;
    },
  );
  let ends: Vector3[] = [];
  const setEnds = (next: Vector3[]) => {
    ends = next;
    live.unsent.takeBack.value = ends.length > 0 ? () => setEnds([]) : null;
    stage.redraw();
  };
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
    setEnds([]);
  };
  return {
    name: "Walls",
    icon: "wall",
    hint() {
      if (!stage.land.scene.map) return "Drag, or click both ends, to add a wall";
      return brush.value ? "Drag to paint" : "Drag to paint walls, or from a wall to clear them";
    },
    options: brush,
    hover: reach,
    leave: () => setEnds([]),
    paint: (overlay) =>
      overlay.line(overlay.pixels(ends), { colour: theme.value.accent, width: 5 }),
    press(pixel) {
      const place = stage.groundAt(pixel);
      const { map } = stage.land.scene;
      if (!place) return undefined;
      if (map) return paintTiles(live, stage, map, place, brush.value || undefined);
      if (ends.length === 0) setEnds([place]);
      return { move: reach, release: finish };
    },
  };
}
