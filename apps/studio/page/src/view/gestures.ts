import { Vector2 } from "three";
import type { Stage } from "./stage";

/** What follows a press. */
export interface Drag {
  move?(pixel: Vector2): void;
  release?(pixel: Vector2): void;
}

/** What the left button does. */
export interface Hand {
  /** With no drag, the view moves. */
  press(pixel: Vector2): Drag | undefined;
  /** A press that returned no drag has ended where it began. */
  click?(pixel: Vector2): void;
  hover?(pixel: Vector2): void;
}

/** Pixels that a click may stray. */
export const slack = 8;

function moveView(stage: Stage, start: Vector2, orbits: boolean, click?: () => void): Drag {
  let last = start;
  return {
    move(pixel) {
      if (last === start && pixel.distanceTo(start) < slack) return;
      const step = pixel.clone().sub(last);
      if (orbits) stage.orbit(step);
      else stage.pan(step);
      last = pixel;
    },
    release() {
      if (last === start) click?.();
    },
  };
}

/** The left button goes to `hand`. The other buttons pan, and the wheel zooms. */
export function listenToPointer(stage: Stage, hand: () => Hand): void {
  const { element } = stage;
  let drag: Drag | undefined;
  const pixelOf = ({ clientX, clientY }: MouseEvent) => {
    const { left, top } = element.getBoundingClientRect();
    return new Vector2(clientX - left, clientY - top);
  };

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    const pixel = pixelOf(event);
    element.setPointerCapture(event.pointerId);
    drag =
      event.button === 0 && !event.shiftKey
        ? (hand().press(pixel) ??
          moveView(stage, pixel, !stage.flat.value, () => hand().click?.(pixel)))
        : moveView(stage, pixel, false);
  });
  element.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (drag) drag.move?.(pixelOf(event));
    else hand().hover?.(pixelOf(event));
  });
  element.addEventListener("pointerup", (event) => {
    drag?.release?.(pixelOf(event));
    drag = undefined;
  });
  element.addEventListener("pointercancel", () => (drag = undefined));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      stage.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), pixelOf(event));
    },
    { passive: false },
  );
}
