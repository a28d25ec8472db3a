// All that the editor can do to a scene. Each gives the edits for the server, or throws an `Error`
// that tells the designer why not.
import type { Address, Edit } from "../protocol";
import type { Values } from "./defaults";
import { freeName, namedBy, namesOf, outcomes, takenStateNames } from "./names";
import type { Outline, Part } from "./outline";
import { references, withStatesRenamed } from "./references";

/** One step of the undo. */
export interface Change {
  label: string;
  edits: Edit[];
  /** What to select once it is made. */
  select?: Address;
}

const inside = ({ file, path }: Address, index: number) => ({ file, path: [...path, index] });
const title = (part: Part) => (part.name ? `${part.tag} ${part.name}` : part.tag);

const set = ({ file, path }: Address, name: string, value?: string): Edit => ({
  do: "set",
  file,
  path,
  name,
  value,
});

const create = (at: Address, tag: string, values: Values = {}): Edit[] => [
  { do: "add", ...at, tag },
  ...Object.entries(values).map(([name, value]) => set(at, name, value)),
];

/** Where people write each kind among its siblings. All others are at 0. */
const ranks: Partial<Record<string, number>> = {
  world: -2,
  body: -1,
  routine: 1,
  go: 2,
  state: 3,
  brain: 3,
  species: 3,
  spawn: 4,
};

function placeFor(parent: Part, tag: string): number {
  const last = parent.childrenOf(tag).at(-1);
  if (last) return last.index + 1;
  const later = parent.children.find((child) => (ranks[child.tag] ?? 0) > (ranks[tag] ?? 0));
  return later?.index ?? parent.children.length;
}

/** In the order of a document. */
function compare(a: Address, b: Address): number {
  const n = a.path.findIndex((step, at) => step !== b.path[at]);
  return n < 0 ? a.path.length - b.path.length : (a.path[n] ?? 0) - (b.path[n] ?? -1);
}

/** Where something is once a child is put in before `at`, or that at `at` is taken out. */
function shifted(path: number[], at: number[], by: 1 | -1): number[] {
  const depth = at.length - 1;
  const isAmong = at.slice(0, depth).every((step, n) => step === path[n]);
  const isAfter = (path[depth] ?? -1) >= (at[depth] ?? 0) + (by < 0 ? 1 : 0);
  return path.map((step, n) => (isAmong && isAfter && n === depth ? step + by : step));
}

/** A species holds what `brain` does in its brain, which is made if it has none. */
export function add(parent: Part, tag: string, values: Values, index?: number): Change {
  const label = `adding ${values.name ? `${tag} ${values.name}` : tag}`;
  if (parent.tag === "species" && ["state", "go"].includes(tag)) {
    const [brain] = parent.childrenOf("brain");
    if (brain) return add(brain, tag, values);
    const home = inside(parent, placeFor(parent, "brain"));
    const select = inside(home, 0);
    return { label, edits: [...create(home, "brain"), ...create(select, tag, values)], select };
  }
  const select = inside(parent, index ?? placeFor(parent, tag));
  return { label, edits: create(select, tag, values), select };
}

/** With a body, a state and a spawn, so that there is something to see at once. */
export function addSpecies(outline: Outline, name: string, roles: string, count: string): Change {
  const [scene] = outline.roots;
  if (scene?.tag !== "scene") throw new Error("only a file of <scene> can hold a new species");
  if (!name) throw new Error("a species needs a name");
  if (outline.named("species", name)) throw new Error(`there is a species "${name}" already`);
  const select = inside(scene, placeFor(scene, "species"));
  const spawn = inside(scene, Math.max(placeFor(scene, "spawn"), placeFor(scene, "species")) + 1);
  const state = inside(inside(select, 1), 0);
  const edits = [
    ...create(select, "species", { name, roles: roles || name }),
    ...create(inside(select, 0), "body", { speed: "5" }),
    ...create(inside(select, 1), "brain"),
    ...create(state, "state", { name: "roam" }),
    ...create(inside(state, 0), "wander"),
    ...create(spawn, "spawn", { species: name, count }),
  ];
  // With no world the edges are open, and wanderers would be out of sight in a minute.
  if (outline.top("world", "species", "include").length === 0) {
    edits.push(...create(inside(scene, 0), "world", { size: "100 100", edges: "wall" }));
    select.path = shifted(select.path, [0], 1);
  }
  return { label: `adding species ${name}`, edits, select };
}

/** A transition, from a state or from the whole of a brain, a species or a routine. */
export const connect = (from: Part, to: string): Change => ({
  ...add(from, "go", { to }),
  label: `the transition to ${to}`,
});

/** A new state beside `from`, with a transition to it. */
export function connectToNew(outline: Outline, from: Part): Change {
  const { definition, parent } = from;
  if (!definition || !parent || from.tag !== "state") throw new Error("start from a state");
  const name = freeName("new", takenStateNames(outline, definition));
  const state = add(parent, "state", { name });
  return { ...state, edits: [...state.edits, ...connect(from, name).edits] };
}

/** A copy after it. The copy's states get new names, and lead to each other as the old do. */
export function duplicate(outline: Outline, part: Part): Change {
  const { parent, definition } = part;
  if (!parent || !definition || part === definition) throw new Error("choose a state or a part");
  const taken = takenStateNames(outline, definition);
  const names = part.all("state").map(({ name }): [string, string] => {
    taken.push(freeName(name, taken));
    return [name, taken.at(-1) ?? name];
  });
  const copy = (original: Part, at: Address): Edit[] => [
    ...create(at, original.tag, Object.fromEntries(withStatesRenamed(original, names))),
    ...original.children.flatMap((child, n) => copy(child, inside(at, n))),
  ];
  const select = inside(parent, part.index + 1);
  return { label: `copying ${title(part)}`, edits: copy(part, select), select };
}

function rename(outline: Outline, part: Part, name: string): Change {
  const { definition, tag } = part;
  const isState = tag === "state" && definition;
  const taken = isState ? takenStateNames(outline, definition) : namesOf(outline, definition, tag);
  if (isState && outcomes.includes(name)) throw new Error(`a state cannot be named "${name}"`);
  // Once two had one name, nothing could tell their references apart again.
  if (taken.includes(name)) throw new Error(`there is a ${tag} "${name}" already`);
  return {
    label: `renaming ${title(part)}`,
    edits: references(outline, part, name).map((one) => set(one.part, one.attribute, one.value)),
  };
}

/** An empty value removes the attribute. What refers to a name follows it. */
export function setAttribute(outline: Outline, part: Part, name: string, value: string): Change {
  const label = `${name} of ${title(part)}`;
  if (value === part.get(name)) return { label, edits: [] };
  const namesItself = name === "name" && !["signal", "params", "vars", "look"].includes(part.tag);
  if (namesItself && value) return rename(outline, part, value);
  if (namesItself && ["state", "species", "routine", "sense"].includes(part.tag)) {
    throw new Error(`a ${part.tag} needs a name`);
  }
  return { label, edits: [set(part, part.spelling(name), value || undefined)] };
}

/** The transitions to the states in `part`, or the spawns of a species. */
function leadingTo(outline: Outline, part: Part) {
  const { definition } = part;
  const inherited = definition ? outline.lineage(definition).slice(0, -1) : [];
  const remaining = inherited.flatMap((one) => one.all("state")).map(({ name }) => name);
  const gone = part.tag === "species" ? [part] : part.all("state");
  return gone
    .filter(({ tag, name }) => tag === "species" || !remaining.includes(name))
    .flatMap((one) =>
      // An heir's own state of that name stays, and so do its transitions to that.
      references(outline, one, `${one.name}_`).filter(({ part: other }) => {
        const namesakes = other.definition?.all("state").filter(({ name }) => name === one.name);
        return !namesakes?.some((state) => !part.contains(state));
      }),
    )
    .filter(({ part: other, attribute }) => {
      const isTransition = namedBy(other.tag, attribute.toLowerCase()).includes("state");
      return !part.contains(other) && (isTransition || other.tag === "spawn");
    });
}

/** It takes with it what would be left leading nowhere. */
export function remove(outline: Outline, part: Part): Change {
  if (!part.parent) throw new Error("the scene itself cannot be deleted");
  const edits: Edit[] = [];
  const removed = new Set([part]);
  for (const { part: other, attribute } of leadingTo(outline, part)) {
    if (other.tag === "go" || other.tag === "spawn") removed.add(other);
    else edits.push(set(other, attribute));
  }
  // The last goes first, so that the paths of the others hold.
  for (const { file, path } of [...removed].sort((a, b) => compare(b, a))) {
    edits.push({ do: "remove", file, path });
  }
  return { label: `deleting ${title(part)}`, edits };
}

/** Puts it before the child of `parent` that is now at `index`, or else after its own kind. */
export function move(part: Part, parent: Part, index = placeFor(parent, part.tag)): Change {
  if (part.contains(parent)) throw new Error(`a ${part.tag} cannot go inside itself`);
  if (
    part.file !== parent.file ||
    (part.tag === "state" && part.definition !== parent.definition)
  ) {
    throw new Error(`${title(part)} belongs to ${part.definition?.name ?? part.file}`);
  }
  const { file, path } = part;
  const to = shifted([...parent.path, index], path, -1);
  const edits: Edit[] = to.join() === path.join() ? [] : [{ do: "move", file, path, to }];
  return { label: `moving ${title(part)}`, edits, select: { file, path: to } };
}

/** The sibling that it would change places with. States have an order of their own. */
export function neighbour(part: Part, direction: 1 | -1): Part | undefined {
  const isState = part.tag === "state";
  const peers = part.parent?.children.filter(({ tag }) => (tag === "state") === isState) ?? [];
  return peers[peers.indexOf(part) + direction];
}

export function reorder(part: Part, direction: 1 | -1): Change {
  const other = neighbour(part, direction);
  if (!other?.parent) return { label: "", edits: [] };
  return move(part, other.parent, other.index + (direction > 0 ? 1 : 0));
}
