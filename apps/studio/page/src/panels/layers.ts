import { Color } from "three";
import { levelParts } from "../look/level";
import { theme } from "../look/theme";
import { latest } from "../pace";
import type { Live } from "../server/live";
import { Signal, watchAll } from "../signal";
import { checkbox, dropdown, labelled, setOptions } from "../ui/controls";
import { type Child, fill, h } from "../ui/dom";
import { number } from "../ui/format";
import { Field } from "../view/field";
import type { Stage } from "../view/stage";
import type { Pen } from "../view/strokes";

/** With more agents than this, their ways are not drawn until they are asked for. */
const fewAgents = 40;

/** Above this many polygons, carved ground is not drawn until it is asked for. */
const smallMesh = 5000;

/** Keeps the lines of some layers on show, for the part of the world that is in view. */
function lineFeed(live: Live, stage: Stage, rest: number, show: (words: Float32Array) => void) {
  let drawn = false;
  return latest(async (layers: string[]) => {
    if (layers.length === 0 && !drawn) return;
    const { camera, land } = stage;
    const [x, y, z] = land.axes.toWorld(camera.target).map(String) as [string, string, string];
    const range = String(Math.max(camera.size.length() * camera.unitsPerPixel, land.extent / 2));
    const query = { layers: layers.join(), x, y, z, range };
    const bytes = layers.length ? await live.client.bytes("lines", query).catch(() => null) : null;
    const words = new Float32Array(bytes ?? new ArrayBuffer(0));
    if (words.length === 0 && !drawn) return;
    drawn = words.length > 0;
    show(words);
    stage.redraw();
  }, rest);
}

function lineLayers(live: Live, stage: Stage): Child {
  const wanted = { ways: new Signal(false), senses: new Signal(false) };
  live.scene.watchPart(
    ({ title }) => title,
    () => (wanted.ways.value = live.frame.value.count <= fewAgents),
  );
  const refresh = lineFeed(live, stage, 100, (words) => stage.picture.setLines(words));
  watchAll([live.frame, wanted.ways, wanted.senses, theme], () =>
    refresh(Object.entries(wanted).flatMap(([name, on]) => (on.value ? name : []))),
  );
  return [checkbox("Planned ways", wanted.ways), checkbox("Everyone's senses", wanted.senses)];
}

function levelLayers(live: Live, stage: Stage): Child {
  const parts = levelParts.map((part) => {
    const on = new Signal(false);
    return { ...part, on, box: checkbox(part.name, on) };
  });
  live.scene.watchPart(
    ({ title, navmesh, dimensions, obstacles }) => [title, !navmesh, dimensions, !obstacles.length],
    () => {
      const { navmesh, dimensions, obstacles } = live.scene.value;
      const isSmall = navmesh !== null && navmesh.polygons.length <= smallMesh;
      const apply = {
        "Carved ground": obstacles.length > 0,
        "Navmesh tiles": navmesh !== null,
        "Navmesh as it stands": navmesh !== null,
        "Flight volumes": dimensions === 3,
      };
      for (const { name, on, box } of parts) {
        box.hidden = !apply[name];
        on.value = name === "Carved ground" && apply[name] && isSmall;
      }
    },
  );
  const shown = () => parts.filter(({ on }) => on.value);
  const refresh = lineFeed(live, stage, 400, (words) => {
    const pens = shown().flatMap(({ drawnIn, colour }) => {
      const pen = { colour: new Color(theme.value[colour]), alpha: 0.6, width: 1.2 };
      return drawnIn.map((theirs): [number, Pen] => [theirs, pen]);
    });
    stage.picture.setLevelLines(words, new Map(pens));
  });
  watchAll([live.frame, theme, ...parts.map(({ on }) => on)], () =>
    refresh(shown().length > 0 ? ["level"] : []),
  );
  return parts.map(({ box }) => box);
}

function fieldLayer(live: Live, stage: Stage, key: HTMLElement): Child {
  const refresh = latest(async () => {
    const grid = live.scene.value.grids.find(({ name }) => name === select.value);
    if (!grid && key.hidden) return;
    const bytes = grid && (await live.client.bytes("grid", { name: grid.name }).catch(() => null));
    const fits = grid && bytes?.byteLength === 4 * grid.columns * grid.rows;
    const field = fits ? new Field(grid, new Float32Array(bytes)) : null;
    key.hidden = !field;
    if (field) {
      const [faint, strong] = field.grid.flow
        ? [field.most, field.least]
        : [field.least, field.most];
      fill(key, h("b", {}, field.grid.name), " ", number(faint), h("i"), " ", number(strong));
    }
    stage.picture.setField(field);
    stage.redraw();
  }, 250);
  let chosen = false;
  const select = dropdown([], () => {
    chosen = true;
    refresh();
  });
  const control = labelled("Field", select);
  live.scene.watchPart(
    ({ title }) => title,
    () => (chosen = false),
  );
  live.scene.watchPart(
    ({ grids }) => grids.map(({ name }) => name),
    (names) => {
      setOptions(select, [["", "None"], ...names.map((name): [string, string] => [name, name])]);
      if (!chosen) select.value = live.scene.value.grids.find(({ flow }) => !flow)?.name ?? "";
      control.hidden = names.length === 0;
    },
  );
  watchAll([live.frame, theme], refresh);
  return control;
}

/** What is fetched only while it is shown: ways, senses, the living level and a field, which has a key. */
export function layers(live: Live, stage: Stage): { controls: Child; key: HTMLElement } {
  const key = h("div", {
    class: "field-key card",
    role: "note",
    "aria-label": "Field",
    hidden: true,
  });
  return {
    controls: [lineLayers(live, stage), levelLayers(live, stage), fieldLayer(live, stage, key)],
    key,
  };
}
