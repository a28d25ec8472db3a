import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { Client } from "../server/client";

/** Asks the server, which has the schema and the scene's names. */
export function completer(client: Client, file: () => string) {
  return async (context: CompletionContext): Promise<CompletionResult | null> => {
    if (!context.explicit && !context.matchBefore(/[\w<.-]|=\s*"/)) return null;
    const request = { file: file(), text: context.state.doc.toString(), at: context.pos };
    const answer = await client.command("complete", request).catch(() => null);
    if (!answer) return null;
    const options = answer.options.map(({ label, kind, help }) => ({
      label,
      type: kind,
      info: help || undefined,
    }));
    return { from: answer.from, options, validFor: /^[\w-]*$/ };
  };
}
