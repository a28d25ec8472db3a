import type { Vector3 } from "three";
import { theme } from "../look/theme";
import type { Live } from "../server/live";
import { Signal } from "../signal";
import { button, checkbox, named } from "../ui/controls";
import { fill, h } from "../ui/dom";
import { slack } from "../view/gestures";
import type { Stage } from "../view/stage";
import type { Tool } from "./tool";

/** Each click adds a point, and a second click on the last one ends the path, as saving does. */
export function pathTool(live: Live, stage: Stage): Tool {
  const name = named(
    h("input", { type: "text", list: "paths", size: 7, spellcheck: "false" }),
    "Name of the path",
  );
  const known = h("datalist", { id: "paths" });
  const loop = new Signal(false);
  let points: Vector3[] = [];
  let pointer: Vector3 | null = null;
  let sending: Promise<boolean> | null = null;
  const names = () => live.scene.value.paths.map((path) => path.name);
  let offered = "";
  /** A name that no path has, nor the one that was just sent. */
  function offerName(sent = "") {
    let n = 1;
    while ([...names(), sent].includes(`path${n}`)) ++n;
    name.value = offered = `path${n}`;
  }
  live.scene.watchPart(names, (all) => {
    fill(
      known,
      all.map((one) => new Option(one)),
    );
    if (name.value === offered) offerName();
  });
  name.addEventListener("input", () => {
    const redrawn = live.scene.value.paths.find((path) => path.name === name.value.trim());
    if (redrawn) loop.value = redrawn.loop;
  });

  function setPoints(next: Vector3[]) {
    points = next;
    if (points.length > 1) live.unsent.hold(finish);
    else live.unsent.release(finish);
    live.unsent.takeBack.value = points.length > 0 ? () => setPoints(points.slice(0, -1)) : null;
    stage.redraw();
  }

  async function send(): Promise<boolean> {
    const path = {
      name: name.value.trim(),
      points: points.map(stage.land.axes.toWorld),
      loop: loop.value,
    };
    const taken = (await live.send("path", path)) !== null;
    if (taken) {
      setPoints([]);
      offerName(path.name);
      loop.value = false;
    }
    sending = null;
    return taken;
  }

  function finish(): Promise<boolean> {
    return (sending ??= send());
  }

  return {
    name: "Path",
    icon: "path",
    hint: () => "Click each point",
    options: [name, known, checkbox("Loop", loop), button("Finish", finish)],
    press: () => undefined,
    leave: () => setPoints([]),
    hover(pixel) {
      pointer = stage.groundAt(pixel);
      if (points.length > 0) stage.redraw();
    },
    click(pixel) {
      const place = (pointer = stage.groundAt(pixel));
      const gap = (place && points.at(-1)?.distanceTo(place)) ?? Infinity;
      if (gap < slack * stage.camera.unitsPerPixel) void finish();
      else if (place) setPoints([...points, place]);
    },
    paint(overlay) {
      const ink = { colour: theme.value.accent, width: 2 };
      overlay.line(overlay.pixels(pointer ? [...points, pointer] : points), {
        ...ink,
        dashes: [5, 5],
      });
      for (const pixel of overlay.pixels(points)) overlay.ring(pixel, 3.5, ink);
    },
  };
}
