import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Scene, VeldError, World } from "veld";

const nativeHash = (...call) =>
  BigInt(
    `0x${JSON.parse(execFileSync(process.env.VELD, ["run", ...call, "--json"], { stdio: "pipe" })).hash}`,
  );

function run(world, steps) {
  for (let n = 0; n < steps; ++n) world.step();
  return world;
}

const yard = `<scene version="1"><world size="100 80" rate="10"/>
  <species name="player" roles="player"><body kind="host"/></species>
  <species name="猫" roles="pet cat">
    <params pace="2"/><vars fed="0"/><look color="grey"/>
    <body speed="pace" force="1000" response="0" radius="0.25"/>
    <sense name="owner" role="player" range="200"/>
    <brain>
      <on signal="food"><change var="fed" by="signal.value"/><go to="eat"/></on>
      <state name="follow"><seek target="owner"/></state><state name="eat"/>
    </brain>
  </species>
  <spawn species="player" at="50 10"/><spawn species="猫" at="10 10"/></scene>`;

const refusal = (kind, message) => ({ name: "VeldError", kind, message });

for (const file of readdirSync("scenes").filter((name) => name.endsWith(".xml"))) {
  test(`${file} ends with the native hash`, async () => {
    const world = run(new World(await Scene.load(`scenes/${file}`)), 300);
    assert.equal(world.hash(), nativeHash(`scenes/${file}`, "--steps", "300"));
  });
}

test("so does one whose seed, param and population are changed", async () => {
  const scene = await Scene.load("scenes/evolved-deer.xml");
  scene.setSeed(2n ** 63n);
  scene.setParam("deer", "evolved", 0.0123);
  scene.setPopulation("deer", 3000);
  const changes = ["--seed", 2n ** 63n, "--set", "deer.evolved=0.0123", "--spawn", "deer=3000"];
  assert.equal(
    run(new World(scene), 50).hash(),
    nativeHash("scenes/evolved-deer.xml", "--steps", 50, ...changes),
  );
});

test("a snapshot goes to the native program and back", async () => {
  const world = run(new World(await Scene.load("scenes/guards.xml")), 40);
  writeFileSync("relay.veld", world.save());
  nativeHash("scenes/guards.xml", "--resume", "relay.veld", "--steps", 40, "--save", "relay.veld");
  const expected = run(world, 80).hash();
  assert.equal(run(new World(readFileSync("relay.veld")), 40).hash(), expected);
  world.restore(readFileSync("relay.veld"));
  assert.equal(world.info.steps, 80);
  assert.throws(() => world.restore(world.save().slice(0, -1)), refusal("bad input", /cut off/));
});

test("a game drives its agents, and reads what comes of it", () => {
  const world = new World(Scene.parse(yard));
  assert.deepEqual(world.species[1], {
    name: "猫",
    roles: ["pet", "cat"],
    states: ["follow", "eat"],
    vars: ["fed"],
    look: { color: "grey" },
    radius: 0.25,
  });
  const [player] = world.read("player", "id").id;
  const [cat] = world.read("猫", "id").id;
  world.place(player, [10, 70]);
  world.setParam("猫", "pace", 5);
  assert.equal(world.param("猫", "pace"), 5);
  assert.equal(world.advance(0.2), 2);
  assert.deepEqual([...world.read("猫", "velocity").velocity], [0, 5, 0]);
  assert.deepEqual([...world.evaluate("猫", "owner.distance")], [59]);
  assert.deepEqual(world.info, {
    steps: 2,
    time: 0.2,
    rate: 10,
    population: 2,
    dimensions: 2,
    size: [100, 80, world.info.size[2]],
  });

  world.setVar(cat, "fed", 1);
  world.signal(cat, "food", 2);
  world.makeNoise("food", [10, 11], 3, 4);
  world.step();
  assert.deepEqual([...world.evaluate("猫", "fed")], [7]);
  assert.deepEqual([...world.read("猫", "state").state], [1]);
  const { position, ...entered } = world.events()[0];
  assert.deepEqual(entered, {
    kind: "entered",
    step: 3,
    agent: cat,
    other: null,
    species: "猫",
    name: "eat",
    value: 0,
    ticket: 0,
  });
  assert.equal(position[0], 10);

  const kittens = world.spawn("猫", { count: 3, at: [20, 20], radius: 2 });
  world.despawn(kittens[1]);
  assert.deepEqual(
    [...kittens].map((id) => world.alive(id)),
    [true, false, true],
  );
  assert.throws(() => world.despawn(kittens[1]), { kind: "stale id" });
  world.setWeight("猫", "follow", "seek", "fed");
  world.reload(Scene.parse(yard.replace('pace="2"', 'pace="3"')));
  assert.equal(world.param("猫", "pace"), 3);
});

test("a scene is read in the encoding that it declares, and in no other", () => {
  const bytesOf = (head, name) =>
    Buffer.from(`${head}<scene><species name="${name}"/></scene>`, "latin1");
  const nameIn = (encoding, name) =>
    new World(Scene.parse(bytesOf(`<?xml version="1.0" encoding="${encoding}"?>`, name))).species[0]
      .name;
  assert.equal(nameIn("GBK", "\xBB\xA2"), "虎");
  assert.equal(nameIn("ISO-8859-1", "\x8A\xE9"), "Šé");
  assert.throws(() => Scene.parse(bytesOf("", "\xBB\xA2")), refusal("bad input", /not UTF-8/));
});

test("the level can be changed", async () => {
  const dungeon = new World(await Scene.load("scenes/dungeon.xml"));
  dungeon.setTile(2, 2, Infinity);
  const [x, y] = dungeon.read("thief", "position").position;
  assert.notDeepEqual([Math.floor(x), Math.floor(y)], [2, 2]);
  dungeon.setCameras([1, 2], [3, 4]);
  const keep = new World(await Scene.load("scenes/guards.xml"));
  assert.throws(() => keep.setOpen("trapdoor", false), refusal("bad input", /"trapdoor"/));
});

test("arrays outlive the growth of the engine's memory, and their world", () => {
  const world = new World(Scene.parse(yard));
  const { position } = world.read("猫", "position");
  const matrix = new Float32Array(17 + 16).subarray(1);
  world.spawn("猫", { count: 500_000 }); // far more than the memory that it starts with
  assert.equal(world.readInto("猫", { matrix }), 2);
  world.dispose();
  assert.deepEqual([...position], [10, 10, 0]);
  assert.deepEqual([...matrix.slice(12, 16)], [10, 10, 0, 1]);
  assert.throws(() => world.step(), { kind: "disposed" });
});

test("mistakes are exceptions with the native messages, and the world runs on", async () => {
  writeFileSync("broken.xml", yard.replace("<seek", "<sek"));
  const { stdout, stderr } = spawnSync(process.env.VELD, ["run", "broken.xml"], {
    encoding: "utf8",
  });
  await assert.rejects(Scene.load("broken.xml"), refusal("bad input", (stdout + stderr).trimEnd()));
  await assert.rejects(Scene.load("gone.xml"), refusal("bad input", /gone.xml.*no such file/));
  assert.match(Scene.parse(yard.replace('role="player"', 'role="ghost"')).warnings[0], /"ghost"/);
  const tiled = () =>
    Scene.parse('<scene version="1"><world map="a.tmx"/></scene>', { "a.tmx": "<map/>" });
  assert.throws(tiled, /veld convert/);

  const world = new World(Scene.parse(yard));
  for (const misuse of [
    () => world.count("dog"),
    () => world.place(0n, [NaN, 0]),
    () => world.placeAll([0n, 1n], [1, 2, 3]),
    () => world.spawn("猫", { count: 1.5 }),
    () => world.read("猫", "colour"),
    () => world.readInto("猫", { position: new Float64Array(3) }),
    () => world.advance(-1),
    () => world.count(),
  ]) {
    assert.throws(misuse, VeldError, String(misuse));
  }
  assert.equal(run(world, 5).hash(), run(new World(Scene.parse(yard)), 5).hash());
});

test("with no memory left, a call is refused and the world runs on", () => {
  const vars = Array.from({ length: 900 }, (_, n) => `v${n}="0"`).join(" ");
  const world = new World(
    Scene.parse(`<scene version="1"><species name="a"><vars ${vars}/></species></scene>`),
  );
  assert.throws(() => world.spawn("a", { count: 9_000_000 }), { kind: "out of memory" });
  world.step();
  world.dispose();
});

test("a scene's numbers are rounded as JavaScript rounds them", () => {
  const read = (text) => {
    const world = new World(
      Scene.parse(`<scene version="1"><species name="a"><params p="${text}"/></species></scene>`),
    );
    const value = world.param("a", "p");
    world.dispose();
    return value;
  };
  for (const text of ["0.1", "-.5", "+5.", "16777217", "1.17549435e-38", "2.5E+3", "0e9", "7e-3"]) {
    assert.equal(read(text), Math.fround(Number(text)), text);
  }
  assert.equal(read("1e1-2+3"), 11);
  for (const text of ["1e39", "0x10", "1e"]) assert.throws(() => read(text), VeldError, text);
});

test("the package stays small", () => assert.ok(statSync(process.env.PACKED).size < 700_000));

test("the manual's examples run", async () => {
  const blocks = [...readFileSync(process.env.MANUAL, "utf8").matchAll(/```js\n(.*?)```/gs)];
  assert.ok(blocks.length > 0);
  for (const [n, [, code]] of blocks.entries()) {
    writeFileSync(`manual${n}.js`, code);
    await import(`../manual${n}.js`);
  }
});
