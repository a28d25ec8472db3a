import { syntaxTree } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, type EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Diagnostic } from "../protocol";
import { type Live, newGesture } from "../server/live";
import { dropdown, named, setOptions } from "../ui/controls";
import { fill, h } from "../ui/dom";
import { completer } from "./completion";
import { extensions } from "./extensions";
import { problemList } from "./problems";

const sendAfterMs = 300;
/** Typing after a pause this long is undone by itself. */
const gestureMs = 1500;
const fromServer = Annotation.define<true>();

/** The one change that turns a text into another, so that the cursor and the scroll stay. */
function difference(old: string, next: string) {
  const shorter = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === next[head]) ++head;
  while (tail < shorter - head && old.at(-1 - tail) === next.at(-1 - tail)) ++tail;
  return { from: head, to: old.length - tail, insert: next.slice(head, next.length - tail) };
}

/** Whether the cursor is between a tag's brackets, where a value may be half typed. */
function isInATag(state: EditorState): boolean {
  const node = syntaxTree(state).resolveInner(state.selection.main.head, 0).cursor();
  do if (node.name === "OpenTag" || node.name === "SelfClosingTag") return true;
  while (node.parent());
  return false;
}

/** The scene's text. What is typed goes to the server, and what changes there comes back. */
export class Editor {
  readonly element: HTMLElement;
  private readonly view: EditorView;
  private readonly picker = named(
    dropdown([], (file) => this.show(file)),
    "File",
  );
  private readonly problems = h("div", { class: "problems", role: "status" });
  private file = "";
  /** The text that the server last gave or took. */
  private base = "";
  /** Whether the editor holds text that the server has not been sent. */
  private typed = false;
  private typedAt = -Infinity;
  private gesture = newGesture();
  private timer = 0;
  private sending = Promise.resolve(true);
  private inFlight = 0;
  /** Files older than this are from before the last edit. */
  private version = 0;
  /** Whether the world may be waiting to hear that the last text is finished. */
  private heldBack = false;

  constructor(private readonly live: Live) {
    this.view = new EditorView({
      extensions: [
        extensions(completer(live.client, () => this.file)),
        EditorView.updateListener.of(({ transactions }) => {
          if (transactions.some((one) => one.docChanged && !one.annotation(fromServer)))
            this.noteTyping();
          else if (this.heldBack && !isInATag(this.view.state)) void this.flush();
        }),
        EditorView.domEventHandlers({ blur: () => void this.flush() }),
      ],
    });
    this.element = h("div", { class: "editor" }, this.picker, this.view.dom, this.problems);
    live.files.watch(() => this.refresh());
  }

  focus(): void {
    this.view.focus();
  }

  /** Takes the focus, with the cursor at the first error if there is one. */
  async goToError(): Promise<void> {
    const error = this.live.files.value.diagnostics.find(({ severity }) => severity === "error");
    if (error) await this.goTo(error);
    else this.focus();
  }

  /** Resolves once all that was typed is sent, to whether the server took it. */
  private readonly flush = (): Promise<boolean> => this.send(false);

  private async send(unfinished: boolean): Promise<boolean> {
    clearTimeout(this.timer);
    if (this.typed || (!unfinished && this.heldBack)) {
      const text = this.view.state.doc.toString();
      const edit = { file: this.file, text, gesture: this.gesture, unfinished };
      this.typed = false;
      this.heldBack = unfinished;
      ++this.inFlight;
      this.sending = this.sending.then(async () => {
        const answer = await this.live.send("edit", { ...edit, base: this.base });
        --this.inFlight;
        if (answer) [this.version, this.base] = [answer.version, text];
        else this.typed = true;
        if (this.inFlight === 0) this.heldBack = answer?.held_back ?? false;
        if (!this.typed && !this.heldBack && this.inFlight === 0)
          this.live.unsent.release(this.flush);
        this.refresh();
        return answer !== null;
      });
    }
    return this.sending;
  }

  /** Gives up what was typed and could not be sent. */
  forget(): void {
    this.typed = this.heldBack = false;
    this.live.unsent.release(this.flush);
    this.refresh();
  }

  private get behind(): boolean {
    return this.typed || this.inFlight > 0 || this.live.files.value.version < this.version;
  }

  private noteTyping(): void {
    if (performance.now() - this.typedAt > gestureMs) this.gesture = newGesture();
    this.typedAt = performance.now();
    this.typed = true;
    this.live.unsent.hold(this.flush);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.send(isInATag(this.view.state)), sendAfterMs);
  }

  private async show(file: string): Promise<void> {
    await this.flush();
    // Text that is not yet on the server must never be taken for another file's.
    if (file !== this.file && !this.typed && this.inFlight === 0) {
      this.file = file;
      this.version = 0;
    }
    this.picker.value = this.file;
    this.refresh();
  }

  private refresh(): void {
    if (this.behind) return;
    const { files, diagnostics } = this.live.files.value;
    const { file = "", text = "" } = files.find((one) => one.file === this.file) ?? files[0] ?? {};
    this.file = file;
    this.base = text;
    setOptions(
      this.picker,
      files.map((one) => [one.file, one.file]),
    );
    this.picker.value = file;
    this.picker.hidden = files.length < 2;
    this.element.classList.toggle("empty", files.length === 0);

    const { view } = this;
    const changes = difference(view.state.doc.toString(), text);
    if (changes.insert || changes.to > changes.from) {
      view.dispatch({ changes, annotations: fromServer.of(true) });
      this.typedAt = -Infinity;
    }
    const within = (offset: number) => Math.min(offset, view.state.doc.length);
    const marks = diagnostics
      .filter((one) => one.file === file)
      .map(({ from, to, severity, message }) => ({
        from: within(from),
        to: within(to),
        severity,
        message,
      }));
    view.dispatch(setDiagnostics(view.state, marks));
    fill(
      this.problems,
      problemList(this.live, file, (problem) => this.goTo(problem)),
    );
  }

  private async goTo({ file, from }: Diagnostic): Promise<void> {
    await this.show(file ?? this.file);
    const anchor = Math.min(from, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.focus();
  }
}
