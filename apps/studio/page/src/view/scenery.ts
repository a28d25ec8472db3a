import { Group, Plane, type Ray, Raycaster, Vector3 } from "three";
import type { Palette } from "../look/palette";
import { Decal } from "./decal";
import { Facets } from "./facets";
import { drawGround } from "./ground";
import type { Land } from "./land";
import { drawLevelWalls, drawNavMesh } from "./navmesh";
import { drawRoutes } from "./routes";
import { order, type Shared } from "./shading";
import { Strokes } from "./strokes";
import { raiseWalls, tilePixels } from "./tiles";

/** Where a ray meets a level plane. */
export const meetLevel = (ray: Ray, height: number) =>
  ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -height), new Vector3());

/** All that stands still. */
export class Scenery extends Group {
  private readonly floor = new Facets(order.floor, 3);
  private readonly tiles = new Decal(order.tiles);
  private readonly marks = new Facets(order.marks, 0);
  private readonly walls = new Facets(order.solids, 1);
  private readonly navmesh = new Facets(order.marks, 0);
  private readonly glass = new Facets(order.solids, 0);
  private readonly rules: Strokes;
  private readonly edges: Strokes;

  constructor(shared: Shared) {
    super();
    this.rules = new Strokes(shared, order.rules);
    this.edges = new Strokes(shared, order.edges);
    this.add(
      this.floor,
      this.tiles,
      this.marks,
      this.walls,
      this.navmesh,
      this.glass,
      this.rules,
      this.edges,
    );
  }

  show(land: Land, palette: Palette): void {
    const { map, navmesh } = land.scene;
    this.rules.clearAll();
    this.edges.clearAll();
    drawGround(land, palette, this.floor, this.rules);
    drawRoutes(land, palette, this.marks, this.edges);
    this.tiles.drape(land);
    this.tiles.show(map && tilePixels(map, palette));
    if (map) raiseWalls(map, palette, this.walls);
    if (navmesh) drawNavMesh(navmesh, land, palette, this.navmesh, this.edges);
    if (navmesh) drawLevelWalls(navmesh, land, palette, this.glass);
    for (const facets of [this.floor, this.marks, this.walls, this.navmesh, this.glass])
      facets.commit();
  }

  /** Where a ray first meets something to stand on. */
  meet(ray: Ray, land: Land): Vector3 | null {
    const surfaces = land.scene.ground ? [this.navmesh, this.floor] : [this.navmesh];
    const [hit] = new Raycaster(ray.origin, ray.direction).intersectObjects(surfaces);
    return hit?.point ?? meetLevel(ray, land.floor);
  }
}
