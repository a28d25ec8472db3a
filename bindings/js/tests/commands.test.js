import assert from "node:assert/strict";
import { test } from "node:test";
import { Scene, VeldError, World } from "veld";

const camp = () =>
  new World(
    Scene.parse(`<scene version="1"><world size="40 40" edges="wall" rate="20"/>
  <obstacle points="20 0; 20 30" radius="0.5"/>
  <species name="unit" roles="troop"><vars ore="0"/><body speed="4" radius="0.4"/></species>
  <species name="worker"><vars age="0" ore="0"/><memory name="home"/>
    <brain>
      <on signal="gift"><change var="ore" by="signal.value"/></on>
      <state name="dig" task="dig" next="rest" otherwise="sulk"/>
      <state name="rest"/><state name="sulk"/>
    </brain>
  </species></scene>`),
  );
const west = [10, 5];
const east = [30, 5];

function tickets(world, kind, steps) {
  const found = [];
  for (let n = 0; n < steps; ++n) {
    world.step();
    for (const event of world.events()) if (event.kind === kind) found.push(event.ticket);
  }
  return found;
}

function assertNear(actual, expected) {
  const isNear = expected.every((number, n) => Math.abs(actual[n] - number) < 0.1);
  assert.ok(isNear, `${actual} is not near ${expected}`);
}

test("orders queue, and end in events with their tickets", () => {
  const world = camp();
  const [unit] = world.spawn("unit", { at: [5, 5] });
  const first = world.order(unit, { to: [9, 5], value: 3 });
  const second = world.order(unit, { to: [9, 15], queue: true, within: 4 });
  assert.deepEqual(world.orders(unit), [
    { ticket: first, name: "move", to: [9, 5, 0], target: null, value: 3 },
    { ticket: second, name: "move", to: [9, 15, 0], target: null, value: 0 },
  ]);
  assertNear([world.remainingDistance(unit)], [4]);
  assertNear(world.way(unit).corners.slice(-3), [9, 5, 0]);
  world.step();
  assert.equal(world.settled(unit), false);
  assert.deepEqual(tickets(world, "order done", 300), [first, second]);
  assert.ok(world.read("unit", "position").position[1] < 14);
  assert.equal(world.settled(unit), true);
  assert.deepEqual([world.way(unit), world.remainingDistance(unit)], [null, null]);
});

test("a group's order is cancelled", () => {
  const world = camp();
  const squad = world.spawn("unit", { count: 4, at: [8, 8], radius: 3 });
  const ticket = world.order(squad.subarray(0, 3), { name: "follow", target: squad[3] });
  assert.deepEqual(world.orders(squad[2]), [
    { ticket, name: "follow", to: null, target: squad[3], value: 0 },
  ]);
  world.cancelOrders(squad[0]);
  world.cancelOrders([squad[1]]);
  assert.deepEqual(tickets(world, "order failed", 2), [ticket, ticket]);
  world.cancelOrder(ticket);
  assert.deepEqual(tickets(world, "order failed", 2), [ticket]);
});

test("a state waits for its task", () => {
  const world = camp();
  const [worker] = world.spawn("worker", { at: [5, 5] });
  world.finishTask(tickets(world, "task", 2)[0], false);
  world.advance(0.1);
  assert.ok(world.isIn(worker, "sulk"));
  world.setState(worker, "dig");
  const [dropped] = tickets(world, "task", 2);
  world.setState(worker, "sulk");
  assert.deepEqual(tickets(world, "task cancelled", 2), [dropped]);
  world.setState(worker, "dig");
  world.finishTask(tickets(world, "task", 2)[0]);
  world.advance(0.1);
  assert.ok(world.isIn(worker, "rest"));
});

test("the game turns, pushes and controls a body", () => {
  const world = camp();
  const [unit] = world.spawn("unit", { at: [5, 5], heading: [0, 1] });
  assertNear(world.read("unit", "heading").heading, [0, 1, 0]);
  assert.throws(() => world.spawn("unit", { heading: [NaN, 0] }), VeldError);
  assert.equal(world.count("unit"), 1);
  world.push(unit, [20, 0]);
  world.step();
  assert.ok(world.read("unit", "velocity").velocity[0] > 15);
  world.takeControl(unit);
  assert.equal(world.controlled(unit), true);
  world.releaseControl(unit);
  assert.equal(world.controlled(unit), false);
});

test("a memory holds an agent or a point", () => {
  const world = camp();
  const [unit] = world.spawn("unit", { at: [9, 5] }); // its id is 0n, which is falsy
  const [worker] = world.spawn("worker", { at: [5, 5] });
  world.setTarget(worker, "home", unit);
  assert.equal(world.target(worker, "home").agent, unit);
  world.setTarget(worker, "home", [2, 3]);
  assert.deepEqual(world.target(worker, "home"), { agent: null, position: [2, 3, 0] });
  world.setTarget(worker, "home", null);
  assert.equal(world.target(worker, "home"), null);
});

test("handles stand for names, and vars go in bulk", () => {
  const world = camp();
  const species = world.speciesHandle("worker");
  const [ore, rest] = [world.varHandle(species, "ore"), world.stateHandle(species, "rest")];
  const ids = [...world.spawn(species, { at: [5, 5] }), ...world.spawn("unit", { at: [9, 5] })];
  world.setVars(ids, ore, [1, 2]);
  world.signal(ids[0], world.signalHandle("gift"), 4);
  world.step();
  assert.deepEqual([...world.readVars(ids, ore)], [5, 2]);
  assert.deepEqual([...world.readVars(ids, "ore")], [5, 2]);
  assert.equal(world.isIn(ids[0], rest), false);
  world.setState(ids[0], rest);
  assert.equal(world.isIn(ids[0], rest), true);
});

test("the level answers for a body", () => {
  const world = camp();
  const { reaches, length, corners } = world.findWay("unit", west, east);
  assert.ok(reaches && length > 50 && corners.length > 6);
  assertNear(corners, west);
  assertNear(corners.slice(-3), east);
  assert.equal(world.canReach("unit", west, east), true);
  assert.deepEqual(
    [world.sees("unit", west, east), world.sees("unit", west, [5, 5])],
    [false, true],
  );
  const { blocked, end } = world.cast("unit", west, east);
  assert.ok(blocked && end[0] > 18 && end[0] < 20);
  assert.ok(world.nearestGround("unit", [19.8, 5])[0] < 19.5);
  const place = world.randomPlace("unit", west, 3, 2 ** 32 - 1);
  assert.ok(Math.abs(place[0] - 10) <= 3);
  assert.deepEqual(world.randomPlace("unit", west, 3, 2 ** 32 - 1), place);
});

test("players are found in volumes, however many", () => {
  const world = camp();
  const [far] = world.spawn("unit", { at: [16, 5] });
  const [near] = world.spawn("unit", { at: [10, 7] });
  const find = (volume) => [...world.findPlayers("troop", { origin: west, ...volume })];
  assert.deepEqual(find({ kind: "ball", radius: 9 }), [near, far]);
  assert.deepEqual(find({ kind: "box", extent: [1, 14, 1], degrees: 90 }), [far]);
  assert.deepEqual(find({ kind: "cone", extent: [8, 0], degrees: 30 }), [far]);
  assert.deepEqual(find({ kind: "segment", extent: [8, 0], radius: 0.1 }), [far]);
  world.spawn("unit", { count: 600 });
  assert.equal(new Set(find({ kind: "ball", radius: 99 })).size, 602);
});

test("mistaken commands and queries are refused", () => {
  const world = camp();
  const [unit] = world.spawn("unit", { at: west });
  for (const misuse of [
    () => world.order(unit, {}),
    () => world.cancelOrder(1.5),
    () => world.finishTask(undefined),
    () => world.push(unit, [1]),
    () => world.setVars([unit], "ore", [1, 2]),
    () => world.varHandle("unit", "gold"),
    () => world.isIn(unit),
    () => world.canReach("dog", west, east),
    () => world.randomPlace("unit", west, 3, -1),
    () => world.findPlayers("troop", { kind: "cube", origin: west }),
  ]) {
    assert.throws(misuse, VeldError, String(misuse));
  }
});
