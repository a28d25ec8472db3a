// Which attributes name something, and what they may name. It reads the outline and not the world,
// so that it knows what was just added to a scene that still has an error.
import type { Outline, Part } from "./outline";

const targets = ["sense", "memory", "spot"];
/** The tags of what each attribute names. */
const kinds: Partial<Record<string, string[]>> = {
  target: targets,
  around: targets,
  claim: ["sense", "memory"],
  sense: ["sense"],
  mate: ["sense"],
  pack: ["sense"],
  ward: ["sense"],
  crowd: ["sense"],
  memory: ["memory"],
  next: ["state"],
  otherwise: ["state"],
  var: ["vars"],
  squad: ["vars"],
  species: ["species"],
  extends: ["species"],
  use: ["routine"],
  path: ["path"],
  region: ["region"],
  grid: ["grid"],
  role: ["role"],
  roles: ["role"],
  signal: ["signal"],
  hears: ["signal"],
};

/** Where a transition may lead, besides a state. */
export const outcomes = ["previous", "success", "failure"];

/** The tags of what an attribute names. None if it is no name of another element. */
export function namedBy(tag: string, attribute: string): string[] {
  if (["params", "vars", "look"].includes(tag)) return [];
  if (tag === "go" && attribute === "to") return ["state"];
  if (tag === "signal" && attribute === "name") return ["signal"];
  return (Object.hasOwn(kinds, attribute) && kinds[attribute]) || [];
}

export const rolesOf = (species: Part): string[] => species.get("roles").match(/[^\s,]+/g) ?? [];

/** The species, with their ancestors, whose names a species or a routine can use. */
export function speciesFor(outline: Outline, definition: Part | null): Part[] {
  if (!definition) return [];
  if (definition.tag === "species") return outline.lineage(definition);
  return outline
    .top("species")
    .filter((species) => species.all("state").some((one) => one.get("use") === definition.name))
    .flatMap((species) => outline.lineage(species));
}

/** The names of that kind that can be used in a species or a routine. */
export function namesOf(outline: Outline, definition: Part | null, kind: string): string[] {
  const own = speciesFor(outline, definition).flatMap((species) => species.childrenOf(kind));
  let names = [...own, ...outline.top(kind)].map(({ name }) => name);
  if (kind === "vars") names = own.flatMap((vars) => vars.attributes.map(([name]) => name));
  if (kind === "role") names = outline.top("species").flatMap(rolesOf);
  if (kind === "signal") {
    names = outline.all("signal", "on").map((part) => part.name || part.get("signal"));
  }
  if (kind === "state" && definition) {
    names = outline.lineage(definition).flatMap((one) => one.all("state").map(({ name }) => name));
  }
  return [...new Set(names)].filter(Boolean);
}

/** `stem`, or else the first of stem2, stem3 and so on that is not taken. */
export function freeName(stem: string, taken: string[]): string {
  let name = stem;
  for (let n = 2; taken.includes(name); ++n) name = `${stem}${n}`;
  return name;
}

/** The names that a new state of a species or a routine must not have. */
export const takenStateNames = (outline: Outline, definition: Part) => [
  ...outcomes,
  ...outline.withHeirs(definition).flatMap((one) => namesOf(outline, one, "state")),
];
