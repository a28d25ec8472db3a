import { populationOf } from "../frame";
import type { AnySession } from "../session";
import { watchAll } from "../signal";
import { button } from "../ui/controls";
import { fill, h, setText } from "../ui/dom";
import { number } from "../ui/format";
import { glyph } from "../ui/icons";

/** Each species with its shape and its number. Pressing one makes the panels about it. */
export function legend(session: AnySession): HTMLElement {
  const element = h("div", { class: "legend", role: "group", "aria-label": "Species" });
  let rows: { row: HTMLElement; count: HTMLElement }[] = [];
  const update = () =>
    rows.forEach(({ row, count }, n) => {
      setText(count, number(populationOf(session.status, n)));
      row.ariaPressed = String(n === session.species.value);
    });
  session.styles.watch((styles) => {
    rows = styles.map((style, n) => {
      const name = h("span", { class: "name" }, session.scene.value.species[n]?.name ?? "");
      const count = h("span", { class: "count" });
      const choose = () => (session.species.value = n);
      return { count, row: button([glyph(style), name, " ", count], choose, "quiet") };
    });
    fill(
      element,
      rows.map(({ row }) => row),
    );
    update();
  });
  watchAll([session.frame, session.species], update);
  return element;
}
