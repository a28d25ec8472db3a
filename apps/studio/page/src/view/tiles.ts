import { Color, Vector3 } from "three";
import { areaColour } from "../look/level";
import type { Palette } from "../look/palette";
import type { TileMap } from "../protocol";
import type { Pixels } from "./decal";
import type { Facets } from "./facets";
import { mix } from "./shading";

const wallHeight = 0.55;
/** With more than this, walls stay flat. */
const mostRaisedWalls = 8000;

/** Walls, and a tint on ground that is of a kind, or costs more or less than usual. */
export function tilePixels(map: TileMap, palette: Palette): Pixels {
  const { width, height, costs, kind_numbers } = map;
  const bytes = new Uint8Array(4 * costs.length);
  const known = new Map<number, number[]>();
  const colourOf = (cost: number, kind: number) => {
    if (cost === 0) return new Color(palette.wall);
    if (kind > 0) return mix(palette.ground, areaColour(palette, kind), 0.35);
    const share = Math.min(0.45 + Math.abs(Math.log2(cost)) / 5, 1);
    return mix(palette.ground, cost > 1 ? palette.rough : palette.growth, share);
  };
  costs.forEach((cost, n) => {
    const kind = cost === 0 ? 0 : (kind_numbers[n] ?? 0);
    const key = kind > 0 ? -kind : cost;
    if (!known.has(key)) {
      const { r, g, b } = colourOf(cost, kind);
      known.set(
        key,
        [r, g, b, key === 1 ? 0 : 1].map((part) => Math.round(255 * part)),
      );
    }
    bytes.set(known.get(key) ?? [], 4 * n);
  });
  return { columns: width, rows: height, bytes, smooth: false };
}

/** A top for each wall, and a side wherever it has no neighbour. */
export function raiseWalls({ width, height, costs }: TileMap, palette: Palette, solids: Facets) {
  if (costs.reduce((walls, cost) => walls + Number(cost === 0), 0) > mostRaisedWalls) return;
  const colour = new Color(palette.wall);
  const isWall = (x: number, y: number) => x >= 0 && x < width && costs[y * width + x] === 0;
  for (let y = 0; y < height; ++y) {
    for (let x = 0; x < width; ++x) {
      if (!isWall(x, y)) continue;
      const corner = (dx: number, dy: number) => new Vector3(x + dx, wallHeight, y + dy);
      const [a, b, c, d] = [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)];
      solids.face([a, b, c, d], colour);
      if (!isWall(x, y - 1)) solids.skirt(a, b, 0, colour);
      if (!isWall(x + 1, y)) solids.skirt(b, c, 0, colour);
      if (!isWall(x, y + 1)) solids.skirt(c, d, 0, colour);
      if (!isWall(x - 1, y)) solids.skirt(d, a, 0, colour);
    }
  }
}
