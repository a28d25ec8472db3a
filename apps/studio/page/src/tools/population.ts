import { speciesPicker } from "../panels/species-picker";
import type { Live } from "../server/live";
import { dropdown, named } from "../ui/controls";
import type { Stage } from "../view/stage";
import type { Tool } from "./tool";

export function spawnTool(live: Live, stage: Stage): Tool {
  const number = dropdown(["1", "10", "100", "1000"].map((count) => [count, count]));
  return {
    name: "Spawn",
    icon: "spawn",
    hint: () => "Click to add",
    options: [named(number, "How many"), named(speciesPicker(live), "Species to spawn")],
    press: () => undefined,
    click(pixel) {
      const { scene, axes, bounds } = stage.land;
      const species = live.scene.value.species[live.species.value];
      const place = stage.groundAt(pixel);
      if (!place || !species) return;
      // In open air they start half way up.
      if (!scene.navmesh && !scene.ground) place.y = (bounds.min.y + bounds.max.y) / 2;
      const count = Number(number.value);
      const radius = 2 * species.radius * Math.sqrt(count - 1);
      void live.send("spawn", { species: species.name, at: axes.toWorld(place), count, radius });
    },
  };
}

export function deleteTool(live: Live, stage: Stage): Tool {
  return {
    name: "Delete",
    icon: "delete",
    hint: () => "Click a creature to delete it",
    press: () => undefined,
    click(pixel) {
      const agent = stage.agentAt(pixel);
      if (agent) void live.send("delete", { agent: agent.id });
    },
  };
}
