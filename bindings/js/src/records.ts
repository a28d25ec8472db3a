// What a world reports, and how each is made from its struct in veld.h.
import { array, nameOf, pointer, u32, type ValueOf } from "./codecs.js";
import * as layout from "./layout.js";
import { read, textAt } from "./memory.js";

const idOf = ({ index, generation }: ValueOf<typeof layout.agentId>) =>
  (BigInt(generation) << 32n) | BigInt(index);
export const nobody = idOf(layout.nobody);

/** @internal */
export const idOrNull = (id: ValueOf<typeof layout.agentId>) =>
  idOf(id) === nobody ? null : idOf(id);
/** @internal */
export const toId = (id: bigint) => ({
  index: Number(id & 0xffffffffn),
  generation: Number(id >> 32n),
});

export interface WorldEvent {
  kind: keyof typeof layout.eventKind;
  step: number;
  agent: bigint;
  other: bigint | null;
  species: string;
  name: string;
  value: number;
  /** Of an order or a task, or else 0. */
  ticket: number;
  position: number[];
}

export interface Species {
  name: string;
  roles: string[];
  states: string[];
  vars: string[];
  look: Record<string, string>;
  radius: number;
}

export interface WorldInfo {
  steps: number;
  time: number;
  rate: number;
  population: number;
  dimensions: number;
  size: number[];
}

/** An item for each agent. Points have three numbers, even in 2D. */
export interface AgentArrays {
  id: BigUint64Array;
  position: Float32Array;
  heading: Float32Array;
  /** Quaternions, which turn a model that faces along x. */
  rotation: Float32Array;
  /** Of the pose, as an InstancedMesh keeps them. */
  matrix: Float32Array;
  velocity: Float32Array;
  /** These two are for bodies with `physics`. */
  wantedVelocity: Float32Array;
  wantedForce: Float32Array;
  /** Its place among its species' `states`. */
  state: Uint32Array;
}

/** Each one's type of array, and what it holds for one agent. @internal */
export const agentFields = {
  id: [BigUint64Array, layout.agentId],
  position: [Float32Array, layout.vec3],
  heading: [Float32Array, layout.vec3],
  rotation: [Float32Array, layout.quat],
  matrix: [Float32Array, layout.matrix],
  velocity: [Float32Array, layout.vec3],
  wantedVelocity: [Float32Array, layout.vec3],
  wantedForce: [Float32Array, layout.vec3],
  state: [Uint32Array, u32],
} as const satisfies Partial<Record<keyof ValueOf<typeof layout.agentArrays>, unknown>>;

export const coordinates = ({ x, y, z }: ValueOf<typeof layout.vec3>) => [x, y, z];
const namesAt = (first: number, count: number) => read(array(pointer, count), first).map(textAt);

export function eventOf(event: ValueOf<typeof layout.event>): WorldEvent {
  return {
    kind: nameOf(layout.eventKind, event.kind),
    position: coordinates(event.position),
    step: Number(event.step),
    agent: idOf(event.agent),
    other: idOrNull(event.other),
    species: textAt(event.species),
    name: textAt(event.name),
    value: event.value,
    ticket: event.ticket,
  };
}

export function speciesOf(species: ValueOf<typeof layout.species>): Species {
  const looks = read(array(layout.look, species.lookCount), species.looks);
  return {
    name: textAt(species.name),
    roles: namesAt(species.roles, species.roleCount),
    states: namesAt(species.states, species.stateCount),
    vars: namesAt(species.vars, species.varCount),
    look: Object.fromEntries(looks.map(({ name, text }) => [textAt(name), textAt(text)])),
    radius: species.radius,
  };
}

export function infoOf({
  steps,
  rate,
  population,
  space,
}: ValueOf<typeof layout.worldInfo>): WorldInfo {
  return {
    steps: Number(steps),
    time: Number(steps) / rate,
    rate,
    population,
    dimensions: space.dimensions,
    size: coordinates(space.size),
  };
}
