import { bool, type Codec, i32 } from "./codecs.js";
import { Commands } from "./commands.js";
import * as layout from "./layout.js";
import {
  type Arena,
  checkUint32,
  copyOf,
  engine,
  type Point,
  toVec3,
  VeldError,
} from "./memory.js";
import { coordinates } from "./records.js";

export interface Way {
  length: number;
  /** If not, it ends as near to the goal as the body gets. */
  reaches: boolean;
  /** Three numbers for each, from its start to its end. */
  corners: Float32Array;
}

/** `extent` is a box's size, or leads from the origin to the end of a cone or a segment. */
export type Volume = { origin: Point } & (
  | { kind: "ball"; radius: number }
  | { kind: "box"; extent: Point; degrees?: number }
  | { kind: "cone"; extent: Point; degrees: number }
  | { kind: "segment"; extent: Point; radius?: number }
);

type Fill = (world: number, arena: Arena, first: number, capacity: number, out: number) => number;

const journey = (arena: Arena, species: string, from: Point, to: Point) =>
  [arena.text(species), arena.vec3(from), arena.vec3(to)] as const;

/** Questions between steps. Those about the level are for a body of a species. */
export class Queries extends Commands {
  findWay(species: string, from: Point, to: Point): Way {
    return this.queryWay((world, arena, ...rest) =>
      engine._veld_world_find_way(world, ...journey(arena, species, from, to), ...rest),
    );
  }

  /** To where an order or a `navigate` takes it. */
  way(id: bigint): Way | null {
    const way = this.queryWay((world, arena, ...rest) =>
      engine._veld_agent_way(world, arena.id(id), ...rest),
    );
    return way.corners.length > 0 ? way : null;
  }

  /** Null with no goal, or if nothing leads there. */
  remainingDistance(id: bigint): number | null {
    const way = this.way(id);
    return way?.reaches ? way.length : null;
  }

  canReach(species: string, from: Point, to: Point): boolean {
    return this.query(bool, (world, arena, out) =>
      engine._veld_world_can_reach(world, ...journey(arena, species, from, to), out),
    );
  }

  nearestGround(species: string, point: Point): number[] {
    return coordinates(
      this.query(layout.vec3, (world, arena, out) =>
        engine._veld_world_nearest_ground(world, arena.text(species), arena.vec3(point), out),
      ),
    );
  }

  /** One that it can reach. One seed gives one place. */
  randomPlace(species: string, from: Point, radius: number, seed: number): number[] | null {
    checkUint32(seed, "a seed");
    const [place, found] = this.queryFlagged(layout.vec3, (world, arena, ...outs) =>
      engine._veld_world_random_place(
        world,
        arena.text(species),
        arena.vec3(from),
        radius,
        seed,
        ...outs,
      ),
    );
    return found ? coordinates(place) : null;
  }

  /** With no range or field of view. */
  sees(species: string, from: Point, to: Point): boolean {
    return this.query(bool, (world, arena, out) =>
      engine._veld_world_sees(world, ...journey(arena, species, from, to), out),
    );
  }

  /** How far it gets in a straight line. */
  cast(species: string, from: Point, to: Point): { end: number[]; blocked: boolean } {
    const [end, blocked] = this.queryFlagged(layout.vec3, (world, arena, ...outs) =>
      engine._veld_world_cast(world, ...journey(arena, species, from, to), ...outs),
    );
    return { end: coordinates(end), blocked };
  }

  /** Those whose bodies touch it, the nearest to its origin first. */
  findPlayers(role: string, volume: Volume): BigUint64Array {
    const {
      kind,
      origin,
      extent = [0, 0],
      radius = 0,
      degrees = 0,
    }: Volume & { extent?: Point; radius?: number; degrees?: number } = volume;
    if (!Object.hasOwn(layout.volumeKind, kind)) throw new VeldError(`no volume is a "${kind}"`);
    const given = {
      kind: layout.volumeKind[kind],
      origin: toVec3(origin),
      extent: toVec3(extent),
      radius,
      degrees,
    };
    const [, ids] = this.queryAll(i32, Number, layout.agentId.size, (world, arena, ...rest) =>
      engine._veld_world_find_players(
        world,
        arena.text(role),
        arena.put(layout.volume, given),
        ...rest,
      ),
    );
    return new BigUint64Array(ids);
  }

  private queryWay(call: Fill): Way {
    const [way, corners] = this.queryAll(layout.way, (way) => way.corners, layout.vec3.size, call);
    return { ...way, corners: new Float32Array(corners) };
  }

  // It asks again if there were more items than it had room for.
  private queryAll<Value>(
    codec: Codec<Value, never>,
    countOf: (value: Value) => number,
    size: number,
    call: Fill,
  ): [Value, ArrayBuffer] {
    return this.use((world, arena) => {
      for (let capacity = 256; ;) {
        const first = arena.allocate(capacity * size);
        const value = arena.out(codec, (out) => call(world, arena, first, capacity, out));
        const count = countOf(value);
        if (count <= capacity) return [value, copyOf(first, count * size).buffer];
        capacity = count;
      }
    });
  }
}
