// What can be added where, by the schema.
import type { Schema } from "../protocol";
import type { Part } from "./outline";

export interface Addition {
  group: string;
  tag: string;
  help: string;
  parent: Part;
}

/** A second one would be an error, or would only add to the first. */
const single = ["world", "navmesh", "body", "detail", "brain", "enter", "leave"];
/** A form cannot fill these in, as they need a drawing or another file. */
const typedOnly = ["map", "include", "navmesh"];
const perception = ["sense", "spot", "memory"];
const flow = ["state", "go", "on", "do", "enter", "leave", "result", "params"];
const order = ["Behaviours", "Actions", "States and transitions", "Senses and spots", "Parts"];

export const isBehaviour = (schema: Schema, tag: string) =>
  schema[tag]?.attributes.some(({ name }) => name === "weight") ?? false;

function groupOf(schema: Schema, parent: Part, tag: string): string {
  if (isBehaviour(schema, tag)) return "Behaviours";
  if (schema.enter?.children.includes(tag)) return "Actions";
  if (perception.includes(tag)) return "Senses and spots";
  return flow.includes(tag) && parent.tag !== "species" ? "States and transitions" : "Parts";
}

/** What a part can hold. For a state, also what its species can perceive with. */
export function additions(schema: Schema, part: Part): Addition[] {
  const species = ["state", "brain"].includes(part.tag) ? part.closest("species") : null;
  const own = (schema[part.tag]?.children ?? []).filter(
    (tag) => !typedOnly.includes(tag) && !(single.includes(tag) && part.childrenOf(tag).length > 0),
  );
  const offer = (parent: Part, tag: string) => ({
    group: groupOf(schema, parent, tag),
    tag,
    help: schema[tag]?.help ?? "",
    parent,
  });
  return [
    ...own.map((tag) => offer(part, tag)),
    ...(species ? perception.map((tag) => offer(species, tag)) : []),
  ].sort((a, b) => order.indexOf(a.group) - order.indexOf(b.group));
}
