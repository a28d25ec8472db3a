import { array, bool, f32, i32, pointer, u64 } from "./codecs.js";
import { type Name, textOf } from "./handles.js";
import * as layout from "./layout.js";
import { Level } from "./level.js";
import {
  Arena,
  check,
  checkInt32,
  copyOf,
  engine,
  Handle,
  type Point,
  toVec3,
  VeldError,
} from "./memory.js";
import {
  type AgentArrays,
  agentFields,
  coordinates,
  eventOf,
  infoOf,
  type Species,
  speciesOf,
  type WorldEvent,
  type WorldInfo,
} from "./records.js";
import { Scene } from "./scene.js";

export interface Group {
  count?: number;
  /** Without it, they are all over the world. */
  at?: Point;
  radius?: number;
  velocity?: Point;
  heading?: Point;
}

function using<Result>(snapshot: Handle, work: (address: number) => Result): Result {
  try {
    return work(snapshot.address);
  } finally {
    snapshot.dispose();
  }
}

const snapshotOf = (bytes: Uint8Array) =>
  Handle.from(
    (arena, out) => engine._veld_snapshot_from_bytes(arena.copy(bytes), bytes.length, out),
    engine._veld_snapshot_destroy,
  );

/** A living scene. Every array that it gives is the caller's own. */
export class World extends Level {
  /** From a scene, or from the bytes of a snapshot. */
  constructor(source: Scene | Uint8Array) {
    const create = (_: Arena, out: number) =>
      source instanceof Scene
        ? engine._veld_world_create(source.handle.address, 0, out)
        : using(snapshotOf(source), (saved) =>
            engine._veld_world_from_snapshot(saved, 0, 0, 0, out),
          );
    super(Handle.from(create, engine._veld_world_destroy));
  }

  dispose(): void {
    this.handle.dispose();
  }

  step(): void {
    check(engine._veld_world_step(this.handle.address));
  }

  /** Runs the steps that these seconds hold, and gives how many. Poses are then smooth. */
  advance(seconds: number, maxSteps = 240): number {
    const limit = checkInt32(maxSteps, "maxSteps");
    return this.query(i32, (world, _, out) =>
      engine._veld_world_advance(world, seconds, limit, out),
    );
  }

  get info(): WorldInfo {
    return infoOf(
      this.query(layout.worldInfo, (world, _, out) => engine._veld_world_get_info(world, out)),
    );
  }

  get species(): Species[] {
    return this.queryArray(layout.species, engine._veld_world_species).map(speciesOf);
  }

  /** The same as on any other machine, after the same calls. */
  hash(): bigint {
    return this.query(u64, (world, _, out) => engine._veld_world_hash(world, out));
  }

  /** Of the last `step` or `advance`. */
  events(): WorldEvent[] {
    return this.queryArray(layout.event, engine._veld_world_events).map(eventOf);
  }

  count(species: string): number {
    return this.query(i32, (world, arena, out) =>
      engine._veld_world_count(world, arena.text(species), out),
    );
  }

  /** New arrays of a species' agents, in an order that changes from step to step. */
  read<Field extends keyof AgentArrays>(
    species: string,
    ...fields: Field[]
  ): Pick<AgentArrays, Field> {
    const count = this.count(species);
    const made = fields.map((field) => {
      const [Type, item] = fieldNamed(field);
      return [field, new Type((count * item.size) / Type.BYTES_PER_ELEMENT)];
    });
    const arrays = Object.fromEntries(made) as Pick<AgentArrays, Field>;
    this.readInto(species, arrays);
    return arrays;
  }

  /** The same into the game's arrays, as far as they reach. Gives how many it wrote. */
  readInto(species: string, arrays: Partial<AgentArrays>): number {
    const wanted = Object.entries(arrays).map(([field, array]) => {
      const [Type, item] = fieldNamed(field);
      if (!(array instanceof Type)) throw new VeldError(`${field} takes a ${Type.name}`);
      return { field, array, bytes: item.size };
    });
    const count = Math.min(
      this.count(species),
      ...wanted.map(({ array, bytes }) => Math.floor(array.byteLength / bytes)),
    );
    return Arena.use((arena) => {
      const copies = wanted.map((one) => ({ ...one, first: arena.allocate(count * one.bytes) }));
      const strided = Object.fromEntries(copies.map(({ field, first }) => [field, { first }]));
      check(
        engine._veld_world_read(
          this.handle.address,
          arena.text(species),
          arena.put(layout.agentArrays, strided),
          count,
          arena.allocate(i32.size),
        ),
      );
      for (const { array, bytes, first } of copies) {
        new Uint8Array(array.buffer, array.byteOffset).set(
          engine.HEAPU8.subarray(first, first + count * bytes),
        );
      }
      return count;
    });
  }

  /** An expression's value for each agent, in the order of `read`. */
  evaluate(species: string, expression: string): Float32Array {
    const [values, count] = this.querySpan((world, arena, first, length) =>
      engine._veld_world_evaluate(
        world,
        arena.text(species),
        arena.text(expression),
        first,
        length,
      ),
    );
    return new Float32Array(copyOf(values, count * f32.size).buffer);
  }

  spawn(
    species: Name<"species">,
    { count = 1, at, radius = 0, velocity, heading }: Group = {},
  ): BigUint64Array {
    const ids = this.query(pointer, (world, arena, out) => {
      const group = arena.put(
        layout.group,
        {
          count: checkInt32(count, "a count"),
          radius,
          at: arena.point(at),
          velocity: arena.point(velocity),
        },
        engine._veld_default_group,
      );
      const name = arena.text(textOf(species));
      return engine._veld_world_spawn_group_facing(world, name, group, arena.point(heading), out);
    });
    return new BigUint64Array(copyOf(ids, count * layout.agentId.size).buffer);
  }

  despawn(id: bigint): void {
    this.command((world, arena) => engine._veld_agent_despawn(world, arena.id(id)));
  }

  alive(id: bigint): boolean {
    return this.query(bool, (world, arena, out) =>
      engine._veld_agent_alive(world, arena.id(id), out),
    );
  }

  /** Puts an agent somewhere, such as a host body where the player is. */
  place(id: bigint, position: Point, velocity?: Point): void {
    this.placeAll([id], coordinates(toVec3(position)), velocity && coordinates(toVec3(velocity)));
  }

  /** With three numbers for each agent. If one is refused, none is moved. */
  placeAll(
    ids: ArrayLike<bigint>,
    positions: ArrayLike<number>,
    velocities?: ArrayLike<number>,
  ): void {
    if ([positions, velocities ?? positions].some(({ length }) => length !== 3 * ids.length)) {
      throw new VeldError(
        "give three numbers of a position, and of a velocity if any, for each id",
      );
    }
    this.command((world, arena) => {
      const floats = (numbers?: ArrayLike<number>) =>
        numbers ? arena.copy(Float32Array.from(numbers)) : 0;
      const placements = arena.put(layout.placements, {
        count: ids.length,
        id: { first: arena.ids(ids) },
        position: { first: floats(positions) },
        velocity: { first: floats(velocities) },
      });
      return engine._veld_world_place_all(world, placements);
    });
  }

  /** A signal for all within `range`. */
  makeNoise(name: string, at: Point, range: number, value = 0): void {
    this.command((world, arena) => {
      const noise = arena.put(
        layout.noise,
        { name: arena.text(name), position: toVec3(at), range, value },
        engine._veld_default_noise,
      );
      return engine._veld_world_make_noise(world, noise);
    });
  }

  param(species: string, name: string): number {
    return this.query(f32, (world, arena, out) =>
      engine._veld_world_param(world, arena.text(species), arena.text(name), out),
    );
  }

  setParam(species: string, name: string, value: number): void {
    this.command((world, arena) =>
      engine._veld_world_set_param(world, arena.text(species), arena.text(name), value),
    );
  }

  setWeight(species: string, state: string, behaviour: string, weight: number | string): void {
    this.command((world, arena) =>
      engine._veld_world_set_weight(
        world,
        arena.text(species),
        arena.text(state),
        arena.text(behaviour),
        arena.text(String(weight)),
      ),
    );
  }

  /** Species with a `detail` take longer steps far from these. */
  setCameras(...positions: Point[]): void {
    this.command((world, arena) =>
      engine._veld_world_set_cameras(
        world,
        arena.put(array(layout.vec3, positions.length), positions.map(toVec3)),
        positions.length,
      ),
    );
  }

  /** Applies a changed scene to the living agents. */
  reload(scene: Scene): void {
    check(engine._veld_world_reload(this.handle.address, scene.handle.address));
  }

  /** The bytes of a snapshot, which Veld reads in any language. */
  save(): Uint8Array {
    return using(
      Handle.from((_, out) => engine._veld_snapshot_create(out), engine._veld_snapshot_destroy),
      (snapshot) => {
        check(engine._veld_world_save(this.handle.address, snapshot));
        return copyOf(
          ...this.querySpan((_, __, bytes, size) =>
            engine._veld_snapshot_to_bytes(snapshot, bytes, size),
          ),
        );
      },
    );
  }

  restore(bytes: Uint8Array): void {
    check(
      using(snapshotOf(bytes), (saved) => engine._veld_world_restore(this.handle.address, saved)),
    );
  }
}

function fieldNamed(field: string) {
  if (Object.hasOwn(agentFields, field)) return agentFields[field as keyof AgentArrays];
  throw new VeldError(
    `agents have no "${field}"; they have ${Object.keys(agentFields).join(", ")}`,
  );
}
