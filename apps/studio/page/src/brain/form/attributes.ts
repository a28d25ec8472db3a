import { type Child, h } from "../../ui/dom";
import type { Actions } from "../actions";
import type { Part } from "../model/outline";
import type { AttributeType } from "../protocol";
import type { Store } from "../store";
import { Field } from "./field";

/** What is shown before "more", besides all that is written or required. */
const leading: Partial<Record<string, string[]>> = {
  state: ["speed", "duration", "next"],
  routine: ["choose"],
  species: ["roles", "extends"],
  body: ["kind", "speed", "force", "radius"],
  sense: ["role", "fov", "sight", "memory"],
  spot: ["around", "radius", "where", "prefer"],
  world: ["size", "edges", "seed"],
  signal: ["target", "range", "when"],
};

/** The tags whose every attribute the designer has asked to see. */
const unfolded = new Set<string>();

const written = ({ attributes }: Part) => attributes.map(([name]) => name);

/** The schema's attributes, and then those that the part has besides. */
function typesOf(store: Store, part: Part): AttributeType[] {
  const known = store.schema[part.tag]?.attributes ?? [];
  const others = written(part)
    .filter((one) => !known.some(({ name }) => part.spelling(name) === one))
    .map((name) => ({ name, help: "", default: "", required: false, choices: [] }));
  return [...known, ...others];
}

/** The fields of one part. Those that are seldom needed are folded away. */
export class Attributes {
  readonly content: Child;
  readonly fields: Field[] = [];

  constructor(
    private readonly store: Store,
    private readonly actions: Actions,
    private part: Part,
  ) {
    const types = typesOf(store, part);
    const first =
      leading[part.tag] ?? types.slice(0, types.length > 6 ? 4 : 6).map(({ name }) => name);
    const isLeading = ({ name, required }: AttributeType) =>
      required ||
      written(part).includes(part.spelling(name)) ||
      first.includes(name) ||
      name === store.view.value.selection?.attribute ||
      (name === "choose" && part.childrenOf("state").length > 0);
    const rest = types.filter((type) => !isLeading(type));
    this.content = [this.make(types.filter(isLeading)), rest.length > 0 && this.fold(rest)];
  }

  /** It is false if the part now has an attribute for which there is no field. */
  update(part: Part): boolean {
    this.part = part;
    for (const field of this.fields) field.update(part);
    const shown = this.fields.map(({ type }) => part.spelling(type.name));
    return written(part).every((name) => shown.includes(name));
  }

  private make(types: AttributeType[]): HTMLElement[] {
    const fields = types.map((type) => new Field(this.store, this.actions, this.part, type));
    this.fields.push(...fields);
    return fields.map(({ element }) => element);
  }

  private fold(types: AttributeType[]): HTMLElement {
    const { tag } = this.part;
    const more = h(
      "details",
      { open: unfolded.has(tag) },
      h("summary", {}, `${types.length} more`),
    );
    const unfold = () => {
      if (more.open && more.childElementCount === 1) more.append(...this.make(types));
    };
    unfold();
    more.addEventListener("toggle", () => {
      if (!more.isConnected) return;
      if (more.open) unfolded.add(tag);
      else unfolded.delete(tag);
      unfold();
    });
    return more;
  }
}
