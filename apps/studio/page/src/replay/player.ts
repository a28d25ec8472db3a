import type { Frame } from "../frame";
import type { Player, Position } from "../panels/transport";
import type { Session } from "../session";
import { Signal } from "../signal";

/** Plays frames that were recorded, by the clock, and stops at the last. */
export class ReplayPlayer implements Player {
  readonly position: Signal<Position>;
  private index = 0;
  private time = 0;
  private request = 0;

  constructor(
    private readonly session: Session,
    private readonly frames: Frame[],
  ) {
    const { step, time } = session.status;
    const last = frames.at(-1)?.status.step ?? step;
    this.position = new Signal<Position>({
      playing: false,
      speed: 1,
      step,
      time,
      first: step,
      last,
    });
  }

  seek = (step: number): void => {
    // Between two frames, it goes on to the one in the direction of travel.
    const forward = step > this.position.value.step;
    this.jump(
      forward
        ? this.frames.findIndex(({ status }) => status.step >= step)
        : this.frames.findLastIndex(({ status }) => status.step <= step),
    );
  };

  intended(): Position {
    return this.position.value;
  }

  restart(): void {
    this.jump(0);
    this.setPlaying(true);
  }

  step(direction: 1 | -1): void {
    this.jump(this.index + direction);
  }

  setSpeed(speed: number): void {
    this.update({ speed });
  }

  setPlaying(playing: boolean): void {
    cancelAnimationFrame(this.request);
    if (playing && this.index === this.frames.length - 1) this.show(0);
    this.time = this.session.status.time;
    this.update({ playing });
    if (playing) this.advanceFrom(performance.now());
  }

  private advanceFrom(before: number): void {
    this.request = requestAnimationFrame((now) => {
      this.time += (Math.min(Math.max(now - before, 0), 250) / 1000) * this.position.value.speed;
      while ((this.frames[this.index + 1]?.status.time ?? Infinity) <= this.time) ++this.index;
      this.show(this.index);
      if (this.index < this.frames.length - 1) this.advanceFrom(now);
      else this.setPlaying(false);
    });
  }

  private jump(index: number): void {
    this.setPlaying(false);
    this.show(index);
  }

  private show(index: number): void {
    const frame = this.frames[index];
    if (!frame) return;
    this.index = index;
    this.session.frame.value = frame;
    this.update({ step: frame.status.step, time: frame.status.time });
  }

  private update(change: Partial<Position>): void {
    this.position.value = { ...this.position.value, ...change };
  }
}
