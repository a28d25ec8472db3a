import { dropdown, named, type Options, setOptions } from "../../ui/controls";
import { fill, h } from "../../ui/dom";
import type { Actions } from "../actions";
import { namedBy } from "../model/names";
import type { Part } from "../model/outline";
import type { AttributeType, Problem } from "../protocol";
import type { Store } from "../store";
import { suggester } from "./suggestions";
import { type Control, TextBox } from "./text-box";

export const problemLines = (problems: Problem[]) =>
  problems.map(({ severity, message }) => h("p", { class: `fault ${severity}` }, message));

/** Its first option leaves the attribute out. */
function choiceBox(type: AttributeType, set: (value: string) => unknown): Control {
  const element = named(dropdown([], set), type.name);
  return {
    element,
    show(value) {
      const choices = [...new Set([...type.choices, value])].filter(Boolean);
      const options: Options = choices.map((choice) => [choice, choice]);
      if (element.length !== options.length + 1) {
        setOptions(element, [["", `(${type.default})`], ...options]);
      }
      element.value = value;
      element.classList.toggle("muted", value === "");
    },
    focus: () => element.focus(),
    destroy: () => undefined,
  };
}

/** One attribute of one part: its name, its control, and what is wrong with it. */
export class Field {
  readonly element: HTMLElement;
  readonly control: Control;
  private readonly problems = h("div", { class: "faults", role: "status" });

  constructor(
    store: Store,
    actions: Actions,
    public part: Part,
    readonly type: AttributeType,
  ) {
    const { name, help } = type;
    const set = (value: string) => actions.set(this.part, name, value);
    const holdsName = namedBy(part.tag, name).length > 0;
    const isText = ["name", "animation", "task", "file"].includes(name) || part.tag === "look";
    this.control =
      type.choices.length > 0
        ? choiceBox(type, set)
        : new TextBox(store.live.unsent, {
            label: name,
            placeholder: type.required ? "required" : type.default,
            suggest: isText && !holdsName ? null : suggester(store, () => this.part, name),
            holdsName,
            set,
          });
    const label = h("span", { class: "name", title: help }, name);
    label.addEventListener("click", () => this.control.focus());
    this.element = h("div", { class: "field" }, label, this.control.element, this.problems);
    this.update(part);
  }

  update(part: Part): void {
    this.part = part;
    const written = part.spelling(this.type.name);
    this.control.show(part.get(written));
    const problems = part.problems.filter(({ attribute }) => attribute === written);
    fill(this.problems, problemLines(problems));
  }
}
