import { latest } from "../pace";
import type { Slider } from "../protocol";
import { type Live, newGesture } from "../server/live";
import { watchAll } from "../signal";
import { fill, h, setText, styled } from "../ui/dom";
import { roundUp } from "../view/land";
import { numberBox } from "./number-box";

const short = (value: number) => String(Number(value.toPrecision(6)));

interface Row {
  element: HTMLElement;
  update(slider: Slider): void;
}

function formulaRow({ name }: Slider): Row {
  const text = h("code");
  return {
    element: h("div", { class: "slider" }, h("span", { class: "name" }, name), text),
    update: (slider) => setText(text, `= ${slider.text}`),
  };
}

function sliderRow(live: Live, first: Slider): Row {
  const { id, name, state } = first;
  const label = state === null ? name : `${name} in ${state}`;
  const range = h("input", { type: "range", "aria-label": label });
  const exact = numberBox(live, label, (value) => {
    gesture = newGesture();
    return set(value);
  });
  let known = first;
  let gesture = newGesture();
  let held = false;
  let refused = false;

  const show = (value: number) => {
    range.value = short(value);
    exact.show(value);
    styled(range, {
      "--share": String((range.valueAsNumber - +range.min) / (+range.max - +range.min)),
    });
  };
  const update = (slider: Slider) => {
    known = slider;
    if (held || range.matches(":active")) return;
    const { min, max, value } = slider;
    Object.assign(range, { min, max, step: short(roundUp((max - min || 1) / 250)) });
    show(value ?? 0);
  };
  // From the first change until the last is answered, what the server says is older than the hand.
  let newest = 0;
  const send = latest(async (value: number, turn: number) => {
    const answer = await live.send("slide", { id, value, gesture });
    if (turn !== newest) return;
    held = false;
    refused = !answer;
    if (refused) update(known);
  });
  const set = (value: number): Promise<boolean> => {
    held = true;
    show(value);
    send(value, ++newest);
    return live.unsent.track(send.idle().then(() => !refused));
  };

  for (const boundary of ["pointerdown", "blur"]) {
    range.addEventListener(boundary, () => (gesture = newGesture()));
  }
  range.addEventListener("pointerup", () => {
    if (refused) setTimeout(() => update(known));
  });
  range.addEventListener("input", () => void set(range.valueAsNumber));
  const unsaved = !first.in_text && h("small", { class: "muted" }, " (not saved)");
  const title = h("span", { class: "name", title: name }, name, unsaved);
  return { element: h("div", { class: "slider" }, title, range, exact.element), update };
}

/** The params and weights of the chosen species. */
export function sliders(live: Live): HTMLElement {
  const element = h("section", { class: "sliders", "aria-label": "Params and weights" });
  let rows: Row[] = [];
  let built = "";

  function build(own: Slider[]) {
    const groups = new Map<string | null, HTMLElement>();
    rows = own.map((slider) => {
      const { state } = slider;
      const title = state === null ? "Params" : ["Weights in ", h("b", {}, state || "every state")];
      const group = groups.get(state) ?? h("div", {}, h("h2", {}, title));
      const row = slider.value === null ? formulaRow(slider) : sliderRow(live, slider);
      groups.set(state, group);
      group.append(row.element);
      return row;
    });
    const none =
      own.length === 0 &&
      live.styles.value.length > 0 &&
      h("p", { class: "hint" }, "This species has no params or weights.");
    fill(element, [...groups.values()], none);
  }

  watchAll([live.files, live.species, live.styles], () => {
    const species = live.scene.value.species[live.species.value]?.name;
    const own = live.files.value.sliders.filter((slider) => slider.species === species);
    const layout = JSON.stringify(
      own.map(({ id, name, state, value, in_text }) => [id, name, state, value === null, in_text]),
    );
    if (layout !== built) {
      if (element.contains(document.activeElement)) void live.unsent.flush();
      build(own);
    }
    built = layout;
    own.forEach((slider, n) => rows[n]?.update(slider));
  });
  return element;
}
