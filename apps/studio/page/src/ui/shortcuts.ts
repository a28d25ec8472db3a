import { openDialog } from "./dialog";
import { h } from "./dom";

export interface Shortcut {
  /** Such as "N", "Shift+N", "Ctrl+S" or "Space". */
  keys: string[];
  does: string;
  /** It is given the place of the key in `keys`. Without it, the shortcut is only listed. */
  run?: (key: number) => unknown;
  /** It works only while this has the focus. */
  on?: HTMLElement;
  /** It works only while this is true. */
  when?: () => boolean;
}

export const arrowKeys = ["←", "→", "↑", "↓"];

const names: Record<string, string> = {
  " ": "Space",
  "=": "+",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

/** Whatever else is held. */
export const bareName = (key: string) => names[key] ?? (key.length === 1 ? key.toUpperCase() : key);

export function nameOfKey({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  // A sign such as ? already tells that Shift is down.
  const shifted = shiftKey && (key.length > 1 || /\p{L}/u.test(key));
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${shifted ? "Shift+" : ""}${bareName(key)}`;
}

/** The control that has the focus only because it was clicked. Space does not press that again. */
let clicked: Element | null = null;
let pointerWasLast = false;
addEventListener("pointerdown", () => (pointerWasLast = true), true);
addEventListener("keydown", () => (pointerWasLast = false), true);
addEventListener("focusout", () => (clicked = null), true);
addEventListener("click", () => (clicked = pointerWasLast ? document.activeElement : null), true);

/** Whether the control in focus has its own use for a key. */
function isTaken(key: string, target: EventTarget | null): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog")) return true;
  if (key === "Ctrl+S") return false;
  // A number is a part of the scene, so its undo is the studio's. A text box keeps its own.
  if (key.startsWith("Ctrl+")) return target.matches("[type=text]");
  if (target.closest("[contenteditable], [type=text], [type=number]")) return true;
  if (key === "Space" && target === clicked) return false;
  if (target.matches("select")) return true;
  return key === "Space" && target.matches("button, summary, [type=checkbox]");
}

/** Every key of the page. Their list is made from the same table, so it cannot fall behind. */
export class Shortcuts {
  private readonly groups = new Map<string, Shortcut[]>();
  private when: Shortcut["when"];

  constructor() {
    addEventListener("keydown", (event) => {
      const key = nameOfKey(event);
      if (event.defaultPrevented || event.altKey || isTaken(key, event.target)) return;
      const shortcut = [...this.groups.values()]
        .flat()
        .filter(({ when }) => when?.() ?? true)
        .find(({ keys, run, on }) => run && keys.includes(key) && (!on || on === event.target));
      if (!shortcut) return;
      event.preventDefault();
      void shortcut.run?.(shortcut.keys.indexOf(key));
    });
  }

  add(group: string, ...shortcuts: Shortcut[]): void {
    const added = shortcuts.map((shortcut) => ({ when: this.when, ...shortcut }));
    this.groups.set(group, [...(this.groups.get(group) ?? []), ...added]);
  }

  /** The shortcuts that `build` adds work only while `when` is true. */
  only<T>(when: () => boolean, build: () => T): T {
    this.when = when;
    const built = build();
    this.when = undefined;
    return built;
  }

  list(): void {
    const keysOf = (keys: string[]) =>
      keys.map((key, n) =>
        h("kbd", {}, n > 0 && keys.length > 2 ? key.replace("Shift+", "") : key),
      );
    const sections = [...this.groups].map(([group, shortcuts]) => {
      const rows = shortcuts.map(({ keys, does }) => [
        h("dt", {}, does),
        h("dd", {}, keysOf(keys)),
      ]);
      return h("section", {}, h("h3", {}, group), h("dl", {}, rows));
    });
    openDialog("Keyboard shortcuts", h("div", { class: "shortcuts", tabindex: 0 }, sections));
  }
}
