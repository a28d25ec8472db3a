import type { Editor } from "../editor/editor";
import type { FileState } from "../protocol";
import type { Live } from "../server/live";
import { Signal, watchAll } from "../signal";
import { button, iconButton, setAvailable } from "../ui/controls";
import { openDialog } from "../ui/dialog";
import { type Child, fill, h } from "../ui/dom";
import { number } from "../ui/format";
import type { Shortcuts } from "../ui/shortcuts";

/** What the server has to tell, such as where a copy is. Each stays until it is dismissed. */
function showNotices(live: Live): void {
  let topics: string[] = [];
  live.files.watchPart(
    ({ notices }) => notices,
    (notices) => {
      for (const topic of topics) live.notices.withdraw(topic);
      topics = notices.map(({ id, text }) => {
        const dismiss = iconButton("close", "Dismiss", () => live.send("dismiss", { id }));
        live.notices.post(`notice ${id}`, "news", text, dismiss);
        return `notice ${id}`;
      });
    },
  );
}

function tellOfDroppedSteps(live: Live): void {
  const text = new Signal("");
  watchAll([live.frame, live.files], () => {
    const { dropped } = live.status;
    const steps = dropped === 1 ? "step" : `${number(dropped)} steps`;
    const remedy = live.files.value.rewinds ? " Undo brings that future back." : "";
    text.value = dropped > 0 ? `That change dropped the timeline's later ${steps}.${remedy}` : "";
  });
  text.watch((now) => {
    const dismiss = iconButton("close", "Dismiss", () => live.notices.withdraw("dropped"));
    if (now) live.notices.post("dropped", "news", now, dismiss).classList.add("of-world");
    else live.notices.withdraw("dropped");
  });
}

function question({ file, unreadable, disk_lines }: FileState) {
  const lines = disk_lines.replaceAll(/^\s+/gm, "");
  const shown = lines ? `The disk has:\n${lines}` : "The disk no longer has those lines.";
  const choice = "The version that you do not choose is kept as a copy.";
  const text = unreadable
    ? `${file} has changed on disk, and cannot be read: ${unreadable}\nSaving keeps a copy of it.`
    : `${file} has changed on disk, in lines that you changed too. ${choice} ${shown}`;
  return { file, text, readable: !unreadable };
}

/** Saving, undoing and opening. Each first hands over what has been typed. */
export class FileActions {
  constructor(
    private readonly live: Live,
    private readonly editor: Editor,
  ) {
    live.files.watchPart(
      ({ files }) => files.filter(({ conflict }) => conflict).map(question)[0],
      (asked) => this.tellOfConflict(asked),
    );
    live.files.watchPart(
      ({ files }) => files.filter(({ deleted }) => deleted).map(({ file }) => file),
      (files) => this.tellOfDeleted(files),
    );
    showNotices(live);
    tellOfDroppedSteps(live);
  }

  controls(shortcuts: Shortcuts): Child {
    const undo = iconButton("undo", "Undo", () => this.travel("undo"));
    const redo = iconButton("redo", "Redo", () => this.travel("redo"));
    const save = button(null, () => this.save(), "save");
    watchAll([this.live.files, this.live.unsent.any, this.live.unsent.takeBack], () => {
      const now = this.live.files.value;
      const unsaved = this.live.unsent.any.value || now.files.some((file) => file.unsaved);
      const next = this.live.unsent.takeBack.value ? "the last point" : now.undo;
      undo.title = `Undo ${next ?? ""} (Ctrl+Z)`;
      redo.title = `Redo ${now.redo ?? ""} (Ctrl+Y)`;
      setAvailable(undo, next !== null);
      setAvailable(redo, now.redo !== null);
      fill(save, unsaved ? "Save" : "Saved");
      save.className = `save ${unsaved ? "primary" : "quiet"}`;
      save.hidden = now.files.length === 0;
    });
    shortcuts.add(
      "Page",
      { keys: ["Ctrl+S"], does: "Save", run: () => this.save() },
      { keys: ["Ctrl+Z"], does: "Undo", run: () => this.travel("undo") },
      { keys: ["Ctrl+Y", "Ctrl+Shift+Z"], does: "Redo", run: () => this.travel("redo") },
    );
    return [undo, redo, save, h("hr")];
  }

  /** Asks first, if that would lose changes. */
  async open(file: string, opened: () => void): Promise<void> {
    const sent = await this.live.unsent.flush();
    await this.live.fetchFiles();
    const open = async (discard: boolean) => {
      if (!(await this.live.send("open", { file, discard }))) return;
      this.editor.forget();
      opened();
    };
    if (sent && !this.live.files.value.files.some(({ unsaved }) => unsaved)) return open(false);
    const answer = (label: string, kind: string, then: () => Promise<void>) =>
      button(
        label,
        () => {
          dialog.close();
          return then();
        },
        kind,
      );
    const dialog = openDialog(
      "Unsaved changes",
      h("p", {}, `${this.live.scene.value.title} has changes that are not saved.`),
      h(
        "div",
        { class: "actions" },
        answer("Discard them", "plain", () => open(true)),
        answer("Save them", "primary", async () => {
          if (await this.save()) await open(false);
        }),
      ),
    );
  }

  private async save(overwrite?: string): Promise<boolean> {
    const { live } = this;
    if (!(await live.unsent.flush())) return false;
    return (await live.send("save", { overwrite })) !== null;
  }

  private async travel(direction: "undo" | "redo"): Promise<void> {
    const { live } = this;
    const takeBack = live.unsent.takeBack.value;
    if (takeBack && direction === "undo") {
      takeBack();
      return;
    }
    const answer = (await live.unsent.flush()) && (await live.send(direction, {}));
    if (!answer || !answer.label) return;
    live.notices.say("news", `${direction === "undo" ? "Undone" : "Redone"}: ${answer.label}`);
  }

  private tellOfConflict(asked: ReturnType<typeof question> | undefined): void {
    const { live } = this;
    if (!asked) {
      live.notices.withdraw("conflict");
      return;
    }
    const { file, text, readable } = asked;
    const revert = async () => {
      if (await live.unsent.flush()) await live.send("revert", { file });
    };
    live.notices.post(
      "conflict",
      "problem",
      text,
      readable && button("Take the disk's", revert),
      button("Save mine over it", () => this.save(file)),
    );
  }

  private tellOfDeleted(files: string[]): void {
    const { notices } = this.live;
    if (files.length === 0) notices.withdraw("deleted");
    else {
      const text = `Deleted or emptied on disk: ${files.join(", ")}. Save writes the text again.`;
      notices.post("deleted", "problem", text);
    }
  }
}
