import assert from "node:assert/strict";
import { studioTest } from "./support/harness.js";
import { eventually, near, numbersIn, says } from "./support/studio.js";

const yard = { scene: "yard.xml" };

studioTest(
  "a click shows an agent's senses, pulls, vars, live state and conditions",
  yard,
  async (studio, page) => {
    await studio.rewind();
    await studio.move([40, 10], [18, 10]);
    await eventually(async () => near(await studio.position(), [18, 10], 0.3));
    await studio.clickAt(10, 10);
    await studio.stepOnce();
    await studio.stepOnce();
    await says(studio.region("Senses"), /prey\s+1 in range · hen 1 at (7\.9|8)/);
    await says(studio.region("Behaviours"), /seek prey\s+\d+%\s+wander\s+\d+%/);
    await says(studio.region("Vars"), /meals\s+0/);
    const live = page.locator(".state[aria-current]");
    await says(
      live,
      /^hunt[^]*when prey.distance below 2\s+prey.distance (7\.9|8)[\d.]*\s+✕ false/,
    );
    assert.equal(await page.locator(".arrows path").count(), 3);

    // The arrow of the first behaviour runs from the fox towards the hen, past the second.
    const [x, y] = (await studio.survey())(10, 10);
    await eventually(async () => {
      const arrow = await studio.pixels(await studio.colour("series-0"), 4);
      assert.ok(
        arrow.filter(([a, b]) => a > x + 66 && a < x + 104 && Math.abs(b - y) < 9).length > 25,
      );
    });
  },
);

studioTest("agents are spawned, dragged and deleted", yard, async (studio, page) => {
  await studio.pause();
  await studio.species("hen").click();
  await studio.press("Spawn");
  await studio.clickAt(30, 20);
  await studio.counts("hen", 2);
  await page.getByRole("combobox", { name: "How many" }).selectOption("10");
  await studio.clickAt(50, 22);
  await studio.counts("hen", 12);

  await studio.press("Select");
  await studio.move([30, 20], [25, 26]);
  await eventually(async () => near(await studio.position(), [25, 26], 0.3));
  await studio.press("Delete");
  await studio.clickAt(25, 26);
  await studio.counts("hen", 11);
});

studioTest(
  "walls are painted on a map and cleared, and are saved in its text",
  { scene: "dungeon.xml" },
  async (studio) => {
    await studio.rewind();
    await studio.press("Walls");
    await studio.drag([9.5, 1.5], [14.5, 1.5]);
    await studio.drag([11.5, 3.5], [12.5, 3.5]);
    await studio.tab("Text");
    await says(studio.editor, /#\.{6}#\.{5}###\./);
    await studio.save();
    const rows = (await studio.read("dungeon.xml")).split("\n").map((row) => row.trim());
    assert.equal(rows[5], "#......#.######....#...........#");
    assert.equal(rows[7], "#......#.....###.......#####...#");
  },
);

studioTest("a wall that is drawn in the open stops an agent", yard, async (studio, page) => {
  await studio.rewind();
  await studio.clickAt(4, 34);
  await studio.press("Walls");
  await studio.drag([9, 28], [9, 39.5]);
  await studio.save();
  assert.match(await studio.read("yard.xml"), /<obstacle [^>]*points="/);
  await page.getByRole("combobox", { name: "Speed" }).selectOption("8×");
  await studio.play();
  await studio.passes(200);
  assert.ok((await studio.position())[0] < 9);
});

studioTest(
  "a path is drawn point by point, shown, and saved under its name",
  yard,
  async (studio, page) => {
    await studio.pause();
    await studio.press("Path");
    await page.getByRole("combobox", { name: "Name of the path" }).fill("round");
    await page.getByRole("checkbox", { name: "Loop" }).check();
    for (const point of [
      [20, 15],
      [50, 15],
      [35, 28],
    ])
      await studio.clickAt(...point);
    await studio.press("Finish");
    await studio.save();
    const [path] = /<path name="round"[^>]*>/.exec(await studio.read("yard.xml"));
    assert.match(path, /loop="true"/);
    near(numbersIn(path), [20, 15, 50, 15, 35, 28], 0.5);
    const [x, y] = (await studio.survey())(33, 15);
    await eventually(async () => {
      const ground = await studio.pixels(await studio.colour("ground"), 6);
      assert.ok(!ground.some(([a, b]) => Math.hypot(a - x, b - y) < 3));
    });
  },
);

studioTest(
  "a driven agent obeys the keys and the mouse, and is hunted",
  yard,
  async (studio, page) => {
    await studio.clickAt(40, 10);
    await says(studio.identity, /hen/);
    await studio.keys("6");
    await page.keyboard.down("ArrowDown");
    await eventually(async () => assert.ok((await studio.position())[1] > 14));
    await page.keyboard.up("ArrowDown");
    near((await studio.position()).slice(0, 1), [40], 0.5);

    await page.mouse.move(...(await studio.survey())(16, 12));
    await studio.counts("hen", 0);
    await page.getByText("It did not survive").waitFor();
  },
);

studioTest(
  "a frame that shows an older selection does not undo a newer one",
  yard,
  async (studio, page) => {
    await studio.rewind();
    const releases = [];
    const held = [0, 1].map(() => new Promise((release) => releases.push(release)));
    await page.route("**/api/select", (route) => held.shift().then(() => route.continue()));
    await studio.world.focus();
    await studio.keys("n", ".", "n");
    releases[0]();
    await studio.passes(1);
    await studio.keys("Delete");
    releases[1]();
    await studio.counts("hen", 0);
    await studio.counts("fox", 1);
  },
);
