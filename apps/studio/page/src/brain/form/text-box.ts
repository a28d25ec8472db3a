import {
  autocompletion,
  closeCompletion,
  type CompletionSource,
  pickedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { standardKeymap } from "@codemirror/commands";
import { EditorView, keymap, placeholder, tooltips } from "@codemirror/view";
import type { Unsent } from "../../server/unsent";
import { button, named } from "../../ui/controls";
import { h } from "../../ui/dom";
import { icon } from "../../ui/icons";

/** What a form has for an attribute. */
export interface Control {
  element: HTMLElement;
  /** It is shown at once, unless something else is being typed. */
  show(value: string): void;
  focus(): void;
  /** What was typed is handed over first. */
  destroy(): void;
}

export interface TextBoxOptions {
  label: string;
  placeholder: string;
  suggest: CompletionSource | null;
  /** Whether a suggestion is the whole value, and so is taken at once. */
  holdsName: boolean;
  set: (value: string) => Promise<boolean>;
}

/** What is typed goes to `set` on Enter, on leaving the box, and before a save or an undo. */
export class TextBox implements Control {
  readonly element: HTMLElement;
  private readonly view: EditorView;
  private shown = "";
  private typing = false;
  private sending = 0;

  constructor(
    private readonly unsent: Unsent,
    private readonly options: TextBoxOptions,
  ) {
    const { label, suggest, holdsName } = options;
    const nonce = document.querySelector<HTMLMetaElement>("meta[name=style-nonce]")?.content ?? "";
    const enter = () => {
      closeCompletion(this.view);
      void this.commit();
      return true;
    };
    this.view = new EditorView({
      extensions: [
        EditorView.cspNonce.of(nonce),
        EditorView.contentAttributes.of({ "aria-label": label, "aria-multiline": "false" }),
        EditorView.lineWrapping,
        options.placeholder ? placeholder(options.placeholder) : [],
        tooltips({ position: "fixed" }),
        // With none selected, Enter takes what was typed and not a suggestion.
        suggest ? autocompletion({ override: [suggest], icons: false, selectOnOpen: false }) : [],
        keymap.of([
          { key: "Enter", run: enter, shift: enter },
          { key: "Escape", run: () => this.stopTyping() },
          ...standardKeymap,
        ]),
        EditorView.updateListener.of(({ transactions }) => {
          if (!transactions.some((one) => one.docChanged && !one.isUserEvent("show"))) return;
          this.typing = true;
          unsent.hold(this.commit);
          const picked = transactions.some((one) => one.annotation(pickedCompletion));
          if (picked && holdsName) void this.commit();
        }),
        EditorView.domEventHandlers({ blur: () => void this.commit() }),
      ],
    });
    this.element = h("div", { class: "text-box" }, this.view.dom, suggest && this.opener());
  }

  show(value: string): void {
    this.shown = value;
    const { doc } = this.view.state;
    if (this.typing || this.sending > 0 || doc.toString() === value) return;
    const changes = { from: 0, to: doc.length, insert: value };
    this.view.dispatch({ changes, selection: { anchor: value.length }, userEvent: "show" });
  }

  focus(): void {
    this.view.focus();
    this.view.dispatch({ selection: { anchor: 0, head: this.view.state.doc.length } });
  }

  destroy(): void {
    void this.commit();
    this.view.destroy();
  }

  private opener(): HTMLElement {
    const open = () => {
      this.view.focus();
      startCompletion(this.view);
    };
    const opener = button(icon("next"), open, "quiet");
    opener.tabIndex = -1;
    opener.addEventListener("mousedown", (event) => event.preventDefault());
    return named(opener, `Suggest for ${this.options.label}`, "Ctrl+Space");
  }

  /** Whether anything was being typed. */
  private stopTyping(): boolean {
    const { typing } = this;
    this.typing = false;
    this.unsent.release(this.commit);
    this.show(this.shown);
    return typing;
  }

  private readonly commit = async (): Promise<boolean> => {
    if (!this.typing) return true;
    ++this.sending;
    const setting = this.options.set(this.view.state.doc.toString().replace(/\n\s*/g, " ").trim());
    this.stopTyping();
    const taken = await setting;
    --this.sending;
    this.show(this.shown);
    return taken;
  };
}
