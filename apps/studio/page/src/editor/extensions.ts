import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  moveCompletionSelection,
} from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { xml } from "@codemirror/lang-xml";
import { HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import {
  type Command,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

const highlights = HighlightStyle.define([
  { tag: tags.tagName, color: "var(--tag)" },
  { tag: tags.attributeName, color: "var(--accent)" },
  { tag: [tags.attributeValue, tags.string], color: "var(--text)" },
  { tag: [tags.comment, tags.angleBracket, tags.definitionOperator], color: "var(--muted)" },
]);

const appearance = EditorView.theme({
  "&": { height: "100%", fontSize: "12px" },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-2px" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--panel)", color: "var(--muted)", border: "none" },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--ink) 5%, transparent)" },
  ".cm-tooltip": {
    background: "var(--panel)",
    border: "1px solid var(--control)",
    borderRadius: "6px",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--accent)",
    color: "var(--on-accent)",
  },
  ".cm-tooltip.cm-completionInfo": { maxWidth: "260px" },
});

/** None is chosen until an arrow is pressed, so that Enter only ends a line. Tab takes the first. */
const acceptSuggestion: Command = (view) =>
  acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));

/** There is no history here: the server keeps one for the text, the sliders and the tools. */
export function extensions(complete: CompletionSource): Extension {
  const nonce = document.querySelector<HTMLMetaElement>("meta[name=style-nonce]")?.content ?? "";
  return [
    EditorView.cspNonce.of(nonce),
    EditorView.contentAttributes.of({ "aria-label": "Scene text", tabindex: "0" }),
    EditorView.lineWrapping,
    lineNumbers(),
    lintGutter(),
    highlightActiveLine(),
    indentOnInput(),
    xml({ autoCloseTags: false }), // those who type their own would get two
    syntaxHighlighting(highlights),
    autocompletion({
      override: [complete],
      icons: false,
      selectOnOpen: false,
      interactionDelay: 0,
    }),
    keymap.of([{ key: "Tab", run: acceptSuggestion }, indentWithTab, ...defaultKeymap]),
    appearance,
  ];
}
