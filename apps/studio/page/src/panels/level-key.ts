import { areaColour, linkColour, linkNames } from "../look/level";
import type { Palette } from "../look/palette";
import { theme } from "../look/theme";
import type { Scene } from "../protocol";
import type { AnySession } from "../session";
import { watchAll } from "../signal";
import { fill, h } from "../ui/dom";
import { number } from "../ui/format";
import { mix } from "../view/shading";
import { swatch } from "./plot";

function entriesOf({ map, navmesh }: Scene, palette: Palette): [colour: string, text: string][] {
  const tint = (area: number) =>
    `#${mix(palette.ground, areaColour(palette, area), 0.35).getHexString()}`;
  if (!navmesh) return (map?.kinds ?? []).slice(1).map((kind, n) => [tint(n + 1), kind]);
  const areas = navmesh.areas.slice(1).map(({ name, cost, open }, n): [string, string] => {
    const remark = open ? cost !== 1 && `cost ${number(cost)}` : "closed";
    return [tint(n + 1), remark ? `${name}, ${remark}` : name];
  });
  const names = linkNames(navmesh);
  const links = navmesh.links.map((link): [string, string] => [
    `${link.name} link${link.open ? "" : ", closed"}`.trim(),
    linkColour(palette, link, names),
  ]);
  return [
    ...areas,
    ...[...new Map(links)].map(([text, colour]): [string, string] => [colour, text]),
  ];
}

/** What the colours of a navmesh's areas and links, or of a map's kinds of tile, stand for. */
export function levelKey(session: AnySession): HTMLElement {
  const element = h("ul", { class: "level-key key card", "aria-label": "Level", tabindex: 0 });
  watchAll([session.scene, theme], () => {
    const entries = entriesOf(session.scene.value, theme.value);
    element.hidden = entries.length === 0;
    fill(
      element,
      entries.map(([colour, text]) => h("li", {}, swatch(colour), text)),
    );
  });
  return element;
}
