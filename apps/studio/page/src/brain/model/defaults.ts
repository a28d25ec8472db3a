// What a new element is given, so that as far as can be the scene still runs.
import type { Schema } from "../protocol";
import { freeName, namedBy, namesOf, rolesOf, takenStateNames } from "./names";
import type { Outline, Part } from "./outline";
import { isBehaviour } from "./palette";

export type Values = Record<string, string>;

const fixed: Partial<Record<string, Values>> = {
  sense: { range: "20" },
  detail: { range: "100" },
  trait: { value: "1" },
  change: { rate: "1" },
  result: { by: "1" },
  deposit: { rate: "1" },
  harvest: { rate: "1" },
  spawn: { count: "10" },
  path: { points: "10 10; 30 10" },
  obstacle: { at: "10 10", radius: "2" },
  region: { at: "10 10", radius: "10" },
};

/** A role that the species does not yet watch, and best one that it does not play. */
function roleToWatch(outline: Outline, species: Part): string | undefined {
  const watched = species.childrenOf("sense").map((sense) => sense.get("role"));
  const roles = namesOf(outline, species, "role");
  const fresh = roles.filter((role) => !watched.includes(role));
  return fresh.find((role) => !rolesOf(species).includes(role)) ?? fresh[0] ?? roles[0];
}

function ownName(outline: Outline, parent: Part, tag: string, stem: string): string {
  const { definition } = parent;
  if (tag === "state" && definition) return freeName("new", takenStateNames(outline, definition));
  const kinds = [tag, "sense", "memory", "spot", "trait", "vars", "network"];
  const taken = kinds.flatMap((kind) => namesOf(outline, definition, kind));
  return freeName(stem, [...taken, ...parent.childrenOf(tag).map(({ name }) => name)]);
}

export function defaults(outline: Outline, schema: Schema, parent: Part, tag: string): Values {
  const role = tag === "sense" ? roleToWatch(outline, parent) : undefined;
  const values: Values = {};
  for (const { name, required } of schema[tag]?.attributes ?? []) {
    if (!required && !(name === "target" && isBehaviour(schema, tag))) continue;
    const kinds = namedBy(tag, name);
    const known = kinds
      .flatMap((kind) => namesOf(outline, parent.definition, kind))
      .find((one) => kinds[0] !== "state" || one !== parent.closest("state")?.name);
    if (known) values[name] = known;
    else if (kinds.includes("signal")) values[name] = "hit";
    else if (name === "name") {
      values[name] = ownName(outline, parent, tag, role?.replace(/\W/g, "_") ?? tag);
    }
  }
  return { ...values, ...(role && { role }), ...fixed[tag] };
}
