import { Vector2 } from "three";
import { latest } from "../pace";
import { arrowDirection } from "../panels/view-controls";
import type { Commands } from "../protocol";
import type { Live } from "../server/live";
import { arrowKeys, bareName } from "../ui/shortcuts";
import type { Stage } from "../view/stage";
import { placeFor } from "./select";
import type { Tool } from "./tool";

/** In the order of `arrowKeys`. */
export const driveKeys = ["A", "D", "W", "S"];

/** The selected agent runs to the pointer, or the way of the keys that are held. */
export function driveTool(live: Live, stage: Stage, inHand: () => boolean): Tool {
  const send = latest((body: Commands["drive"]) => live.send("drive", body), 30);
  const held = new Set<number>();
  /** The agent that was last taken in hand, which may have died since. */
  let driven: number | null = null;

  function drive(how: Omit<Commands["drive"], "agent">) {
    if (!live.agent) return;
    driven = live.agent.id;
    send({ agent: driven, ...how });
  }
  function letGo() {
    if (driven !== null || live.status.driven !== null) send({ agent: null });
    driven = null;
  }
  function steer() {
    const sum = [...held].reduce((all, key) => all.add(arrowDirection(key % 4)), new Vector2());
    drive({ direction: stage.land.axes.toWorld(stage.camera.level(sum.normalize())) });
  }
  function head(pixel: Vector2) {
    const place = live.agent && held.size === 0 && placeFor(live.agent, pixel, stage);
    if (place) drive({ toward: stage.land.axes.toWorld(place) });
  }
  function releaseKeys() {
    if (held.size === 0) return;
    held.clear();
    steer();
  }
  const keyOf = ({ key }: KeyboardEvent) => [...arrowKeys, ...driveKeys].indexOf(bareName(key));

  stage.element.addEventListener("keydown", (event) => {
    // While Command is down, macOS does not tell of a key that comes up.
    if (event.metaKey) releaseKeys();
    if (!inHand() || !live.agent || keyOf(event) < 0) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    held.add(keyOf(event));
    if (!event.repeat) steer();
  });
  stage.element.addEventListener("keyup", (event) => {
    if (held.delete(keyOf(event))) steer();
  });
  stage.element.addEventListener("blur", releaseKeys);

  // A page that is loaded again holds no key, whatever the last one held.
  if (live.status.driven !== null) steer();
  live.selected.watch((selected) => {
    if (driven === null || selected === driven) return;
    if (live.agent) steer();
    else letGo();
  });

  return {
    name: "Drive",
    icon: "drive",
    hint() {
      if (live.agent)
        return `Drive ${live.frame.value.nameOf(live.agent.id)} with the mouse or arrows; Escape lets go`;
      return driven !== null
        ? "It did not survive. Click another creature to drive"
        : "Click a creature to drive it";
    },
    hover: head,
    press(pixel) {
      if (live.agent) head(pixel);
      else live.select(stage.agentAt(pixel)?.id ?? null);
      return { move: head };
    },
    leave() {
      letGo();
      held.clear();
    },
  };
}
