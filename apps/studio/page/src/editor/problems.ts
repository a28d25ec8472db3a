import type { Diagnostic, Files } from "../protocol";
import type { Live } from "../server/live";
import { button } from "../ui/controls";
import { type Child, h } from "../ui/dom";

function summary({ files, diagnostics, started, needs_restart }: Files): string {
  if (files.length === 0) return "This game gave the studio no file to edit.";
  if (!started) return "The world starts as soon as the text is a scene with no errors.";
  if (diagnostics.some(({ severity }) => severity === "error"))
    return "The world goes on by the last text that had no errors.";
  return needs_restart
    ? "No errors. A new seed, or other spawns for the living, will show after a restart."
    : "No errors. What you type acts at once; Ctrl+Space suggests.";
}

/** What is under the text of `file`: its problems and those of the other files, and their remedies. */
export function problemList(
  live: Live,
  file: string,
  goTo: (problem: Diagnostic) => unknown,
): Child {
  const files = live.files.value;
  const row = (problem: Diagnostic) => {
    const place = `${problem.file === file ? "line " : `${problem.file ?? "scene"}:`}${problem.line}`;
    const words = [h("b", {}, `${problem.severity}, ${place}`), " ", problem.message];
    return button(words, () => goTo(problem), `quiet ${problem.severity}`);
  };
  const create = (missing: string) =>
    button(`Create ${missing}`, () => live.send("create", { file: missing }), "plain remedy");
  return [
    files.diagnostics.map(row),
    files.missing.map(create),
    h("p", { class: "hint" }, summary(files)),
  ];
}
