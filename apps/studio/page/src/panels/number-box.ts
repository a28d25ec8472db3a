import type { Live } from "../server/live";
import { h } from "../ui/dom";

export interface NumberBox {
  element: HTMLInputElement;
  /** It is shown at once, unless a number is being typed. */
  show(value: number): void;
}

/** What is typed goes to `set` on Enter, on leaving the box, and before a save or an undo. */
export function numberBox(
  live: Live,
  label: string,
  set: (value: number) => Promise<boolean>,
): NumberBox {
  const element = h("input", { type: "number", step: "any", "aria-label": `${label}, exactly` });
  let shown = 0;
  let typing = false;

  function stopTyping() {
    typing = false;
    element.value = String(shown);
    live.unsent.release(commit);
  }
  async function commit(): Promise<boolean> {
    if (!typing) return true;
    const value = element.valueAsNumber;
    const taken = Number.isFinite(value) && set(value);
    stopTyping();
    if (taken === false) live.notices.say("problem", `Not done: ${label} needs a number.`);
    return taken;
  }

  element.addEventListener("input", () => {
    typing = true;
    live.unsent.hold(commit);
  });
  for (const end of ["change", "blur"]) element.addEventListener(end, () => void commit());
  element.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") void commit();
    if (key === "Escape") stopTyping();
  });
  return {
    element,
    show(value) {
      shown = value;
      if (!typing && element.value !== String(value)) element.value = String(value);
    },
  };
}
