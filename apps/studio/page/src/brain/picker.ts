import { Signal } from "../signal";
import { choice } from "../ui/controls";
import { openDialog } from "../ui/dialog";
import { fill, h } from "../ui/dom";
import { plainHelp } from "./model/summary";

export interface Option {
  group: string;
  label: string;
  help: string;
  pick: () => unknown;
}

/** Those named so come first, then those whose names hold the words, and then their help. */
function matching(options: Option[], query: string): Option[] {
  const words = query.trim().toLowerCase();
  if (!words) return options;
  const rank = ({ label, help }: Option) => {
    const name = label.toLowerCase();
    const tests = [name === words, name.startsWith(words), name.includes(words)];
    return [...tests, help.toLowerCase().includes(words)].indexOf(true);
  };
  return options.filter((option) => rank(option) >= 0).sort((a, b) => rank(a) - rank(b));
}

/** A list to choose from, with the mouse or by typing a part of a name. */
export function openPicker(title: string, options: Option[]): void {
  const search = h("input", {
    type: "text",
    role: "combobox",
    placeholder: "Search",
    "aria-label": "Search",
    "aria-controls": "picker-options",
    "aria-expanded": "true",
    spellcheck: "false",
    autofocus: true,
  });
  const list = h("div", { id: "picker-options", role: "listbox", "aria-label": title });
  const nothing = h("p", { class: "hint", role: "status" });
  const groups = [...new Set(options.map(({ group }) => group))];
  const only = new Signal("");
  const filters = ["", ...groups].map((group) => choice(group || "All", only, group));
  let rows: HTMLElement[] = [];
  let active = 0;

  function activate(n: number) {
    active = Math.max(0, Math.min(n, rows.length - 1));
    rows.forEach((row, at) => (row.ariaSelected = String(at === active)));
    search.setAttribute("aria-activedescendant", rows[active]?.id ?? "");
    rows[active]?.scrollIntoView({ block: "nearest" });
  }

  function row({ label, help, pick }: Option, n: number) {
    const attributes = { role: "option", id: `picker-option-${n}`, "aria-label": label };
    const element = h(
      "div",
      attributes,
      h("b", {}, label),
      h("span", { class: "muted" }, plainHelp(help)),
    );
    element.addEventListener("click", () => {
      dialog.close();
      void pick();
    });
    return element;
  }

  function refill() {
    const among = options.filter(({ group }) => !only.value || group === only.value);
    const found = matching(among, search.value);
    const groupOf = (option?: Option) => (search.value.trim() ? "Found" : option?.group);
    rows = found.map(row);
    const sections = [...new Set(found.map(groupOf))].map((name = "") =>
      h(
        "div",
        { role: "group", "aria-label": name },
        h("div", { class: "heading", "aria-hidden": "true" }, name),
        rows.filter((_, n) => groupOf(found[n]) === name),
      ),
    );
    fill(list, sections);
    fill(nothing, found.length === 0 && "Nothing matches.");
    rows = [...list.querySelectorAll<HTMLElement>("[role=option]")];
    activate(0);
  }

  search.addEventListener("input", refill);
  search.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
    if (step) activate(active + step);
    else if (event.key === "Enter") rows[active]?.click();
    else return;
    event.preventDefault();
  });
  const dialog = openDialog(
    title,
    search,
    groups.length > 2 && h("div", { class: "filters" }, filters),
    list,
    nothing,
  );
  dialog.classList.add("picker");
  only.watch(() => {
    refill();
    search.focus();
  });
}
