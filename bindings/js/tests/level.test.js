import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readMeshTile, Scene, World } from "veld";

const [yard, hall, roof] = [
  [4, 0, 4],
  [16, 0, 12],
  [12, 3.2, 13],
];
const keep = async () => new World(await Scene.load("scenes/guards.xml"));

test("links and areas come and go", async () => {
  const world = await keep();
  const fence = [
    [1, 0, 1],
    [7, 0, 1],
    [7, 0, 7],
    [1, 0, 7],
  ];
  assert.ok(world.wouldCutOff("guard", fence, hall, yard));
  world.addArea("stairs", [0, 1, 0], [40, 2, 40], { open: false });
  assert.ok(!world.canReach("guard", yard, roof));
  world.addLink({ name: "ladder", from: [6, 0, 10], to: [10, 3.2, 10], capacity: 1 });
  assert.ok(world.canReach("guard", yard, roof));
  world.removeLink("ladder");
  assert.ok(!world.canReach("guard", yard, roof));
});

test("tiles are streamed from a baked file", async () => {
  const world = await keep();
  const tile = readMeshTile(readFileSync("scenes/maps/keep.navmesh"), 0, 0);
  world.removeMeshTile(0, 0);
  assert.throws(() => world.addMeshTile(tile.subarray(0, -1), "first"), /first/);
  assert.ok(!world.hasMeshTile(0, 0));
  world.addMeshTile(tile);
  assert.ok(world.canReach("guard", yard, hall));
});

test("agents come back where they were after a shift", async () => {
  const world = await keep();
  const { id, position } = world.read("guard", "id", "position");
  const [count, x] = [id.length, position[0]];
  const stored = world.unloadAgents(id);
  world.shiftOrigin([100, 0, 0]);
  assert.equal(world.loadAgents(stored).length, count);
  assert.ok(Math.abs(world.read("guard", "position").position[0] + world.origin[0] - x) < 1e-4);
});
