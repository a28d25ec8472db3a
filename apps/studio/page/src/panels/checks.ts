import type { Check, Numbers } from "../protocol";
import { type Child, h } from "../ui/dom";
import { precise } from "../ui/format";

/** Each is shown so that it can be told from the rest, and from `others`. */
export const chips = (numbers: Numbers, others: number[] = []): Child =>
  Object.entries(numbers).map(([name, value]) => {
    const text = precise(value, [...Object.values(numbers), ...others]);
    return [h("span", { class: "chip" }, name, " ", h("b", {}, text)), " "];
  });

/** What a condition or a score came to, and the values that it read. `all` are those of the step. */
export function outcome({ purpose, formula, terms, value }: Check, all: Check[]): Child {
  const holds = value !== 0;
  const scores = all.filter((check) => check.purpose === "score").map((check) => check.value);
  const verdict =
    purpose === "score"
      ? h("span", { class: "chip" }, "= ", h("b", {}, precise(value, scores)))
      : h("span", { class: `chip verdict ${String(holds)}` }, holds ? "✓ true" : "✕ false");
  const written = (formula.match(/\d*\.?\d+(e[+-]?\d+)?/g) ?? []).flatMap((n) => [
    Number(n),
    -Number(n),
  ]);
  return h("div", { class: "chips" }, chips(terms, written), verdict);
}
