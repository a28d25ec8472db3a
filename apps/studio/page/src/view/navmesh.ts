import { Color, QuadraticBezierCurve3, Triangle, Vector3 } from "three";
import { areaColour, linkColour, linkNames } from "../look/level";
import type { Palette } from "../look/palette";
import type { NavMesh } from "../protocol";
import type { Facets } from "./facets";
import { widened } from "./footprint";
import type { Land } from "./land";
import { mix } from "./shading";
import type { Strokes } from "./strokes";

/** Each edge once, and whether a second polygon has it too. */
function edgesOf(polygons: Vector3[][]) {
  const edges = new Map<string, { from: Vector3; to: Vector3; inner: boolean }>();
  for (const corners of polygons) {
    corners.forEach((from, n) => {
      const to = corners.at(n - 1) ?? from;
      const key = [from, to].map((end) =>
        end
          .toArray()
          .map((part) => part.toFixed(2))
          .join(),
      );
      const name = key.sort().join(" ");
      edges.set(name, { from, to, inner: edges.has(name) });
    });
  }
  return edges.values();
}

const heightOf = (corners: Vector3[]) => Math.max(...corners.map(({ y }) => y));

/** Upper floors are of glass, so that those beneath can be seen, and on posts if no walls are known. */
export function drawNavMesh(
  mesh: NavMesh,
  land: Land,
  palette: Palette,
  surface: Facets,
  edges: Strokes,
): void {
  const polygons = mesh.polygons
    .map(({ corners, area }) => ({ corners: corners.map(land.axes.toView), area }))
    .sort((a, b) => heightOf(a.corners) - heightOf(b.corners));
  const isRaised = (corners: Vector3[]) => heightOf(corners) > land.floor + land.extent / 60;
  for (const { corners, area } of polygons) {
    const tint = mix(palette.ground, areaColour(palette, area), 0.35);
    const plain = mix(palette.ground, palette.rough, isRaised(corners) ? 1.3 : 0.3);
    surface.face(corners, area === 0 ? plain : tint, isRaised(corners) ? 0.72 : 1);
  }

  const colour = mix(palette.rough, palette.ink, 0.45);
  for (const { from, to, inner } of edgesOf(polygons.map(({ corners }) => corners))) {
    edges.segment(from, to, { colour, alpha: inner ? 0.25 : 0.9, width: inner ? 1 : 1.4 });
    if (inner || !isRaised([from]) || mesh.shape.length > 0) continue;
    edges.segment(from, land.on(from.x, from.z), { colour, alpha: 0.45, width: 1.2 });
  }

  const names = linkNames(mesh);
  for (const link of mesh.links) {
    const pen = { colour: new Color(linkColour(palette, link, names)), alpha: 0.9, width: 1.6 };
    const [from, to] = [land.axes.toView(link.from), land.axes.toView(link.to)];
    const peak = from.clone().lerp(to, 0.5);
    peak.y = Math.max(from.y, to.y) + from.distanceTo(to) / 4;
    edges.line(new QuadraticBezierCurve3(from, peak, to).getPoints(16), pen);
    for (const end of link.both_ways ? [from, to] : [to])
      edges.line(widened([end], land.extent / 150), pen, true);
  }
}

/** The level's own walls, at their height. They are of glass, so that they hide nobody. */
export function drawLevelWalls({ shape }: NavMesh, land: Land, palette: Palette, glass: Facets) {
  const colour = mix(palette.wall, palette.ink, 0.15);
  const steepest = 0.6; // of the upward part of a normal, for what is still a floor or a ceiling
  for (const triangle of shape) {
    const corners = triangle.map(land.axes.toView);
    const normal = new Triangle(...corners).getNormal(new Vector3());
    if (Math.abs(normal.y) < steepest) glass.face(corners, colour, 0.3);
  }
}
