// What refers to an element, and so has to follow when that is renamed or deleted.
import { namedBy, namesOf } from "./names";
import type { Outline, Part } from "./outline";

export interface Reference {
  part: Part;
  attribute: string;
  /** The attribute's value with the new name. */
  value: string;
}

/** Gives an attribute's new value, or the old one. */
type Rewrite = (part: Part, attribute: string, value: string) => string;

const words = /[\p{L}_][\p{L}\d_.]*/gu;
/** A formula cannot hold a hyphen in a name, so it has an underscore for it. */
export const inFormula = (name: string) => name.replaceAll("-", "_");

/** "hunt" is also the stem of "hunt.stalk". */
const restem = (text: string, old: string, name: string) =>
  text === old || text.startsWith(`${old}.`) ? name + text.slice(old.length) : text;

function rewritten(scopes: Part[], rewrite: Rewrite): Reference[] {
  return scopes
    .flatMap((scope) => scope.all())
    .filter(({ tag }) => tag !== "look")
    .flatMap((part) =>
      part.attributes.flatMap(([attribute, old]) => {
        const value = rewrite(part, attribute.toLowerCase(), old);
        return value === old ? [] : [{ part, attribute, value }];
      }),
    );
}

/** A param that a state gives its routine may be the name of anything. */
const isArgument = (part: Part) => part.tag === "params" && part.parent?.tag === "state";

const namesState = ({ tag }: Part, attribute: string) =>
  namedBy(tag, attribute).includes("state") || (tag === "state" && attribute === "name");

/** A part's attributes, once some states of its own brain have other names. */
export function withStatesRenamed(part: Part, names: [old: string, name: string][]) {
  const inWord = (word: string, old: string, name: string) =>
    restem(word, `state.${inFormula(old)}`, `state.${inFormula(name)}`);
  const renamed = (text: string, rename: typeof restem) =>
    names.reduce((now, [old, name]) => rename(now, old, name), text);
  return part.attributes.map(([attribute, value]): [string, string] => [
    attribute,
    namesState(part, attribute.toLowerCase())
      ? renamed(value, restem)
      : value.replace(words, (word) => renamed(word, inWord)),
  ]);
}

function toState(outline: Outline, definition: Part, old: string, name: string): Reference[] {
  const family = outline.withHeirs(definition);
  const means = (kind: string) => namesOf(outline, definition, kind).includes(old);
  const isOnlyState = !["sense", "memory", "spot", "vars", "signal"].some(means);
  const isUnique = outline
    .all("state")
    .every((state) => state.name !== old || family.some((one) => one.contains(state)));
  const [was, now] = [`state.${inFormula(old)}`, `state.${inFormula(name)}`];

  return rewritten(outline.roots, (part, attribute, value) => {
    const inFamily = family.some((one) => one.contains(part));
    const isName = namesState(part, attribute) || (isArgument(part) && isOnlyState);
    if (inFamily && isName && restem(value, old, name) !== value) return restem(value, old, name);
    return value.replace(words, (word) => {
      // Others read it through a sense, as in prey.state.flee.
      const start = word.indexOf(".state.") + 1;
      const isMeant = start === 0 ? inFamily : isUnique;
      return isMeant ? word.slice(0, start) + restem(word.slice(start), was, now) : word;
    });
  });
}

function toTarget(outline: Outline, target: Part, species: Part, name: string): Reference[] {
  const old = target.name;
  return rewritten(outline.withHeirs(species), (part, attribute, value) => {
    const kinds = namedBy(part.tag, attribute);
    const isName = kinds.includes(target.tag) || (part.tag === target.tag && attribute === "name");
    if (value === old) return isName || isArgument(part) ? name : value;
    if (kinds.length > 0 || ["name", "animation", "task", "file"].includes(attribute)) return value;
    return value.replace(words, (word) => restem(word, old, name));
  });
}

/** Every attribute that changes if a part gets that name, its own too. */
export function references(outline: Outline, part: Part, name: string): Reference[] {
  const { definition, tag, name: old } = part;
  const own = { part, attribute: part.spelling("name"), value: name };
  const isRepeated = (definition === part ? part.parent : definition)
    ?.all(tag)
    .some((other) => other !== part && other.name === old);
  if (!old || isRepeated) return [own];
  if (definition && tag === "state") {
    // A routine's states are known outside it by the name of the state that uses it.
    const outside = outline
      .all("state")
      .filter((user) => definition.tag === "routine" && user.get("use") === definition.name)
      .flatMap(({ definition: home, name: user }) =>
        home ? toState(outline, home, `${user}.${old}`, `${user}.${name}`) : [],
      );
    return [...toState(outline, definition, old, name), ...outside];
  }
  if (definition && ["sense", "memory", "spot"].includes(tag)) {
    return toTarget(outline, part, definition, name);
  }
  if (!["species", "routine", "path", "region"].includes(tag)) return [own];
  const others = rewritten(outline.roots, (other, attribute, value) =>
    value === old && namedBy(other.tag, attribute).includes(tag) ? name : value,
  );
  return [own, ...others];
}
