import { populationOf } from "../frame";
import { seriesVariable } from "../look/palette";
import { latest } from "../pace";
import type { Series } from "../protocol";
import type { AnySession } from "../session";
import { watchAll } from "../signal";
import { fill, h, styled } from "../ui/dom";
import { number } from "../ui/format";
import { glyph } from "../ui/icons";
import { Plot, swatch } from "./plot";

/** A bar for each phase's time, as the mean of the latest samples. */
function phaseBars({ phases }: Series) {
  const means = phases.map(({ name, ms }) => {
    const recent = ms.slice(-20);
    return { name, ms: recent.reduce((sum, one) => sum + one, 0) / (recent.length || 1) };
  });
  const total = means.reduce((sum, { ms }) => sum + ms, 0);
  const most = Math.max(...means.map(({ ms }) => ms), 1e-9);
  const [unit, scale] = total < 1 ? ["µs", 1000] : ["ms", 1];
  const bar = ({ name, ms }: { name: string; ms: number }) =>
    h(
      "li",
      {},
      h("span", {}, name),
      styled(h("i", { class: "bar" }), { "--share": String(ms / most) }),
      h("b", {}, (ms * scale).toFixed(ms * scale < 10 ? 1 : 0)),
    );
  const sum = h("span", { class: "muted" }, `${number(total * scale)} ${unit} a step`);
  return [
    h("div", { class: "spread" }, h("h2", {}, "Time by phase"), sum),
    styled(h("ul", { class: "phases" }, means.map(bar)), {
      "--rows": String(Math.ceil(means.length / 2)),
    }),
  ];
}

/** Populations, the states of the chosen species and, if `timed`, the phases of a step. */
export function charts(session: AnySession, timed: boolean): HTMLElement {
  const populations = new Plot("Populations", false);
  const states = new Plot("States", true);
  const phases = h("section", { class: "chart timing", "aria-label": "Time by phase" });
  const draw = () => {
    const series = session.series.value;
    const { scene, status } = session.frame.value;
    const history = (name: string) => series.species.find((one) => one.name === name);
    const curves = scene.species.flatMap(({ name }, n) => {
      const style = session.styles.value[n];
      const [values, present] = [history(name)?.alive ?? [], populationOf(status, n)];
      return style ? { name, values, present, colour: style.colour, mark: glyph(style) } : [];
    });
    populations.show("Populations", series.times, curves, status.time);
    const chosen = scene.species[session.species.value];
    const bands = (chosen?.states ?? []).map((name, n) => {
      const colour = seriesVariable(n);
      const values = history(chosen?.name ?? "")?.states.find((one) => one.name === name)?.counts;
      const present = status.in_states[session.species.value]?.[n] ?? 0;
      return { name, values: values ?? [], present, colour, mark: swatch(colour) };
    });
    states.show(chosen ? `States of ${chosen.name}` : "States", series.times, bands, status.time);
    if (timed) fill(phases, phaseBars(series));
  };
  watchAll([session.series, session.species, session.styles, session.frame], latest(draw, 400));
  return h("div", { class: "charts" }, populations.element, states.element, timed && phases);
}
