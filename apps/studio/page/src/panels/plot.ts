import { type Child, fill, h, styled, svg } from "../ui/dom";
import { clock, number } from "../ui/format";

export interface Curve {
  name: string;
  colour: string;
  /** The samples, which seldom fall on the present step. */
  values: number[];
  present: number;
  /** What stands for it in the legend. */
  mark: Child;
}

const side = 100;

/** Curves over time, each by itself or piled up, with a line at the present. */
export class Plot {
  readonly element: HTMLElement;
  private readonly heading = h("h2");
  private readonly drawing = svg("svg", {
    viewBox: `0 0 ${side} ${side}`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  private readonly peak = h("span", { class: "muted" });
  private readonly axis = h("div", { class: "spread muted" });
  private readonly legend = h("ul", { class: "key", tabindex: 0 });

  constructor(
    label: string,
    private readonly stacked: boolean,
  ) {
    const plot = h("div", { class: "plot" }, this.drawing, this.axis);
    const top = h("div", { class: "spread" }, this.heading, this.peak);
    this.element = h("section", { class: "chart", "aria-label": label }, top, plot, this.legend);
  }

  show(title: string, sampled: number[], curves: Curve[], now: number): void {
    const times = now > (sampled.at(-1) ?? -1) ? [...sampled, now] : sampled;
    const [start = 0, end = 0] = [times[0], times.at(-1)];
    let floor = times.map(() => 0);
    const bands = curves.map(({ values, present, colour }) => {
      const valueAt = (n: number) => (n < sampled.length ? (values[n] ?? 0) : present);
      const band = { colour, low: floor, high: floor.map((low, n) => low + valueAt(n)) };
      if (this.stacked) floor = band.high;
      return band;
    });
    const peak = Math.max(1, ...bands.map(({ high }) => Math.max(...high)));
    const x = (time: number) => ((side * (time - start)) / (end - start || 1)).toFixed(2);
    const points = (values: number[]) =>
      values.map(
        (value, n) => `${x(times[n] ?? 0)},${(side * (1 - (0.94 * value) / peak)).toFixed(2)}`,
      );
    // The last is drawn first, so that an empty band does not hide the edge of the one beneath.
    const shapes = (this.stacked ? bands.toReversed() : bands).map(({ colour, low, high }) => [
      this.stacked &&
        svg("polygon", {
          points: [...points(high), ...points(low).reverse()].join(" "),
          fill: colour,
        }),
      svg("polyline", { points: points(high).join(" "), stroke: colour }),
    ]);
    const present = now < end && svg("path", { class: "present", d: `M${x(now)} 0V${side}` });
    fill(this.drawing, shapes, present);
    fill(this.heading, title);
    fill(this.peak, `0 to ${number(peak)}`);
    fill(this.axis, h("span", {}, clock(start)), h("span", {}, clock(end)));

    const entry = ({ mark, name, present }: Curve) =>
      h("li", {}, mark, h("span", { class: "name" }, name), " ", h("b", {}, number(present)));
    fill(this.legend, curves.map(entry));
  }
}

export const swatch = (colour: string) =>
  styled(h("i", { class: "swatch" }), { background: colour });
