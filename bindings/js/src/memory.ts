// The engine, and the passing of values to and from its memory. No view of that memory is kept or
// handed out, since each goes blank when it grows.
import { type Codec, nameOf, pointer, u32 } from "./codecs.js";
import createEngine from "./engine.js";
import { fetchBytes } from "./fetching.js";
import * as layout from "./layout.js";

const wasmBinary = await fetchBytes(new URL("./engine.wasm", import.meta.url));
if (!wasmBinary) throw new Error("Veld's engine.wasm is not beside its script");
/** @internal */
export const engine = await createEngine({ wasmBinary });

type ErrorKind = Exclude<keyof typeof layout.status, "ok" | "null pointer"> | "disposed";

/** The call that threw has changed nothing, unless it was a step. */
export class VeldError extends Error {
  override readonly name = "VeldError";
  constructor(
    message: string,
    readonly kind: ErrorKind = "bad input",
  ) {
    super(message);
  }
}

/** Two numbers, or three. */
export type Point = ArrayLike<number>;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
let lastView = new DataView(engine.HEAPU8.buffer);

function view(): DataView {
  if (lastView.buffer !== engine.HEAPU8.buffer) lastView = new DataView(engine.HEAPU8.buffer);
  return lastView;
}

export const read = <Value>(codec: Codec<Value, never>, address: number) =>
  codec.read(view(), address);

export function write<Input>(
  codec: Codec<unknown, Input>,
  address: number,
  value: NoInfer<Input>,
): void {
  codec.write(view(), address, value);
}

export const copyOf = (address: number, bytes: number) =>
  engine.HEAPU8.slice(address, address + bytes);
export const textAt = (address: number) =>
  decoder.decode(engine.HEAPU8.subarray(address, engine.HEAPU8.indexOf(0, address)));

export function check(status: number): void {
  const kind = nameOf(layout.status, status);
  if (kind === "ok") return;
  throw new VeldError(
    textAt(engine._veld_error_message()),
    kind === "null pointer" ? "disposed" : kind,
  );
}

/** JavaScript would let anything else wrap round, or turn to 0. */
export function checkInt32(value: number, what: string): number {
  if (Number.isInteger(value) && Math.abs(value) < 2 ** 31) return value;
  throw new VeldError(`${what} must be a whole number, not ${String(value)}`);
}

export function checkUint32(value: number, what: string): number {
  if (value >>> 0 === value) return value;
  throw new VeldError(`${what} must be a whole number of 32 bits, not ${String(value)}`);
}

/** Memory for the arguments of one call. */
export class Arena {
  private readonly blocks: number[] = [];

  static use<Result>(work: (arena: Arena) => Result): Result {
    const arena = new Arena();
    try {
      return work(arena);
    } finally {
      for (const block of arena.blocks) engine._free(block);
    }
  }

  allocate(bytes: number): number {
    const address = bytes < 2 ** 31 ? engine._malloc(bytes || 1) : 0;
    if (address === 0) throw new VeldError("there is no memory for the call", "out of memory");
    this.blocks.push(address);
    return address;
  }

  copy({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.allocate(byteLength);
    engine.HEAPU8.set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  /** What `value` leaves out of a struct is zero, or as a `veld_default` function writes it. */
  put<Input>(
    codec: Codec<unknown, Input>,
    value: NoInfer<Input>,
    defaults?: (address: number) => void,
  ): number {
    const address = this.allocate(codec.size);
    engine.HEAPU8.fill(0, address, address + codec.size);
    defaults?.(address);
    write(codec, address, value);
    return address;
  }

  id(id: bigint): number {
    return this.copy(BigUint64Array.of(id));
  }

  ids(ids: ArrayLike<bigint>): number {
    return this.copy(BigUint64Array.from(ids));
  }

  text(text: string): number {
    if (typeof text !== "string" || text.includes("\0")) throw new VeldError("a name must be text");
    return this.copy(encoder.encode(`${text}\0`));
  }

  vec3(point: Point): number {
    return this.put(layout.vec3, toVec3(point));
  }

  /** Null for none. */
  point(point?: Point): number {
    return point ? this.vec3(point) : 0;
  }

  /** The value that `call` writes to an address. */
  out<Value>(codec: Codec<Value, never>, call: (address: number) => number): Value {
    const address = this.allocate(codec.size);
    check(call(address));
    return read(codec, address);
  }

  /** For a call that gives an array's address and its length. */
  span(call: (first: number, count: number) => number): [number, number] {
    const count = this.allocate(u32.size);
    return [this.out(pointer, (first) => call(first, count)), read(u32, count)];
  }
}

export function toVec3(point: Point): { x: number; y: number; z: number } {
  if (point.length !== 2 && point.length !== 3) throw new VeldError("a point has 2 or 3 numbers");
  return { x: point[0], y: point[1], z: point.length === 3 ? point[2] : 0 };
}

const finalizers = new FinalizationRegistry<() => void>((destroy) => {
  destroy();
});

/** Something in the engine's memory. The collector frees it in the end, and `dispose` at once. */
export class Handle {
  private readonly destroy: () => void;

  constructor(
    private target: number,
    destroy: (address: number) => number,
  ) {
    this.destroy = Handle.destroyer(target, destroy);
    finalizers.register(this, this.destroy, this);
  }

  /** Made apart, so that it does not keep the handle alive. */
  private static destroyer(target: number, destroy: (address: number) => number) {
    return () => {
      check(Arena.use((arena) => destroy(arena.put(pointer, target))));
    };
  }

  /** From a call that gives its address. */
  static from(
    create: (arena: Arena, out: number) => number,
    destroy: (address: number) => number,
  ): Handle {
    return Arena.use(
      (arena) =>
        new Handle(
          arena.out(pointer, (out) => create(arena, out)),
          destroy,
        ),
    );
  }

  get address(): number {
    if (this.target === 0) throw new VeldError("this has been disposed of", "disposed");
    return this.target;
  }

  dispose(): void {
    if (this.target !== 0) this.destroy();
    this.target = 0;
    finalizers.unregister(this);
  }
}
