import { button, labelled } from "../ui/controls";
import { openDialog } from "../ui/dialog";
import { h } from "../ui/dom";
import * as changes from "./model/changes";
import { defaults, type Values } from "./model/defaults";
import type { State } from "./model/machine";
import { outcomes } from "./model/names";
import type { Part } from "./model/outline";
import { additions } from "./model/palette";
import { openPicker, type Option } from "./picker";
import type { Plan, Selection, Store } from "./store";

const placeOf = (state: State) => (state.parent?.parent ? `in ${state.parent.name}` : "");
const outcomeHelp = ["Where it was before.", "It succeeds.", "It fails."];

/** What the buttons, the keys and the pointer can all do. */
export class Actions {
  /** `focusForm` goes to that attribute of the selected part, or to its first. */
  constructor(
    private readonly store: Store,
    readonly focusForm: (attribute?: string) => void,
  ) {}

  add(old: Part, tag: string, given: Values = {}, index?: number): Promise<boolean> {
    const plan: Plan = (parent, outline) => {
      const values = { ...defaults(outline, this.store.schema, parent, tag), ...given };
      return changes.add(parent, tag, values, index);
    };
    return this.store.change(old, plan, () => this.focusForm());
  }

  /** After a state, or at the end of the brain. */
  addState(after?: State): Promise<boolean> | undefined {
    const { machine } = this.store.view.value;
    if (!machine) return undefined;
    const { part } = after ?? machine.root;
    if (after?.parent && part.parent && machine.definition.contains(part)) {
      return this.add(part.parent, "state", {}, part.index + 1);
    }
    return this.add(machine.root.part, "state");
  }

  /** Null stands for a new state. */
  connect(old: Part, to: string | null): Promise<boolean> {
    const plan: Plan = (from, outline) =>
      to === null ? changes.connectToNew(outline, from) : changes.connect(from, to);
    return this.store.change(old, plan, () => this.focusForm(to === null ? "name" : "when"));
  }

  move(old: Part, parent: Part, index?: number): Promise<boolean> {
    const { store } = this;
    return store.change(old, (part) => changes.move(part, store.current(parent), index));
  }

  /** Puts a state before another, or after it. */
  moveBeside(old: Part, other: Part, side: "before" | "after"): Promise<boolean> {
    return this.store.change(old, (part) => {
      const { parent, index } = this.store.current(other);
      return changes.move(part, parent ?? part, side === "before" ? index : index + 1);
    });
  }

  duplicate(old: Part): Promise<boolean> {
    const plan: Plan = (part, outline) => changes.duplicate(outline, part);
    return this.store.change(old, plan, () => this.focusForm());
  }

  reorder(old: Part, direction: 1 | -1): Promise<boolean> {
    return this.store.change(old, (part) => changes.reorder(part, direction));
  }

  set(old: Part, attribute: string, value: string): Promise<boolean> {
    return this.store.change(old, (part, outline) =>
      changes.setAttribute(outline, part, attribute, value),
    );
  }

  remove({ part: old, attribute }: Selection): Promise<boolean> {
    if (attribute) return this.set(old, attribute, "");
    return this.store.change(old, (part, outline) => changes.remove(outline, part));
  }

  openPalette(part: Part): void {
    const options = additions(this.store.schema, part).map(
      ({ group, tag, help, parent }): Option => ({
        group,
        label: tag,
        help,
        pick: () => (tag === "species" ? this.askForSpecies() : this.add(parent, tag)),
      }),
    );
    const [scene] = this.store.outline.roots;
    if (part.tag === "species" && scene) {
      const help = this.store.schema.spawn?.help ?? "";
      const pick = () => this.add(scene, "spawn", { species: this.store.current(part).name });
      options.push({ group: "Parts", label: "spawn", help, pick });
    }
    openPicker(`Add to ${part.name || part.tag}`, options);
  }

  askWhereToGo(from: State): void {
    const option = (group: string, label: string, help: string, to: string | null = label) => ({
      group,
      label,
      help,
      pick: () => this.connect(from.part, to),
    });
    const states = this.store.view.value.machine?.states.slice(1) ?? [];
    openPicker(`Connect ${from.name || "any state"} to`, [
      ...states.map((state) => option("States", state.name, placeOf(state))),
      ...(from.parent ? [option("States", "a new state", "", null)] : []),
      ...outcomes.map((name, n) => option("Outcomes", name, outcomeHelp[n] ?? "")),
    ]);
  }

  askWhereToNest(state: State): void {
    const options = (this.store.view.value.machine?.states ?? [])
      .filter((other) => !state.contains(other) && other !== state.parent)
      .filter(({ part }) => part.definition === state.part.definition)
      .map((other) => ({
        group: "States",
        label: other.name || "the top level",
        help: placeOf(other),
        pick: () => this.move(state.part, other.part),
      }));
    openPicker(`Move ${state.name} into`, options);
  }

  askForSpecies(): void {
    const text = { type: "text", spellcheck: "false" };
    const name = h("input", { ...text, required: true, autofocus: true });
    const roles = h("input", { ...text, placeholder: "its name" });
    const count = h("input", { type: "number", min: 0, value: 10, required: true });
    const form = h(
      "form",
      { class: "new-species" },
      labelled("Name", name),
      labelled("Roles, by which others sense it", roles),
      labelled("How many to spawn", count),
      h(
        "div",
        { class: "actions" },
        button("Cancel", () => dialog.close()),
        h("button", { class: "primary" }, "Add species"),
      ),
    );
    const dialog = openDialog("New species", form);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const { outline } = this.store;
      const [scene] = outline.roots;
      // A notice would be behind the dialog.
      const isTaken = outline.named("species", name.value.trim()) !== null;
      name.setCustomValidity(isTaken ? "There is a species of that name already." : "");
      if (!form.reportValidity() || !scene) return;
      dialog.close();
      void this.store.change(scene, (_, now) =>
        changes.addSpecies(now, name.value.trim(), roles.value.trim(), count.value),
      );
    });
    name.addEventListener("input", () => name.setCustomValidity(""));
  }
}
