import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { studioTest } from "./support/harness.js";
import { program, serveGame, serveScene } from "./support/server.js";
import { eventually, numbersIn, says } from "./support/studio.js";

const yard = { scene: "yard.xml" };

const coloursIn = (canvas) =>
  canvas.evaluate((element) => {
    const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });

studioTest(
  "the gallery has every scene, draws them, and asks before it drops changes",
  yard,
  async (studio, page) => {
    await studio.pause();
    await page.getByRole("slider", { name: "sight", exact: true }).press("ArrowRight");
    await studio.button("Save").waitFor();
    await studio.tab("Gallery");
    const card = (name) => page.getByRole("button", { name: new RegExp(`^${name} `) });
    await card("yard").waitFor();
    const names = await page.locator(".scene b").allInnerTexts();
    for (const file of (await readdir(studio.folder)).filter((name) => name.endsWith(".xml"))) {
      assert.ok(names.includes(file.replace(".xml", "")), file);
    }
    for (const name of ["artillery", "courtyard"]) {
      await eventually(async () => assert.ok((await coloursIn(card(name).locator("canvas"))) > 20));
    }

    await card("courtyard").click();
    await says(page.getByRole("dialog"), /yard.xml has changes that are not saved/);
    await studio.press("Save them");
    await studio.species("guard").waitFor();
    await says(page.getByRole("heading", { level: 1 }), /courtyard/);
    assert.doesNotMatch(await studio.read("yard.xml"), /sight="10"/);
  },
);

studioTest(
  "three chases on tiles are redrawn side by side as a piece is dragged",
  yard,
  async (studio, page) => {
    await studio.tab("Chases");
    const tilesOf = (name) =>
      studio
        .region(name)
        .locator("rect")
        .evaluateAll((all) =>
          all.map(({ x, y }) => [x, y].map((part) => Math.round(part.baseVal.value + 0.44))),
        );
    const basic = studio.region("Basic");
    await basic.getByRole("button", { name: "Hunter at 2, 9" }).press("ArrowUp");
    const { x, y, width, height } = await basic.locator("svg").boundingBox();
    await basic.getByRole("button", { name: "Prey at 21, 2" }).hover();
    await page.mouse.down();
    await page.mouse.move(x + (11.5 * width) / 24, y + (5.5 * height) / 12);
    await page.mouse.up();

    const walk = (rows) => rows.map((row, n) => [2 + n, row]);
    await eventually(async () =>
      assert.deepEqual(await tilesOf("Basic"), walk([8, 7, 6, 5, 5, 5, 5, 5, 5, 5])),
    );
    assert.deepEqual(await tilesOf("Bresenham"), walk([8, 8, 7, 7, 7, 6, 6, 6, 5, 5]));
    assert.deepEqual((await tilesOf("Division and remainder")).at(-1), [11, 5]);
    await page.getByRole("checkbox", { name: "Diagonal steps" }).uncheck();
    await says(studio.region("Bresenham"), /12 steps/);
  },
);

studioTest(
  "interception beats pursuit, and takes the time that geometry gives",
  yard,
  async (studio) => {
    await studio.tab("Chases");
    const seconds = async (name) =>
      numbersIn(await studio.region(name).locator(".result").innerText())[0];
    // From rest or not, no hunter at 3.6 meets the prey at 3 sooner than on the straight course.
    const soonest = (dx, dy) =>
      (3 * dx + Math.sqrt(9 * dx * dx + 3.96 * (dx * dx + dy * dy))) / 3.96;
    const agrees = (dx, dy) =>
      eventually(async () =>
        assert.ok(Math.abs((await seconds("Intercept")) - soonest(dx, dy)) < 0.45),
      );
    await agrees(-6, 8);
    assert.ok((await seconds("Intercept")) < (await seconds("Seek")));
    const hunter = studio.region("Seek").getByRole("button", { name: /^Hunter/ });
    for (let n = 0; n < 6; ++n) await hunter.press("ArrowLeft");
    await agrees(0, 8);
  },
);

async function writeReplay(scene) {
  const file = `${scene}.html`;
  await promisify(execFile)(program("VELD"), ["run", scene, "--steps", "90", "--html", file]);
  return { address: pathToFileURL(file).href, stop() {} };
}

studioTest(
  "a replay is one file that plays to its end, and scrubs",
  { ...yard, start: writeReplay },
  async (studio, page) => {
    await studio.passes(90);
    await studio.button("Play").waitFor();
    await says(studio.region("Populations"), /cart\s+1/);
    const pixelOf = await studio.survey();
    const cartIsAt = (...place) =>
      eventually(async () => {
        const [x, y] = pixelOf(...place);
        const pixels = await studio.pixels(await studio.colourOf("cart"), 30);
        assert.ok(pixels.filter(([a, b]) => Math.hypot(a - x, b - y) < 20).length > 100);
      });
    await cartIsAt(10, 34);
    await page.getByRole("slider", { name: "Timeline" }).press("Home");
    await cartIsAt(4, 34);
    await studio.stepOnce();
  },
);

studioTest(
  "a game's own world is shown and tuned, with no gallery or timeline",
  { ...yard, start: serveGame },
  async (studio, page) => {
    await studio.passes(5);
    assert.equal(await page.getByRole("tab", { name: "Gallery" }).count(), 0);
    assert.equal(await studio.button("Step back").count(), 0);
    await page.getByRole("spinbutton", { name: "sight, exactly" }).fill("50");
    await studio.keys("Enter");
    await studio.counts("hen", 0);
  },
);

const markup = "<img src=x onerror=alert(1)>";

async function serveMarkup(scene) {
  const file = join(scene, "..", `${markup}.xml`);
  const escaped = markup.replace("<", "&lt;");
  const species = `<species name="a"><look color="${escaped}" shape="${escaped}"/></species>`;
  await writeFile(
    file,
    `<!-- ${markup} -->\n<scene version="1">${species}<spawn species="a"/></scene>\n`,
  );
  return serveScene(file);
}

studioTest(
  "what a scene's file says is shown as text, never as markup",
  { ...yard, start: serveMarkup },
  async (studio, page) => {
    assert.equal(await page.getByRole("heading", { level: 1 }).innerText(), `${markup}.xml`);
    await studio.tab("Breakpoints");
    await page.getByRole("textbox", { name: "When this becomes true" }).fill(markup);
    await studio.keys("Enter");
    await says(studio.alert, /^Not done/);
    await studio.tab("Gallery");
    await page.getByRole("button", { name: `${markup} ${markup}` }).waitFor();
    assert.equal(await page.locator("img").count(), 0);
  },
);

studioTest(
  "a wrong token and a lost server are told plainly",
  { ...yard, expected: /^Failed to load resource/ },
  async (studio, page) => {
    await page.goto(studio.server.address.replace(/token=.*/, "token=wrong"));
    await says(studio.alert, /does not know this page's token/);
    await page.goto(studio.server.address);
    await studio.world.waitFor();
    await studio.server.stop();
    await says(studio.alert, /server does not answer.*keeps trying/);
    await studio.press("Step forward");
    await page.getByText("Not done: The studio's server does not answer.").waitFor();
  },
);
