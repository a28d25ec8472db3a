import { array, bool, type Codec } from "./codecs.js";
import { Arena, check, type Handle, read } from "./memory.js";

/** How a world calls the engine. Each subject of `World` is a class that extends the one before. */
export class Calls {
  /** @internal */
  protected readonly handle: Handle;

  /** @internal */
  constructor(handle: Handle) {
    this.handle = handle;
  }

  /** @internal */
  protected use<Result>(work: (world: number, arena: Arena) => Result): Result {
    return Arena.use((arena) => work(this.handle.address, arena));
  }

  /** @internal */
  protected command(call: (world: number, arena: Arena) => number): void {
    check(this.use(call));
  }

  /** @internal */
  protected query<Value>(
    codec: Codec<Value, never>,
    call: (world: number, arena: Arena, out: number) => number,
  ): Value {
    return Arena.use((arena) => arena.out(codec, (out) => call(this.handle.address, arena, out)));
  }

  /** For a call that writes a value, and a flag about it. @internal */
  protected queryFlagged<Value>(
    codec: Codec<Value, never>,
    call: (world: number, arena: Arena, out: number, flag: number) => number,
  ): [Value, boolean] {
    return this.use((world, arena) => {
      const flag = arena.allocate(bool.size);
      return [arena.out(codec, (out) => call(world, arena, out, flag)), read(bool, flag)];
    });
  }

  /** @internal */
  protected queryArray<Item>(
    item: Codec<Item, never>,
    call: (world: number, first: number, count: number) => number,
  ): Item[] {
    const [items, length] = this.querySpan((world, _, first, count) => call(world, first, count));
    return read(array(item, length), items);
  }

  /** @internal */
  protected querySpan(
    call: (world: number, arena: Arena, first: number, count: number) => number,
  ): [number, number] {
    return Arena.use((arena) =>
      arena.span((first, count) => call(this.handle.address, arena, first, count)),
    );
  }
}
