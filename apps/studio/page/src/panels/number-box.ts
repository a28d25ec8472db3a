import type { Live } from "../server/live";
import { h, styled } from "../ui/dom";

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

  // A box that is too narrow would show a part of the number as if it were the whole.
  function fit() {
    const { value } = element;
    styled(element, { "--letters": String(value.length - (value.includes(".") ? 0.5 : 0)) });
  }
  function display() {
    if (element.value !== String(shown)) element.value = String(shown);
    fit();
  }
  function stopTyping() {
    typing = false;
    display();
    live.unsent.release(commit);
  }
  async function commit(): Promise<boolean> {
    if (!typing) return true;
    const value = element.valueAsNumber;
    const taken = Number.isFinite(value) && set(value);
    stopTyping();
    if (taken === false) live.refuse(`${label} needs a number.`);
    return taken;
  }

  element.addEventListener("input", () => {
    typing = true;
    fit();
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
      if (!typing) display();
    },
  };
}
