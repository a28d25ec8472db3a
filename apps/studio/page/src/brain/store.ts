import { latest } from "../pace";
import type { Live } from "../server/live";
import { Signal, watchAll } from "../signal";
import type { Change } from "./model/changes";
import { Machine } from "./model/machine";
import { Outline, type Part } from "./model/outline";
import type { OutlineData, Schema } from "./protocol";

export interface Selection {
  part: Part;
  /** Of a state, if it is the transition in that attribute that is selected. */
  attribute?: string;
}

export type Plan = (part: Part, outline: Outline) => Change;

/** What the editor shows. All its parts are of the one outline. */
export interface View {
  outline: Outline;
  /** Of the species or the routine on the graph. */
  machine: Machine | null;
  selection: Selection | null;
}

/** The scene as the brain editor has it, and the one way to change it. */
export class Store {
  readonly shown = new Signal(false);
  readonly view = new Signal<View>({
    outline: new Outline({ digest: "", files: [] }),
    machine: null,
    selection: null,
  });
  /** The tasks that are not yet done. */
  readonly waiting = new Signal(0);
  schema: Schema = {};
  private queue: Promise<unknown> = Promise.resolve();
  private lastRead = "";

  constructor(readonly live: Live) {
    const read = latest(() => this.inTurn(() => this.read()), 50);
    watchAll([live.files, this.shown], () => {
      if (this.shown.value && live.files.value.files.length > 0) read();
    });
    live.scene.watch(() => this.chooseInWorld());
    live.species.watch(() => {
      const species = this.worldSpecies(this.outline);
      if (species && species !== this.view.value.machine?.definition) this.select(species);
    });
  }

  get outline(): Outline {
    return this.view.value.outline;
  }

  /** The graph goes to its species or routine, unless it is on the graph already. */
  select(old: Part, attribute?: string): void {
    const part = this.outline.find(old);
    if (part) this.show(this.outline, { part, attribute });
  }

  /**
   * Makes a change to what has become of `old`, once those before it are made. It resolves to
   * whether it was, and the page says why if not. `then` runs before the next change does.
   */
  change(old: Part, plan: Plan, then?: () => void): Promise<boolean> {
    const make = async () => {
      const { outline } = this;
      const { label, edits, select } = plan(this.current(old), outline);
      if (edits.length === 0) return true;
      const answer = await this.live.send("brain", { digest: outline.digest, label, edits });
      if (!answer) {
        await this.read();
        return false;
      }
      this.take(answer as OutlineData, select);
      then?.();
      return true;
    };
    const made = this.inTurn(make).catch((error: unknown) => {
      this.live.notices.say("problem", `Not done: ${(error as Error).message}`);
      return false;
    });
    return this.live.unsent.track(made);
  }

  /** What has become of a part. Throws if it is gone. */
  current(old: Part): Part {
    const part = this.outline.find(old);
    if (!part) throw new Error(`that ${old.tag} is no longer in the scene`);
    return part;
  }

  /** Runs a task once all that was asked for before it is done. */
  inTurn<T>(task: () => T | Promise<T>): Promise<T> {
    ++this.waiting.value;
    const done = this.queue.then(task).finally(() => --this.waiting.value);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async read(): Promise<void> {
    const { client } = this.live;
    try {
      if (!this.schema.scene) {
        this.schema = ((await client.command("palette", {})) as { elements: Schema }).elements;
      }
      this.take((await client.command("outline", {})) as OutlineData);
    } catch {
      // The page tells when the server is away, and its return brings new files.
    }
  }

  private take(data: OutlineData, select?: Change["select"]): void {
    const content = JSON.stringify(data);
    if (content === this.lastRead) return;
    this.lastRead = content;
    const outline = new Outline(data);
    const { selection } = this.view.value;
    // If what was selected is gone, what held it is selected.
    const survivor = (old?: Part | null): Part | null =>
      old ? (outline.find(old) ?? (old.path.length > 1 ? survivor(old.parent) : null)) : null;
    const part = select ? outline.at(select) : survivor(selection?.part);
    const kept = !select && part?.name === selection?.part.name ? selection?.attribute : undefined;
    this.show(outline, part && { part, attribute: kept });
  }

  private show(outline: Outline, wanted: Selection | null): void {
    const { machine: before, outline: old } = this.view.value;
    const home = wanted?.part.definition;
    const last = before && outline.find(before.definition);
    const isInherited =
      last && home && home !== wanted.part && outline.lineage(last).includes(home);
    const definition =
      (isInherited ? last : home) ??
      last ??
      this.worldSpecies(outline) ??
      outline.top("species")[0];
    const isSame = outline === old && definition === before?.definition;
    const machine = isSame ? before : definition ? new Machine(outline, definition) : null;
    const part = definition ?? outline.roots[0];
    this.view.value = { outline, machine, selection: wanted ?? (part ? { part } : null) };
    this.chooseInWorld();
  }

  /** The sliders are of the species on the graph. */
  private chooseInWorld(): void {
    const { tag, name } = this.view.value.machine?.definition ?? {};
    const n = this.live.scene.value.species.findIndex((species) => species.name === name);
    if (n >= 0 && tag === "species" && this.shown.value) this.live.species.value = n;
  }

  private worldSpecies(outline: Outline): Part | null {
    const { scene, species } = this.live;
    return outline.named("species", scene.value.species[species.value]?.name ?? "");
  }
}
