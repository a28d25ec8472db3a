import { pointer, u32 } from "./codecs.js";
import { fetchBytes, locate } from "./fetching.js";
import * as layout from "./layout.js";
import { Arena, check, checkInt32, engine, Handle, read, textAt, write } from "./memory.js";

export type FileContent = string | Uint8Array;

interface LoadContext {
  find(path: string): FileContent | undefined;
  arena?: Arena;
  warnings: string[];
}

let currentLoad: LoadContext | undefined;

// The engine's callbacks are made once, as they can never be freed.
const readCallback = engine.addFunction((_user, path, bytesOut, sizeOut) => {
  const content = currentLoad?.find(textAt(path));
  if (content === undefined || !currentLoad?.arena) return 0;
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const address = currentLoad.arena.copy(bytes);
  write(pointer, bytesOut, address);
  write(u32, sizeOut, bytes.length);
  return 1;
}, layout.signatures.filesRead);

const logCallback = engine.addFunction((_user, diagnostic) => {
  currentLoad?.warnings.push(textAt(read(layout.diagnostic, diagnostic).text));
  return 0;
}, layout.signatures.logWrite);

/** The description of a world. The worlds that are made from it outlive it. */
export class Scene {
  private constructor(
    /** @internal */ readonly handle: Handle,
    readonly warnings: string[],
  ) {}

  /** Reads a scene file of either dialect, with all that it names: in Node from disk too. */
  static async load(file: string | URL): Promise<Scene> {
    const address = await locate(file);
    const name = decodeURIComponent(address.pathname.split("/").at(-1) ?? "");
    const files = new Map<string, Uint8Array | null>([[name, await fetchBytes(address)]]);
    // The engine cannot wait, so it is asked again once the files that it missed are here.
    for (;;) {
      const missed = new Set<string>();
      try {
        return Scene.read(name, (path) => {
          if (!files.has(path)) missed.add(path);
          return files.get(path) ?? undefined;
        });
      } catch (error) {
        if (missed.size === 0) throw error;
      }
      const fetchOne = async (path: string) => {
        const parts = path.split("/").filter(Boolean).map(encodeURIComponent);
        const relative = `${path.startsWith("/") ? "" : "."}/${parts.join("/")}`;
        files.set(path, await fetchBytes(new URL(relative, address)));
      };
      await Promise.all([...missed].map(fetchOne));
    }
  }

  /** From its text. `files` holds all that it names, by path. */
  static parse(text: FileContent, files: Record<string, FileContent> = {}): Scene {
    const all = new Map([...Object.entries(files), ["scene", text]]);
    return Scene.read("scene", (path) => all.get(path));
  }

  private static read(name: string, find: LoadContext["find"]): Scene {
    const warnings: string[] = [];
    const load = (arena: Arena, out: number) => {
      currentLoad = { find, arena, warnings };
      const def = arena.put(
        layout.sceneDef,
        { log: { write: logCallback }, files: { read: readCallback } },
        engine._veld_default_scene_def,
      );
      const status = engine._veld_scene_load(arena.text(name), def, out);
      currentLoad = undefined;
      return status;
    };
    return new Scene(Handle.from(load, engine._veld_scene_destroy), warnings);
  }

  setSeed(seed: number | bigint): void {
    check(engine._veld_scene_set_seed(this.handle.address, BigInt(seed)));
  }

  setParam(species: string, param: string, value: number): void {
    Arena.use((arena) => {
      check(
        engine._veld_scene_set_param(
          this.handle.address,
          arena.text(species),
          arena.text(param),
          value,
        ),
      );
    });
  }

  /** Makes it start with so many of a species. */
  setPopulation(species: string, count: number): void {
    Arena.use((arena) => {
      check(
        engine._veld_scene_set_population(
          this.handle.address,
          arena.text(species),
          checkInt32(count, "a count"),
        ),
      );
    });
  }

  dispose(): void {
    this.handle.dispose();
  }
}
