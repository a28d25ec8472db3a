import { Signal } from "../signal";
import { button, dropdown, iconButton, named, setOptions } from "../ui/controls";
import { fill, h, setText, styled } from "../ui/dom";
import { clock, number } from "../ui/format";
import { icon } from "../ui/icons";
import type { Shortcuts } from "../ui/shortcuts";

export interface Position {
  playing: boolean;
  speed: number;
  step: number;
  time: number;
  first: number;
  last: number;
}

/** What plays: the server's world, or a replay. */
export interface Player {
  position: Signal<Position>;
  /** With what has been asked for, and may not show yet. */
  intended(): Pick<Position, "playing" | "speed">;
  /** Null where time cannot be turned back. */
  seek: ((step: number) => void) | null;
  restart(): void;
  setPlaying(playing: boolean): void;
  step(direction: 1 | -1): void;
  setSpeed(speed: number): void;
}

const speeds = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16, 64];

function timeline({ position, seek }: Player): HTMLElement {
  const range = h("input", { type: "range", class: "timeline", "aria-label": "Timeline" });
  // While it is held, the frames that are still on their way must not pull it back.
  const held = new Signal(false);
  const paint = () => {
    const share = (range.valueAsNumber - +range.min) / (+range.max - +range.min || 1);
    styled(range, { "--share": String(share) });
  };
  const update = () => {
    const { first, last, step, time } = position.value;
    range.ariaValueText = `${clock(time)}, step ${step}`;
    if (held.value) return;
    Object.assign(range, { min: first, max: last, value: step });
    paint();
  };
  range.disabled = !seek;
  range.addEventListener("pointerdown", () => (held.value = true));
  for (const end of ["pointerup", "pointercancel"])
    addEventListener(end, () => (held.value = false));
  range.addEventListener("input", () => {
    paint();
    seek?.(range.valueAsNumber);
  });
  position.watch(update);
  return range;
}

function speedControl(player: Player): HTMLElement {
  const select = named(
    dropdown([], (speed) => player.setSpeed(Number(speed))),
    "Speed",
  );
  player.position.watchPart(
    ({ speed }) => speed,
    (speed) => {
      const all = [...new Set([...speeds, speed])].sort((a, b) => a - b);
      const label = (one: number) => (one < 1 ? `1/${number(1 / one)}×` : `${number(one)}×`);
      setOptions(
        select,
        all.map((one) => [String(one), label(one)]),
      );
      select.value = String(speed);
    },
  );
  return select;
}

/** Play, pause, step, speed and the timeline. */
export function transport(player: Player, shortcuts: Shortcuts): HTMLElement {
  const { position } = player;
  const playOrPause = () => player.setPlaying(!player.intended().playing);
  const play = button(null, playOrPause, "primary round");
  position.watchPart(
    ({ playing }) => playing,
    (playing) =>
      fill(named(play, playing ? "Pause" : "Play", "Space"), icon(playing ? "pause" : "play")),
  );
  const time = h("b");
  const steps = h("span", { class: "muted" });
  position.watch((now) => {
    setText(time, clock(now.time));
    setText(steps, `step ${number(now.step)}`);
  });

  const changeSpeed = (key: number) => {
    const now = player.intended().speed;
    const next = key === 0 ? speeds.findLast((one) => one < now) : speeds.find((one) => one > now);
    if (next) player.setSpeed(next);
  };
  shortcuts.add(
    "Time",
    { keys: ["Space"], does: "Play or pause", run: playOrPause },
    { keys: [",", "."], does: "Step back, step forward", run: (key) => player.step(key ? 1 : -1) },
    { keys: ["<", ">"], does: "Slower, faster", run: changeSpeed },
  );
  const reversible = player.seek !== null;
  if (reversible)
    shortcuts.add("Time", { keys: ["Shift+R"], does: "Restart", run: () => player.restart() });

  return h(
    "div",
    { class: "transport", role: "group", "aria-label": "Time" },
    reversible && iconButton("restart", "Restart", () => player.restart(), "Shift+R"),
    reversible && iconButton("back", "Step back", () => player.step(-1), ","),
    play,
    iconButton("forward", "Step forward", () => player.step(1), "."),
    h("span", { class: "clock", role: "timer" }, time, " ", steps),
    timeline(player),
    speedControl(player),
  );
}
