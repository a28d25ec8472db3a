import { button, iconButton, named, setAvailable } from "../../ui/controls";
import { type Child, fill, h, setText } from "../../ui/dom";
import { icon } from "../../ui/icons";
import type { Actions } from "../actions";
import { neighbour } from "../model/changes";
import type { Part } from "../model/outline";
import { detailsOf, faultIn, plainHelp } from "../model/summary";
import type { Store, View } from "../store";
import { Attributes } from "./attributes";
import { type Field, problemLines } from "./field";

/** Each of these has a form to itself. The others are cards in the form of what holds them. */
const owners = ["state", "routine", "species"];

const ancestry = (part: Part): Part[] => [...(part.parent ? ancestry(part.parent) : []), part];

/** The attributes and the parts of the selected state, species or routine. */
export class Form {
  readonly element = h("section", { class: "brain-form", "aria-label": "Attributes" });
  private readonly body = h("div", { class: "body", tabindex: -1 });
  private readonly help = h("p", { class: "hint help" });
  private lists: Attributes[] = [];
  /** Each brings a piece of the form up to date. It is false if that takes a new form. */
  private updates: (() => unknown)[] = [];
  private shape = "";

  constructor(
    private readonly store: Store,
    private readonly actions: Actions,
  ) {
    this.element.append(this.body, this.help);
    this.body.addEventListener("focusin", ({ target }) => {
      const type = this.fields.find(({ element }) => element.contains(target as Node))?.type;
      if (type) setText(this.help, plainHelp(type.help));
    });
    store.view.watch((view) => this.show(view));
  }

  private get fields(): Field[] {
    return this.lists.flatMap(({ fields }) => fields);
  }

  /** Goes to an attribute of the selected part, or else to the first that it needs or has. */
  focus(attribute?: string): void {
    const selected = this.store.view.value.selection?.part;
    const own = this.fields.filter(({ part }) => part === selected);
    const field =
      own.find(({ type }) => type.name === attribute) ??
      own.find(({ type, part }) => type.required && !part.get(type.name)) ??
      own[0];
    if (field) field.control.focus();
    else this.body.querySelector<HTMLElement>(".part.selected :is(input, .add)")?.focus();
  }

  /** A new form would take the focus and the click that is under way, so it is updated if it can be. */
  private show({ selection, outline }: View): void {
    this.body.hidden = !selection;
    if (!selection) return;
    const { part } = selection;
    const owner = this.ownerOf(part);
    const parts = owner.parent ? [...ancestry(owner), ...owner.all()] : owner.all();
    const shape = JSON.stringify([
      [part.id, selection.attribute, this.store.view.value.machine?.definition.id],
      [...parts, ...outline.top("spawn")].map(({ id, tag }) => id + tag),
    ]);
    if (shape === this.shape && this.updates.every((update) => update() !== false)) return;
    this.shape = shape;
    this.build(owner, part);
  }

  /** A spawn is shown with its species. */
  private ownerOf(part: Part): Part {
    const species = this.store.outline.named(
      "species",
      part.closest("spawn")?.get("species") ?? "",
    );
    const isOnGraph = species && species === this.store.view.value.machine?.definition;
    return (isOnGraph ? species : part.closest(...owners)) ?? ancestry(part)[0] ?? part;
  }

  private build(owner: Part, selected: Part): void {
    const focused = this.body.contains(document.activeElement) ? document.activeElement : null;
    const attribute = this.fields.find(({ element }) => element.contains(focused))?.type.name;
    const label = focused?.ariaLabel;
    const old = this.fields;
    [this.lists, this.updates] = [[], []];
    for (const { control } of old) control.destroy();

    setText(this.help, plainHelp(this.store.schema[selected.tag]?.help));
    fill(this.body, this.trail(owner), this.heading(owner), this.content(owner, selected));
    this.body.querySelector(".part.selected")?.scrollIntoView({ block: "nearest" });
    if (!focused) return;
    const buttons = [
      ...this.body.querySelectorAll<HTMLElement>(".selected > .spread button, .title button"),
    ];
    const again = buttons.findLast((one) => one.matches(".upright") && one.ariaLabel === label);
    if (attribute) this.focus(attribute);
    else (again ?? buttons.find((one) => one.ariaExpanded) ?? this.body).focus();
  }

  /** Calls `update` now, and with what stands in the part's place after each change. */
  private follow(part: Part, update: (part: Part) => unknown): void {
    update(part);
    this.updates.push(() => update(this.store.outline.at(part) ?? part));
  }

  /** A button that acts on the part as it is when it is pressed. */
  private press(part: Part, act: (part: Part) => unknown) {
    return () => act(this.store.outline.at(part) ?? part);
  }

  private trail(owner: Part): Child {
    const steps = ancestry(owner).filter((part) => part !== owner && part.tag !== "brain");
    const links = steps.map((part) => {
      const select = this.press(part, (now) => this.store.select(now));
      const link = button(null, select, "quiet");
      this.follow(part, ({ name, tag }) => setText(link, name || tag));
      return [link, icon("next")];
    });
    return links.length > 0 && h("nav", { class: "trail", "aria-label": "Inside" }, links);
  }

  private heading(owner: Part): Child {
    const title = h("h2", { class: "name" });
    this.follow(owner, ({ tag, name }) =>
      fill(title, h("span", { class: "muted" }, tag), " ", name),
    );
    const home = owner.definition;
    const isInherited = home && home !== this.store.view.value.machine?.definition;
    return [
      h("div", { class: "spread title" }, title, owner.parent && this.tools(owner)),
      isInherited && h("p", { class: "hint" }, `Inherited from ${home.name}, which changes too.`),
    ];
  }

  private tools(part: Part): Child {
    const shift = (direction: 1 | -1) => {
      const [name, label] =
        direction < 0 ? (["previous", "earlier"] as const) : (["next", "later"] as const);
      const reorder = this.press(part, (now) => this.actions.reorder(now, direction));
      const control = iconButton(name, `Move ${part.tag} ${label}`, reorder);
      control.classList.add("upright");
      setAvailable(control, neighbour(part, direction) !== undefined);
      return control;
    };
    const remove = iconButton("delete", `Delete ${part.tag}`, () => undefined);
    // The second of a double click would meet the button of what is selected next.
    remove.addEventListener("click", ({ detail }) => {
      if (detail < 2) this.press(part, (now) => this.actions.remove({ part: now }))();
    });
    return h("div", { class: "actions" }, part.path.length > 1 && [shift(-1), shift(1)], remove);
  }

  private content(part: Part, selected: Part): Child {
    const notes = h("div", { class: "notes", role: "status" });
    this.follow(part, ({ comment, problems }) =>
      fill(
        notes,
        comment && h("p", { class: "comment" }, comment),
        problemLines(problems.filter(({ attribute }) => attribute === null)),
      ),
    );
    const type = this.store.schema[part.tag];
    if (!type) return notes;
    const attributes = new Attributes(this.store, this.actions, part);
    this.lists.push(attributes);
    this.follow(part, (now) => attributes.update(now));
    const spawns = this.store.outline.top("spawn").filter((spawn) => this.ownerOf(spawn) === part);
    const parts = new Set([...part.children.filter(({ tag }) => tag !== "state"), ...spawns]);
    const palette = this.press(part, (now) => this.actions.openPalette(now));
    const add = named(button([icon("spawn"), "Add"], palette, "quiet add"), `Add to ${part.tag}`);
    return [
      notes,
      attributes.content,
      type.own_names && this.newName(part),
      part.tag === "spawn" && h("p", { class: "hint" }, "Restart to see a change of spawns."),
      this.routineLink(part),
      [...parts].map((child) => this.card(child, selected)),
      type.children.length > 0 && add,
    ];
  }

  /** For the params, vars and looks, whose names the designer chooses. */
  private newName(part: Part): Child {
    const name = named(h("input", { type: "text", placeholder: "new name" }), "New name");
    const form = h("form", { class: "field" }, name, h("button", { class: "plain" }, "Add name"));
    const add = this.press(part, async (now) => {
      const typed = name.value.trim();
      if (!typed) return;
      if (await this.actions.set(now, typed, now.get(typed) || "0")) this.focus(typed);
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      add();
    });
    return form;
  }

  private routineLink(part: Part): Child {
    if (part.tag !== "state") return null;
    const routineOf = (state: Part) => this.store.outline.named("routine", state.get("use"));
    const open = this.press(part, (now) => this.store.select(routineOf(now) ?? now));
    const link = button(null, open);
    this.follow(part, (now) => {
      link.hidden = !routineOf(now);
      setText(link, `Open the routine ${now.get("use")}`);
    });
    return link;
  }

  private card(part: Part, selected: Part): Child {
    const isOpen = part.contains(selected);
    const toggle = this.press(part, (now) => {
      const holder = now.tag === "spawn" ? this.ownerOf(now) : now.parent;
      this.store.select(isOpen ? (holder ?? now) : now);
    });
    const details = h("span", { class: "name muted" });
    const head = button([h("b", {}, part.tag), " ", details], toggle, "quiet");
    if (!owners.includes(part.tag)) head.ariaExpanded = String(isOpen);
    const card = h(
      "div",
      { class: "part", role: "group", "aria-label": part.tag },
      h("div", { class: "spread" }, head, isOpen && this.tools(part)),
      isOpen && h("div", { class: "inner" }, this.content(part, selected)),
    );
    card.classList.toggle("selected", part === selected);
    this.follow(part, (now) => {
      setText(details, detailsOf(now));
      card.dataset.fault = faultIn(now.all());
    });
    return card;
  }
}
