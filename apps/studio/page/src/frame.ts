import type { Moment, Point, Scene } from "./protocol";

const generationUnit = 2 ** 32;

/** Of a species. A crowd's replay draws only some of them. */
export const populationOf = ({ in_states }: Moment, species: number) =>
  (in_states[species] ?? []).reduce((sum, count) => sum + count, 0);

export interface Agent {
  id: number;
  row: number;
  species: number;
  state: string;
  position: Point;
  rotation: Float32Array;
}

/** The rows of one species. */
export interface Herd {
  start: number;
  end: number;
}

/** The JSON that a block starts with, after its length, and the offset of what follows. */
export function readHeader(buffer: ArrayBuffer, offset = 0): [header: unknown, end: number] {
  const length = new DataView(buffer).getUint32(offset, true);
  const text = new TextDecoder().decode(new Uint8Array(buffer, offset + 4, length));
  return [JSON.parse(text), offset + 4 + length];
}

/** Every agent at one step. Its arrays are views of the bytes that came, never copies. */
export class Frame<Status extends Moment = Moment> {
  readonly status: Status;
  readonly herds: Herd[];
  readonly count: number;
  readonly ids: Uint32Array;
  readonly positions: Float32Array;
  readonly rotations: Float32Array;
  readonly states: Uint32Array;
  private readonly found = new Map<number, Agent | null>();

  constructor(
    readonly scene: Scene,
    buffer: ArrayBuffer,
    offset = 0,
  ) {
    const [status, start] = readHeader(buffer, offset);
    this.status = status as Status;
    let count = 0;
    this.herds = this.status.counts.map((size) => ({ start: count, end: (count += size) }));
    this.count = count;
    this.ids = new Uint32Array(buffer, start, 2 * count);
    this.positions = new Float32Array(buffer, start + 8 * count, 3 * count);
    this.rotations = new Float32Array(buffer, start + 20 * count, 4 * count);
    this.states = new Uint32Array(buffer, start + 36 * count, count);
  }

  id(row: number): number {
    return (this.ids[2 * row] ?? 0) + (this.ids[2 * row + 1] ?? 0) * generationUnit;
  }

  position(row: number): Point {
    const all = this.positions;
    return [all[3 * row] ?? 0, all[3 * row + 1] ?? 0, all[3 * row + 2] ?? 0];
  }

  agent(row: number): Agent {
    const species = this.herds.findIndex((herd) => row < herd.end);
    return {
      id: this.id(row),
      row,
      species,
      state: this.scene.species[species]?.states[this.states[row] ?? 0] ?? "",
      position: this.position(row),
      rotation: this.rotations.subarray(4 * row, 4 * row + 4),
    };
  }

  find(id: number | null): Agent | null {
    if (id === null) return null;
    if (!this.found.has(id)) this.found.set(id, this.search(id));
    return this.found.get(id) ?? null;
  }

  /** "tiger 3", by the id that `veld explain` takes. */
  nameOf(id: number): string {
    const species = this.scene.species[this.find(id)?.species ?? -1];
    return `${species?.name ?? "agent"} ${id}`;
  }

  private search(id: number): Agent | null {
    const index = id % generationUnit;
    for (let at = this.ids.indexOf(index); at >= 0; at = this.ids.indexOf(index, at + 1)) {
      if (at % 2 === 0) return this.id(at / 2) === id ? this.agent(at / 2) : null;
    }
    return null;
  }
}

/** Reads frames that lie one after another, each after its length. */
export function readFrames(scene: Scene, buffer: ArrayBuffer, offset = 0): Frame[] {
  const view = new DataView(buffer);
  const frames: Frame[] = [];
  for (let at = offset; at < buffer.byteLength; at += 4 + view.getUint32(at, true)) {
    frames.push(new Frame(scene, buffer, at + 4));
  }
  return frames;
}
