import { pathOf } from "../look/outlines";
import type { Style } from "../look/styles";
import { svg } from "./dom";

/** Strokes in a square of 20. */
const icons = {
  play: "M6.5 4v12l10-6z",
  pause: "M6 4.5h2v11H6zM12 4.5h2v11h-2z",
  forward: "M5 5v10l7.5-5zM15 5v10",
  back: "M15 5v10l-7.5-5zM5 5v10",
  restart: "M4.2 11a6 6 0 1 0 1.6-5.2L4 7.5M4 3.5v4h4",
  undo: "M7.5 4 4 7.5 7.5 11M4 7.5h8a4 4 0 0 1 0 8H8",
  redo: "M12.5 4 16 7.5 12.5 11M16 7.5H8a4 4 0 0 0 0 8h4",
  theme: "M16.5 11.5A6.7 6.7 0 1 1 8.5 3.5a5.5 5.5 0 0 0 8 8z",
  keys: "M2.5 5h15v10h-15zM6 8.5h.1M10 8.5h.1M14 8.5h.1M7 12h6",
  select: "M5 3.5l11 6-5 1.5-2 5z",
  spawn: "M10 3a7 7 0 1 0 .01 0zM10 7v6M7 10h6",
  delete: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6M8.7 9v4.5M11.3 9v4.5",
  wall: "M3 4.5h14v11H3zM3 8.2h14M3 11.8h14M10 4.5v3.7M6.5 8.2v3.6M13.5 8.2v3.6M10 11.8v3.7",
  path: "M4.5 14a1.5 1.5 0 1 0 .01 0zM15.5 3a1.5 1.5 0 1 0 .01 0zM6 15.5h6a2.7 2.7 0 0 0 0-5.5H8a2.7 2.7 0 0 1 0-5.5h6",
  drive: "M10 3a7 7 0 1 0 .01 0zM10 8.3a1.7 1.7 0 1 0 .01 0zM3.2 9l5 .7M16.8 9l-5 .7M10 12v5",
  game: "M5.5 17V3.5M5.5 4h10l-2.5 3.2 2.5 3.3h-10",
  level: "M3.5 3.5h3v3h-3zM13.5 13.5h3v3h-3zM6.5 5H15v8.5M5 6.5V15h8.5",
  fit: "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4",
  follow: "M10 5a5 5 0 1 0 .01 0zM10 2v3M10 15v3M2 10h3M15 10h3M10 10h.01",
  layers: "M10 3.5 17 7.5l-7 4-7-4zM3 12l7 4 7-4",
  close: "M5.5 5.5l9 9M14.5 5.5l-9 9",
  previous: "M12 5l-5 5 5 5",
  next: "M8 5l5 5-5 5",
  arrow: "M3.5 10h13M12 5.5l4.5 4.5-4.5 4.5",
  stop: "M7.7 4.5h4.6l3.2 3.2v4.6l-3.2 3.2H7.7l-3.2-3.2V7.7z",
  charts: "M3.5 3.5v13h13M6.5 12.5l3-4 2.5 2 4-5",
};

export type Icon = keyof typeof icons;

export const icon = (name: Icon) =>
  svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 20 20", "aria-hidden": "true" },
    svg("path", { d: icons[name] }),
  );

/** A species, as it looks from above. */
export const glyph = ({ outline, colour }: Style) =>
  svg(
    "svg",
    { class: "glyph", viewBox: "-1.3 -1.3 2.6 2.6", "aria-hidden": "true" },
    svg("path", { d: pathOf(outline), fill: colour, transform: "rotate(-45)" }),
  );

export const logo = () =>
  svg(
    "svg",
    { class: "logo", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: "M23 1l-5 14-2.5-6.5L9 6z", fill: "var(--series-0)" }),
    svg("path", { d: "M9 9l-3 8-1.3-3.7L1 12zM15 15l-3 8-1.3-3.7L7 18z", fill: "var(--accent)" }),
  );
