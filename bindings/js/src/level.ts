import { array, bool, u64 } from "./codecs.js";
import * as layout from "./layout.js";
import { Arena, checkInt32, copyOf, engine, Handle, type Point, read, toVec3 } from "./memory.js";
import { Queries } from "./queries.js";
import { coordinates } from "./records.js";

/** A way over the navmesh that is not walked: a jump, a ladder, a lift. */
export interface Link {
  name?: string;
  from: Point;
  to: Point;
  oneWay?: boolean;
  closed?: boolean;
  /** For each unit of its length; 1 by default. */
  cost?: number;
  /** In seconds; by the agent's speed by default. */
  duration?: number;
  /** How many may be on it at once, while the rest queue. */
  capacity?: number;
  /** The game takes an agent across, from its "crossing" event until `finishCrossing`. */
  driven?: boolean;
}

const square = (column: number, row: number) =>
  [checkInt32(column, "column"), checkInt32(row, "row")] as const;

function tileAt(arena: Arena, point: Point): number {
  const { x, y } = toVec3(point);
  return arena.put(layout.tile, { x: checkInt32(x, "x"), y: checkInt32(y, "y") });
}

/** One tile of a baked navmesh, for `World.addMeshTile`. Messages call the file `name`. */
export function readMeshTile(baked: Uint8Array, column: number, row: number, name = "the navmesh") {
  return Arena.use((arena) => {
    const file = Handle.from(
      (_, out) =>
        engine._veld_tile_file_from_bytes(arena.copy(baked), baked.length, arena.text(name), out),
      engine._veld_tile_file_destroy,
    );
    try {
      return copyOf(
        ...arena.span((bytes, size) =>
          engine._veld_tile_file_read(file.address, ...square(column, row), bytes, size),
        ),
      );
    } finally {
      file.dispose();
    }
  });
}

/** Changes to the level, and the streaming of an open world. */
export class Level extends Queries {
  /** With `Infinity`, the tile is a wall. */
  setTile(x: number, y: number, cost: number): void {
    this.command((world, arena) => engine._veld_world_set_tile(world, tileAt(arena, [x, y]), cost));
  }

  /** A rectangle at once. Whoever is in new walls steps out by the shortest way. */
  setTiles(corner: Point, opposite: Point, cost: number): void {
    this.command((world, arena) =>
      engine._veld_world_set_tiles(world, tileAt(arena, corner), tileAt(arena, opposite), cost),
    );
  }

  /** Whether walls on that rectangle of tiles would cut one place off from the other. */
  tilesWouldCutOff(
    species: string,
    corner: Point,
    opposite: Point,
    from: Point,
    to: Point,
  ): boolean {
    return this.query(bool, (world, arena, out) =>
      engine._veld_world_tiles_would_cut_off(
        world,
        arena.text(species),
        tileAt(arena, corner),
        tileAt(arena, opposite),
        arena.vec3(from),
        arena.vec3(to),
        out,
      ),
    );
  }

  /** Whether a building with that outline would cut one place off from the other. */
  wouldCutOff(species: string, outline: Point[], from: Point, to: Point): boolean {
    return this.query(bool, (world, arena, out) => {
      const points = arena.put(array(layout.vec3, outline.length), outline.map(toVec3));
      return engine._veld_world_would_cut_off(
        world,
        arena.text(species),
        arena.put(layout.shape, { points, pointCount: outline.length }),
        arena.vec3(from),
        arena.vec3(to),
        out,
      );
    });
  }

  /** Opens or closes an area or a link of the navmesh. */
  setOpen(name: string, open: boolean): void {
    this.command((world, arena) => engine._veld_world_set_open(world, arena.text(name), open));
  }

  /** Makes the navmesh's ground in a box an area of its own. */
  addArea(name: string, low: Point, high: Point, { cost = 1, open = true } = {}): void {
    this.command((world, arena) =>
      engine._veld_world_add_area(
        world,
        arena.text(name),
        arena.vec3(low),
        arena.vec3(high),
        cost,
        open,
      ),
    );
  }

  addLink({ name = "", from, to, ...rest }: Link): void {
    this.command((world, arena) => {
      const link = { ...rest, name: arena.text(name), from: toVec3(from), to: toVec3(to) };
      return engine._veld_world_add_link(world, arena.put(layout.link, link));
    });
  }

  removeLink(name: string): void {
    this.command((world, arena) => engine._veld_world_remove_link(world, arena.text(name)));
  }

  /** Puts it at the far end of the link that it is crossing, if any. */
  finishCrossing(id: bigint): void {
    this.command((world, arena) => engine._veld_agent_finish_crossing(world, arena.id(id)));
  }

  /** In the place of any that is there. Messages call it `name`. */
  addMeshTile(tile: Uint8Array, name = ""): void {
    this.command((world, arena) =>
      engine._veld_world_add_mesh_tile(world, arena.copy(tile), tile.length, arena.text(name)),
    );
  }

  removeMeshTile(column: number, row: number): void {
    this.command((world) => engine._veld_world_remove_mesh_tile(world, ...square(column, row)));
  }

  hasMeshTile(column: number, row: number): boolean {
    return this.query(bool, (world, _, out) =>
      engine._veld_world_has_mesh_tile(world, ...square(column, row), out),
    );
  }

  /** Every position that the world takes or gives from now on is less by so much. */
  shiftOrigin(newOrigin: Point): void {
    this.command((world, arena) => engine._veld_world_shift_origin(world, arena.vec3(newOrigin)));
  }

  /** Where the origin now lies in the scene. */
  get origin(): number[] {
    return coordinates(
      this.query(layout.vec3, (world, _, out) => engine._veld_world_origin(world, out)),
    );
  }

  /** Takes agents out of the world, and gives all their state as bytes. */
  unloadAgents(ids: ArrayLike<bigint>): Uint8Array {
    return copyOf(
      ...this.querySpan((world, arena, bytes, size) =>
        engine._veld_world_unload_agents(world, arena.ids(ids), ids.length, bytes, size),
      ),
    );
  }

  /** The same for all in a box, at any height, but for those whom the game moves. */
  unloadRegion(low: Point, high: Point): Uint8Array {
    return copyOf(
      ...this.querySpan((world, arena, bytes, size) =>
        engine._veld_world_unload_region(world, arena.vec3(low), arena.vec3(high), bytes, size),
      ),
    );
  }

  /** Brings them back as they left, and gives their new ids. */
  loadAgents(agents: Uint8Array): bigint[] {
    const [ids, length] = this.querySpan((world, arena, first, count) =>
      engine._veld_world_load_agents(world, arena.copy(agents), agents.length, first, count),
    );
    return read(array(u64, length), ids);
  }
}
