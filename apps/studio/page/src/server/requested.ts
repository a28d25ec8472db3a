import type { Done } from "../protocol";
import type { Live } from "./live";

/** What was last asked for, until a frame shows it. A quick second key press builds on that. */
export class Requested<T> {
  private last: { value: T; shownFrom: number } | null = null;

  constructor(private readonly live: Live) {}

  get value(): T | undefined {
    return this.last && this.live.status.serial < this.last.shownFrom ? this.last.value : undefined;
  }

  track(value: T, answer: Promise<Done | null>): void {
    const request = (this.last = { value, shownFrom: Infinity });
    void answer.then((done) => (request.shownFrom = done?.serial ?? 0));
  }
}
