import assert from "node:assert/strict";
import { studioTest } from "./support/harness.js";
import { eventually, holds, says } from "./support/studio.js";

const yard = { scene: "yard.xml" };

async function typeIn(studio, name, text) {
  await studio.exactly(name).selectText();
  await studio.page.keyboard.type(text);
}

async function savesAs(studio, pattern) {
  await studio.button("Save").waitFor();
  await studio.keys("Control+s");
  await studio.button("Saved").waitFor();
  assert.match(await studio.read("yard.xml"), pattern);
}

studioTest("Ctrl+S in a number box saves what is typed there", yard, async (studio) => {
  await studio.pause();
  await typeIn(studio, "sight", "1234.567");
  await studio.replace("yard.xml", 'weight="2"', 'weight="4"');
  await holds(studio.exactly("seek prey in hunt"), "4");
  await savesAs(studio, /sight="1234.567"/);
  assert.equal(await studio.exactly("sight").inputValue(), "1234.567");
  assert.ok(await studio.exactly("sight").evaluate((box) => box.scrollWidth <= box.clientWidth));

  for (const [typed, why] of [
    ["-", /needs a number/],
    ["-3", /^Not done: .*weight/],
  ]) {
    await typeIn(studio, "seek prey in hunt", typed);
    await studio.keys("Control+s");
    await says(studio.alert, why);
    await holds(studio.exactly("seek prey in hunt"), "4");
  }
});

studioTest("Ctrl+Z in a number box shows the value that is saved", yard, async (studio) => {
  await studio.pause();
  const shows = (value) => holds(studio.exactly("sight"), value);
  await typeIn(studio, "sight", "12");
  await studio.keys("Enter");
  await savesAs(studio, /sight="12"/);
  await studio.keys("Control+z");
  await shows("10");
  await savesAs(studio, /sight="10"/);

  await typeIn(studio, "sight", "25");
  await studio.keys("Control+z");
  await shows("10");
  await studio.button("Saved").waitFor();
  await studio.keys("Control+y");
  await shows("25");
  await typeIn(studio, "sight", "99");
  await studio.keys("Escape");
  await shows("25");
  await savesAs(studio, /sight="25"/);
});

studioTest("Ctrl+S waits for a value that is behind a slow one", yard, async (studio, page) => {
  await studio.pause();
  let release;
  const released = new Promise((done) => (release = done));
  await page.route("**/api/slide", (route) => released.then(() => route.continue()));
  for (const value of ["11", "12"]) {
    await typeIn(studio, "sight", value);
    await studio.keys("Enter");
  }
  await studio.keys("Control+s");
  release();
  await eventually(async () => assert.match(await studio.read("yard.xml"), /sight="12"/));
});

studioTest("Ctrl+S in the name of a path saves the path so far", yard, async (studio, page) => {
  await studio.pause();
  await studio.press("Path");
  await studio.clickAt(20, 20);
  await studio.clickAt(30, 25);
  await page.getByRole("combobox", { name: "Name of the path" }).fill("round");
  await savesAs(studio, /<path name="round" points="[^;"]+;[^;"]+"/);
});
