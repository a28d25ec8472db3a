// How a value of each C type is read from the engine's memory, and written to it.

export interface Codec<Value, Input = Value> {
  readonly size: number;
  read(view: DataView, address: number): Value;
  write(view: DataView, address: number, value: Input): void;
}

function scalar(size: number, kind: "Int32" | "Uint32" | "Float32" | "Float64"): Codec<number> {
  const [get, set] = [`get${kind}`, `set${kind}`] as const;
  return {
    size,
    read: (view, address) => view[get](address, true),
    write(view, address, value) {
      view[set](address, value, true);
    },
  };
}

export const i32 = scalar(4, "Int32");
export const u32 = scalar(4, "Uint32");
export const f32 = scalar(4, "Float32");
export const f64 = scalar(8, "Float64");
export const pointer = u32;

export const u64: Codec<bigint> = {
  size: 8,
  read: (view, address) => view.getBigUint64(address, true),
  write(view, address, value) {
    view.setBigUint64(address, value, true);
  },
};

export const bool: Codec<boolean> = {
  size: 1,
  read: (view, address) => view.getUint8(address) !== 0,
  write(view, address, value) {
    view.setUint8(address, Number(value));
  },
};

export function array<Value, Input>(
  item: Codec<Value, Input>,
  length: number,
): Codec<Value[], Input[]> {
  return {
    size: item.size * length,
    read: (view, address) =>
      Array.from({ length }, (_, n) => item.read(view, address + n * item.size)),
    write(view, address, values) {
      for (let n = 0; n < length; ++n) item.write(view, address + n * item.size, values[n]);
    },
  };
}

type Fields = Record<string, [offset: number, codec: Codec<unknown>]>;
export type ValueOf<C extends Codec<unknown>> = ReturnType<C["read"]>;
type InputOf<C extends Codec<unknown>> = Parameters<C["write"]>[2];

/** Writing leaves the fields that are not given as they were. */
export type Struct<F extends Fields> = Codec<
  { [Name in keyof F]: ValueOf<F[Name][1]> },
  { [Name in keyof F]?: InputOf<F[Name][1]> }
>;

export function struct<F extends Fields>(size: number, fields: F): Struct<F> {
  const entries = Object.entries(fields);
  return {
    size,
    read(view, address) {
      const value: Record<string, unknown> = {};
      for (const [name, [offset, codec]] of entries)
        value[name] = codec.read(view, address + offset);
      return value as ValueOf<Struct<F>>;
    },
    write(view, address, value) {
      for (const [name, [offset, codec]] of entries) {
        if (name in value) codec.write(view, address + offset, value[name]);
      }
    },
  };
}

/** The name that an enum of layout.ts has for a value. */
export function nameOf<Name extends string>(values: Record<Name, number>, value: number): Name {
  for (const name in values) if (values[name] === value) return name;
  throw new RangeError(`the engine gave ${String(value)}, which its enum lacks`);
}
