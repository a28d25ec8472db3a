import assert from "node:assert/strict";
import { studioTest } from "./support/harness.js";
import { eventually, near, says } from "./support/studio.js";

const yard = { scene: "yard.xml" };
const within = (pixels, [x, y], reach) =>
  pixels.filter(([a, b]) => Math.hypot(a - x, b - y) < reach);
const shows = (studio, colour, least, tolerance) =>
  eventually(async () => {
    const { length } = await studio.pixels(colour, tolerance);
    assert.ok(length >= least, `only ${length} pixels of ${colour}`);
    return length;
  });

studioTest(
  "each species is drawn where it is, in its own shape and colour",
  yard,
  async (studio) => {
    await studio.rewind();
    const pixelOf = await studio.survey();
    const places = { fox: [10, 10], hen: [40, 10], cart: [4, 34] };
    const shapes = new Set();
    for (const [name, place] of Object.entries(places)) {
      await eventually(async () => {
        const pixels = await studio.pixels(await studio.colourOf(name), 30);
        assert.ok(within(pixels, pixelOf(...place), 20).length > 60, name);
        for (const other of Object.values(places).filter((one) => one !== place)) {
          assert.ok(within(pixels, pixelOf(...other), 20).length < 15, name);
        }
      });
      shapes.add(await studio.species(name).locator("path").getAttribute("d"));
    }
    assert.equal(shapes.size, 3);
  },
);

studioTest("a creature points the way that it goes", yard, async (studio) => {
  // A dart has a narrow nose and a wide tail, so what is far from its axis is behind its centre.
  const points = (place, [dx, dy]) =>
    eventually(async () => {
      const [x, y] = (await studio.survey())(...place);
      const body = within(await studio.pixels(await studio.colourOf("fox"), 60), [x, y], 20);
      const wings = body.filter(([a, b]) => Math.abs((a - x) * dy - (b - y) * dx) > 7);
      assert.ok(wings.length > 10);
      assert.ok(wings.every(([a, b]) => (a - x) * dx + (b - y) * dy < 1));
    });
  await studio.rewind();
  await studio.move([40, 10], [16, 16]);
  await eventually(async () => near(await studio.position(), [16, 16], 0.3));
  await studio.clickAt(10, 10);
  for (let step = 0; step < 3; ++step) await studio.stepOnce();
  await says(studio.region("Behaviours"), /seek/);
  const centre = await studio.position();
  await studio.clickAt(30, 25);
  await points(centre, [Math.SQRT1_2, Math.SQRT1_2]);
});

studioTest(
  "the view pans, zooms about the pointer, fits and follows",
  yard,
  async (studio, page) => {
    await studio.rewind();
    const fitted = await studio.survey();
    await studio.drag([30, 25], [35, 20]);
    near(await studio.placeAt(...fitted(35, 20)), [30, 25], 0.5);
    await page.mouse.wheel(0, -300);
    await eventually(async () => assert.ok((await studio.survey()).scale > 1.5 * fitted.scale));
    near(await studio.placeAt(...fitted(35, 20)), [30, 25], 0.5);
    await studio.press("Show the whole world");
    near(await studio.placeAt(...fitted(35, 20)), [35, 20], 0.3);

    await studio.clickAt(4, 34);
    await studio.press("Follow the selected agent");
    await studio.play();
    await studio.passes(30);
    await studio.pause();
    await eventually(async () =>
      near(await studio.placeAt(...fitted(30, 20)), await studio.position(), 0.4),
    );
  },
);

studioTest(
  "a trail shows the way that was taken, until trails are turned off",
  yard,
  async (studio) => {
    await studio.rewind();
    await studio.press("Play");
    await studio.passes(60);
    await studio.pause();
    const place = (await studio.survey())(1.5 + (await studio.step()) / 15, 34);
    const bare = async () =>
      within(await studio.pixels(await studio.colour("ground"), 25), place, 6).length;
    const withTrail = await eventually(async () => {
      const count = await bare();
      assert.ok(count < 95); // of the 113 in the disc
      return count;
    });
    await studio.keys("t");
    await eventually(async () => assert.ok((await bare()) > withTrail + 10));
  },
);

studioTest(
  "a map's walls, marsh and flow field are drawn on their tiles, and in 3D",
  { scene: "dungeon.xml" },
  async (studio, page) => {
    await studio.rewind();
    const pixelOf = await studio.survey();
    const wall = await studio.colour("wall");
    const walls = await studio.pixels(wall, 4);
    assert.ok(within(walls, pixelOf(7.5, 2.5), 5).length > 50);
    assert.equal(within(walls, pixelOf(5.5, 13.5), 5).length, 0);
    const marsh = await studio.pixels(await studio.colour("rough"));
    assert.ok(within(marsh, pixelOf(17.5, 11.5), 30).length > 1500);

    await studio.press("Break on entering run");
    await studio.press("Play");
    await page.getByText(/^Paused:/).waitFor();
    await studio.stepOnce();
    await studio.stepOnce();
    await studio.press("Layers");
    await page.getByRole("combobox", { name: "Field" }).selectOption("thief run");
    await shows(studio, await studio.colour("growth"), 15_000, 30);
    await studio.press("3D");
    await eventually(async () => {
      const corner = pixelOf(31.5, 15.5);
      assert.ok(within(walls, corner, 5).length > 50);
      assert.equal(within(await studio.pixels(wall, 4), corner, 5).length, 0);
    });
    await shows(studio, wall, 5000, 4);
  },
);

studioTest(
  "obstacles are drawn, and one that moves is seen to",
  { scene: "obstacles.xml" },
  async (studio) => {
    await studio.rewind();
    const pixelOf = await studio.survey();
    const solidAt = async (...place) =>
      within(await studio.pixels(await studio.colour("wall"), 4), pixelOf(...place), 4).length > 30;
    assert.ok(await solidAt(22, 12));
    assert.ok(await solidAt(68, 10));
    await eventually(async () => assert.ok(await solidAt(88, 1)));
    await studio.play();
    await eventually(async () => assert.ok(!(await solidAt(88, 1))));
  },
);

studioTest(
  "a navmesh is drawn in 3D, and the pointer finds its upper floor",
  { scene: "guards.xml" },
  async (studio, page) => {
    await studio.pause();
    await says(page.getByRole("list", { name: "Level" }), /mud, cost 4\s+door\s+leap link/);
    assert.equal(await studio.button("3D").getAttribute("aria-pressed"), "true");
    await shows(studio, await studio.colour("rough"), 5000, 14);
    await studio.press("2D");
    const { x, y, width, height } = await studio.world.boundingBox();
    const heights = [];
    for (let n = 1; n < 12; ++n)
      heights.push((await studio.placeAt(x + (n * width) / 12, y + height / 2))[1]);
    assert.ok(Math.max(...heights) > 3 && Math.min(...heights) < 0.5, String(heights));
  },
);

studioTest(
  "a grid is drawn as a field with a key, which can be put away",
  { scene: "ecosystem.xml" },
  async (studio, page) => {
    await studio.pause();
    await says(page.getByRole("note", { name: "Field" }), /grass/);
    const green = await studio.colour("growth");
    await shows(studio, green, 50_000, 30);
    await studio.press("Layers");
    await page.getByRole("combobox", { name: "Field" }).selectOption("None");
    await eventually(async () => assert.ok((await studio.pixels(green, 30)).length < 5000));
  },
);

studioTest("layers draw everyone's senses, and colour by state", yard, async (studio, page) => {
  await studio.rewind();
  const pixelOf = await studio.survey();
  const ground = await studio.colour("ground");
  const bareAtRim = async () => within(await studio.pixels(ground, 25), pixelOf(17, 17), 6).length;
  await eventually(async () => assert.ok((await bareAtRim()) > 105)); // of the 113 in the disc
  await studio.press("Layers");
  await page.getByRole("checkbox", { name: "Everyone's senses" }).check();
  await eventually(async () => assert.ok((await bareAtRim()) < 105));

  await page.getByRole("combobox", { name: "Colours" }).selectOption("By state");
  await eventually(async () => {
    const first = await studio.pixels(await studio.colour("series-0"), 30);
    assert.ok(within(first, pixelOf(10, 10), 20).length > 60);
    assert.ok(within(first, pixelOf(4, 34), 20).length > 60);
  });
});

studioTest("planned ways can be put away", { scene: "dungeon.xml" }, async (studio, page) => {
  await studio.rewind();
  await studio.keys("t");
  for (let step = 0; step < 3; ++step) await studio.stepOnce();
  const bare = async () => (await studio.pixels(await studio.colour("ground"), 12)).length;
  await studio.press("Layers");
  const ways = page.getByRole("checkbox", { name: "Planned ways" });
  await eventually(async () => {
    await ways.check();
    const withWays = await bare();
    await ways.uncheck();
    await studio.pixels("#000000"); // a frame's time
    assert.ok((await bare()) > withWays + 300);
  });
});

studioTest("a drag turns the view in 3D about its middle", yard, async (studio, page) => {
  await studio.rewind();
  await studio.press("3D");
  const { x, y, width, height } = await studio.world.boundingBox();
  const [middle, right] = [0.5, 0.65].map((share) => [x + share * width, y + height / 2]);
  const [centre, before] = [await studio.placeAt(...middle), await studio.placeAt(...right)];
  await page.mouse.down();
  await page.mouse.move(right[0] - 200, right[1], { steps: 4 });
  await page.mouse.up();
  await eventually(async () => {
    const after = await studio.placeAt(...right);
    const from = ([a, b], [c, d]) => Math.hypot(a - c, b - d);
    assert.ok(from(after, before) > 3);
    near([from(after, centre)], [from(before, centre)], 1);
  });
});

studioTest(
  "100,000 agents are drawn, can be picked, and obey a slider",
  { scene: "swarm.xml" },
  async (studio, page) => {
    await studio.pause();
    await studio.counts("gnat", 100_000);
    await shows(studio, await studio.colourOf("gnat"), 20_000, 70);
    await studio.clickAt(700, 500);
    await eventually(async () => near(await studio.position(), [700, 500], 15));
    await page.getByRole("spinbutton", { name: "pace, exactly" }).fill("9");
    await studio.keys("Enter");
    await studio.button("Save").waitFor();
    await studio.stepOnce();
    await studio.stepOnce();
    await says(studio.identity, /speed [4-9]/);
  },
);
