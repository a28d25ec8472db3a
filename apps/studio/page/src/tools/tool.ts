import type { Child } from "../ui/dom";
import type { Icon } from "../ui/icons";
import type { Hand } from "../view/gestures";
import type { Overlay } from "../view/overlay";

export interface Tool extends Hand {
  name: string;
  icon: Icon;
  hint(): string;
  options?: Child;
  /** Draws what is not yet finished. */
  paint?(overlay: Overlay): void;
  /** Deletes what it has chosen, in place of the selected agent. */
  remove?(): unknown;
  /** Drops what is not yet finished. */
  leave?(): void;
}
