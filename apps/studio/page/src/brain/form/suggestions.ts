import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { namedBy, namesOf, outcomes, speciesFor } from "../model/names";
import type { Part } from "../model/outline";
import { inFormula } from "../model/references";
import type { Store } from "../store";

const options = (labels: string[], detail: string) => labels.map((label) => ({ label, detail }));

function routineParams(definition: Part | null): Completion[] {
  const params = definition?.tag === "routine" ? definition.childrenOf("params") : [];
  return options(
    params.flatMap(({ attributes }) => attributes.map(([name]) => name)),
    "param",
  );
}

/** The server has the words of formulas, for the text's editor too. */
async function terms(store: Store, part: Part, attribute: string): Promise<Completion[]> {
  const { outline, live } = store;
  const { definition } = part;
  const species = speciesFor(outline, definition).at(-1)?.name ?? part.get("species");
  const text = `<scene><species name="${species}"><${part.tag} ${attribute}="`;
  const request = { file: part.file, text, at: text.length };
  const answer = await live.client.command("complete", request).catch(() => null);
  const known = (answer?.options ?? []).map(({ label, help }) => ({
    label,
    info: help || undefined,
    // What the designer has named is wanted more often than a function.
    boost: /^(A (param|var|trait)|Of a (sense|memory|spot))/.test(help) ? 1 : 0,
  }));
  if (known.length === 0) return [];
  const isLive = known.some(({ label }) => label === "timer");
  const states = isLive ? namesOf(outline, definition, "state") : [];
  const tests = states.map((name) => ({ label: `state.${inFormula(name)}` }));
  return [...known, ...routineParams(definition), ...tests];
}

function names(store: Store, part: Part, kinds: string[]): Completion[] {
  const { definition } = part;
  return [
    ...kinds.flatMap((kind) => options(namesOf(store.outline, definition, kind), kind)),
    ...(kinds.includes("state") ? options(outcomes, "outcome") : []),
    ...(kinds.includes("spot") ? routineParams(definition) : []),
  ];
}

/** What may be typed in an attribute's field. */
export function suggester(store: Store, part: () => Part, attribute: string) {
  return async (context: CompletionContext): Promise<CompletionResult | null> => {
    const kinds = namedBy(part().tag, attribute);
    const isList = ["roles", "hears"].includes(attribute);
    if (kinds.length > 0 && context.explicit && !isList) {
      const all = names(store, part(), kinds);
      return { from: 0, to: context.state.doc.length, options: all, filter: false };
    }
    const word = kinds.length > 0 ? /[^\s,]+/ : /[A-Za-z_][\w.]*/;
    const typed = context.matchBefore(word);
    if (!typed && !context.explicit) return null;
    return {
      from: typed?.from ?? context.pos,
      options:
        kinds.length > 0 ? names(store, part(), kinds) : await terms(store, part(), attribute),
      validFor: new RegExp(`^${word.source}$`),
    };
  };
}
