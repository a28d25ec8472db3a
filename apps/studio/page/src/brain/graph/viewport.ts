import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { styled } from "../../ui/dom";
import type { Point, Size } from "./layout";

const margin = 24;
const [leastScale, mostScale] = [0.15, 2];

/** Pans and zooms a sheet in its frame. The sheet is kept fitted until the designer moves it. */
export class Viewport {
  private readonly zoom = zoom<HTMLElement, unknown>().scaleExtent([leastScale, mostScale]);
  private size: Size = { width: 0, height: 0 };
  private moved = false;

  /** A drag that starts on one of `handles`, a selector, does not pan. */
  constructor(
    private readonly frame: HTMLElement,
    sheet: HTMLElement,
    handles: string,
  ) {
    this.zoom
      .filter(
        ({ type, button, target }: MouseEvent) =>
          type === "wheel" || button === 1 || (!button && !(target as Element).closest(handles)),
      )
      .on("zoom", ({ transform: { x, y, k }, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
        if (sourceEvent) this.moved = true;
        styled(sheet, { transform: `translate(${x}px, ${y}px) scale(${k})` });
        styled(frame, { "background-position": `${x}px ${y}px` });
      });
    select(frame).call(this.zoom).on("dblclick.zoom", null);
    new ResizeObserver(() => this.resize(this.size)).observe(frame);
  }

  resize(size: Size): void {
    this.size = size;
    if (!this.moved) this.fit();
  }

  fit(): void {
    this.moved = false;
    const { clientWidth, clientHeight } = this.frame;
    const { width, height } = this.size;
    if (clientWidth === 0) return;
    const room = Math.min((clientWidth - 2 * margin) / width, (clientHeight - 2 * margin) / height);
    const k = Math.max(leastScale, Math.min(1, room));
    const [x, y] = [(clientWidth - k * width) / 2, (clientHeight - k * height) / 2];
    const fitted = zoomIdentity.translate(Math.round(x), Math.round(y)).scale(k);
    this.zoom.transform(select(this.frame), fitted);
  }

  zoomBy(factor: number): void {
    this.moved = true;
    this.zoom.scaleBy(select(this.frame), factor);
  }

  /** Pans as little as brings the start of an element into view. */
  reveal(element: Element): void {
    const [inner, outer] = [element.getBoundingClientRect(), this.frame.getBoundingClientRect()];
    const shift = (before: number, after: number) =>
      before < 0 ? margin - before : after < 0 ? Math.max(after - margin, -before) : 0;
    const x = shift(inner.left - outer.left, outer.right - inner.right);
    const y = shift(inner.top - outer.top, outer.bottom - inner.bottom);
    const { k } = zoomTransform(this.frame);
    if (x !== 0 || y !== 0) this.zoom.translateBy(select(this.frame), x / k, y / k);
  }

  /** Where a pointer is on the sheet. */
  pointAt({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.frame.getBoundingClientRect();
    const [x, y] = zoomTransform(this.frame).invert([clientX - left, clientY - top]);
    return { x, y };
  }
}
