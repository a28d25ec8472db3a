// This must compile against the installed package.
import { Scene, World } from "veld";

const world = new World(await Scene.load("scenes/savanna.xml"));
const deer = world.read("deer", "id", "position");
export const first: [bigint, number] = [deer.id[0], deer.position[0]];
// @ts-expect-error: it was not asked for
export const unread: unknown = deer.velocity;

export const ticket: number = world.order(deer.id, { to: [1, 2], queue: true });
// @ts-expect-error: a signal is no var
world.readVars(deer.id, world.signalHandle("bite"));
// @ts-expect-error: a ball has a radius
world.findPlayers("prey", { kind: "ball", origin: [1, 2] });
