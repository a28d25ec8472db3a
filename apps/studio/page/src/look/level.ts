// The colours of a level's parts, which its picture and its key share.
import { cycle, type Palette } from "./palette";
import type { MeshLink, NavMesh } from "../protocol";

/** Of a navmesh's area or a kind of tile. The first, plain ground, has none. */
export const areaColour = (palette: Palette, area: number) => cycle(palette.series, area);

/** Each name once, in the order of the links. */
export const linkNames = ({ links }: NavMesh) => [...new Set(links.map(({ name }) => name))];

export function linkColour(palette: Palette, { name, open }: MeshLink, names: string[]): string {
  if (!open) return palette.danger;
  return cycle([palette.accent, palette.tag, palette.text, palette.ink], names.indexOf(name));
}

/** What `World::draw` tells of a living level, by the colours that it draws each part in. */
export const levelParts = [
  { name: "Carved ground", drawnIn: [0xf08c28], colour: "danger" },
  { name: "Navmesh tiles", drawnIn: [0x909090], colour: "muted" },
  { name: "Navmesh as it stands", drawnIn: [0xf0f0f0, 0x4682e6, 0xe5484d], colour: "ink" },
  { name: "Flight volumes", drawnIn: [0x30b8c8], colour: "tag" },
] as const;
