import { Calls } from "./calls.js";
import { bool, f32 } from "./codecs.js";
import * as layout from "./layout.js";
import { type Arena, check, copyOf, engine, VeldError } from "./memory.js";
import { nobody } from "./records.js";

type Kind = "species" | "var" | "state" | "signal";

/** A name that a world has looked up. It lasts through any reload or restore. */
export interface NameHandle<Of extends Kind> {
  readonly kind: Of;
  readonly name: string;
  readonly place: number;
}
export type Name<Of extends Kind> = string | NameHandle<Of>;

/** @internal */
export const textOf = (name: Name<Kind>) => (name instanceof Object ? name.name : name);

// Text is a handle that has yet to be found.
function put(arena: Arena, name: Name<Kind>): number {
  const text = arena.text(textOf(name));
  const length = engine.HEAPU8.indexOf(0, text) - text;
  const place = name instanceof Object ? name.place : 0;
  return arena.put(layout.handle, { name: text, length, place });
}

/** Handles, and the calls that take one or a name. */
export class Handles extends Calls {
  speciesHandle(name: string): NameHandle<"species"> {
    return this.find("species", name, (world, _, text, out) =>
      engine._veld_world_species_handle(world, text, out),
    );
  }

  varHandle(species: Name<"species">, name: string): NameHandle<"var"> {
    return this.find("var", name, (world, arena, text, out) =>
      engine._veld_world_var_handle(world, arena.text(textOf(species)), text, out),
    );
  }

  stateHandle(species: Name<"species">, name: string): NameHandle<"state"> {
    return this.find("state", name, (world, arena, text, out) =>
      engine._veld_world_state_handle(world, arena.text(textOf(species)), text, out),
    );
  }

  signalHandle(name: string): NameHandle<"signal"> {
    return this.find("signal", name, (world, _, text, out) =>
      engine._veld_world_signal_handle(world, text, out),
    );
  }

  /** Whether it is in that state, or in one inside it. */
  isIn(id: bigint, state: Name<"state">): boolean {
    return this.query(bool, (world, arena, out) =>
      engine._veld_agent_is_in_by_handle(world, arena.id(id), put(arena, state), out),
    );
  }

  /** At once, whatever the state's `if`. */
  setState(id: bigint, state: Name<"state">): void {
    this.command((world, arena) =>
      engine._veld_agent_set_state_by_handle(world, arena.id(id), put(arena, state)),
    );
  }

  signal(id: bigint, name: Name<"signal">, value = 0): void {
    this.command((world, arena) =>
      engine._veld_agent_signal_by_handle(
        world,
        arena.id(id),
        put(arena, name),
        arena.id(nobody),
        value,
      ),
    );
  }

  /** The agents may be of several species. */
  readVars(ids: ArrayLike<bigint>, name: Name<"var">): Float32Array {
    return this.use((world, arena) => {
      const bytes = ids.length * f32.size;
      const values = arena.allocate(bytes);
      check(
        engine._veld_world_read_vars(world, arena.ids(ids), ids.length, put(arena, name), values),
      );
      return new Float32Array(copyOf(values, bytes).buffer);
    });
  }

  setVar(id: bigint, name: Name<"var">, value: number): void {
    this.setVars([id], name, [value]);
  }

  /** If one is refused, none is set. */
  setVars(ids: ArrayLike<bigint>, name: Name<"var">, values: ArrayLike<number>): void {
    if (values.length !== ids.length) throw new VeldError("give one value for each id");
    this.command((world, arena) => {
      const floats = arena.copy(Float32Array.from(values));
      return engine._veld_world_set_vars(
        world,
        arena.ids(ids),
        ids.length,
        put(arena, name),
        floats,
      );
    });
  }

  private find<Of extends Kind>(
    kind: Of,
    name: string,
    call: (world: number, arena: Arena, text: number, out: number) => number,
  ): NameHandle<Of> {
    const { place } = this.query(layout.handle, (world, arena, out) =>
      call(world, arena, arena.text(name), out),
    );
    return { kind, name, place };
  }
}
