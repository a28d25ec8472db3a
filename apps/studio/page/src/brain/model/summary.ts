// Elements in a few words.
import type { Part } from "./outline";

const phrase = (before: string, value: string, after = "") => value && before + value + after;
const joined = (phrases: string[], between: string) => phrases.filter(Boolean).join(between);

/** Those whose value says enough without their name. */
const evident = ["name", "target", "signal", "var", "species", "path", "grid", "memory"];

/** What is told after its tag. */
export function detailsOf(part: Part): string {
  const hasOwnNames = ["params", "vars", "look"].includes(part.tag);
  const attributes = part.attributes.map(([name, value]) =>
    !hasOwnNames && evident.includes(name) ? value : `${name} ${value}`,
  );
  const holdsActions = !["species", "routine", "state", "brain", "world"].includes(part.tag);
  return joined(
    [attributes.join(hasOwnNames ? ", " : " "), holdsActions ? heldBy(part) : ""],
    ": ",
  );
}

export const heldBy = (part: Part): string =>
  part.children.map((child) => `${child.tag} ${detailsOf(child)}`.trim()).join(", ");

/** The worst severity among their problems, or else empty. */
export function faultIn(parts: Part[]): string {
  const severities = parts.flatMap(({ problems }) => problems.map(({ severity }) => severity));
  return severities.includes("error") ? "error" : (severities[0] ?? "");
}

export function conditionOf(go: Part): string {
  const signal = go.parent?.tag === "on" ? go.parent.get("signal") : "";
  const cooldown = phrase("at most every ", go.get("cooldown"), " s");
  return joined([phrase("on ", signal), go.get("when"), cooldown], ", ") || "at once";
}

/** What makes a state succeed, for `next`, or fail. Empty if it says nothing of that itself. */
export function endingOf(state: Part, attribute: "next" | "otherwise"): string {
  const [condition, time] =
    attribute === "next"
      ? [state.get("until"), state.get("duration")]
      : [phrase("unless ", state.get("while")), state.get("timeout")];
  return joined([condition, phrase("after ", time, " s")], ", or ");
}

/** The schema's help is written for Markdown. */
export const plainHelp = (help = "") => help.replaceAll(/`([^`]*)`/g, "“$1”");
