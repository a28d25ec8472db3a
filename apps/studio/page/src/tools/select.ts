import type { Vector2, Vector3 } from "three";
import type { Agent } from "../frame";
import { latest } from "../pace";
import { type Live, newGesture } from "../server/live";
import { slack } from "../view/gestures";
import { meetLevel } from "../view/scenery";
import type { Stage } from "../view/stage";
import type { Tool } from "./tool";

/** Where an agent would be at a pixel: on the ground if it stands there, or else as high as now. */
export function placeFor(agent: Agent, pixel: Vector2, stage: Stage): Vector3 | null {
  const now = stage.land.axes.toView(agent.position);
  const flies = !stage.land.scene.navmesh && now.y - stage.land.on(now.x, now.z).y > 1;
  return flies ? meetLevel(stage.camera.ray(pixel), now.y) : stage.groundAt(pixel);
}

/** Only the selected agent can be dragged, as in a crowd there is one under every press. */
export function selectTool(live: Live, stage: Stage): Tool {
  const move = latest(async (agent: Agent, pixel: Vector2, gesture: string, last: boolean) => {
    const place = placeFor(agent, pixel, stage);
    if (!place) return;
    const body = { agent: agent.id, to: stage.land.axes.toWorld(place), gesture };
    // On the way it may cross a wall. Only where it is let go is a refusal worth telling.
    await (last ? live.send("move", body) : live.client.command("move", body).catch(() => null));
  });
  return {
    name: "Select",
    icon: "select",
    hint: () => "",
    click: (pixel) => live.select(stage.agentAt(pixel)?.id ?? null),
    press(start) {
      const agent = stage.agentAt(start);
      if (agent?.id !== live.selected.value) return undefined;
      const gesture = newGesture();
      let dragged = false;
      return {
        move(pixel) {
          dragged ||= pixel.distanceTo(start) >= slack;
          if (!dragged) return;
          stage.following.value = false;
          move(agent, pixel, gesture, false);
        },
        release(pixel) {
          if (dragged) move(agent, pixel, gesture, true);
        },
      };
    },
  };
}
