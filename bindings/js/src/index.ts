export type { GivenOrder, Order, Target } from "./commands.js";
export type { Name, NameHandle } from "./handles.js";
export { type Link, readMeshTile } from "./level.js";
export { type Point, VeldError } from "./memory.js";
export type { Volume, Way } from "./queries.js";
export type { AgentArrays, Species, WorldEvent, WorldInfo } from "./records.js";
export { type FileContent, Scene } from "./scene.js";
export { type Group, World } from "./world.js";
