// What the studio shows is what happened.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { studioTest } from "./support/harness.js";
import { program } from "./support/server.js";
import { eventually, says } from "./support/studio.js";

const veld = async (...words) => (await promisify(execFile)(program("VELD"), words)).stdout;

async function assertInReach(page) {
  const covered = await page.locator(".stage button:visible, header button").evaluateAll((all) =>
    all.flatMap((one) => {
      const { x, y, width, height } = one.getBoundingClientRect();
      const top = document.elementFromPoint(x + width / 2, y + height / 2);
      return one.contains(top) ? [] : (one.ariaLabel ?? one.textContent);
    }),
  );
  assert.deepEqual(covered, []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

studioTest("the studio tells the truth", { scene: "famine.xml" }, async (studio, page) => {
  const paused = studio.notice("Paused:");
  const runTo = async (breakpoint) => {
    const { id } = await studio.command("break", breakpoint);
    await studio.command("step", { count: 3000 });
    await paused.waitFor();
    return () => studio.command("unbreak", { id });
  };

  await studio.check("a breakpoint on a var names all who die of it, and why", async () => {
    await studio.load("famine.xml");
    const remove = await runTo({ species: "goat", when: "energy below 0" });
    await says(paused, /goat 0, 1 and 2 have energy below 0/);
    await studio.isAt(11);
    await says(studio.identity, /goat 0\s+It died in step 11, as it found energy below 0\./);
    await says(studio.region("State machine"), /energy -0\.05\d*\s+✓ true/);
    await remove();
    await paused.waitFor({ state: "detached" });
  });

  await studio.check("one on a sense stops when the brain finds it true", async () => {
    await runTo({ species: "sheep", when: "danger.distance below alarm" });
    await says(paused, /sheep 3 and 4 have/);
    await studio.isAt(21);
    await says(page.locator(".state[aria-current]"), /^freeze/);
  });

  await studio.check("a distance has digits enough to tell it from its limit", () =>
    says(studio.region("State machine"), /danger.distance 17\.96\s+alarm 18\s+✓ true/),
  );

  await studio.check("a chart counts the present step, which is no sample", async () => {
    await says(studio.region("States"), /States of sheep[^]*graze\s+0\s+freeze\s+2/);
    await studio.command("seek", { step: 11 });
    await says(studio.region("Populations"), /goat\s+0/);
  });

  await studio.check("a pull that is next to nothing has no arrow", async () => {
    await studio.command("select", { agent: 6 });
    await studio.command("seek", { step: 1 });
    await says(studio.region("Behaviours"), /seek\s+only 0\.00000/);
    assert.equal(await studio.region("Behaviours").locator(".icon-arrow:visible").count(), 0);
  });

  await studio.check("an agent that is eaten tells by whom", async () => {
    await studio.load("yard.xml");
    await studio.command("move", { agent: 1, to: [14, 10] });
    await studio.command("select", { agent: 1 });
    await studio.command("step", { count: 60 });
    await says(studio.identity, /hen 1\s+It died in step \d+, of bite from fox 0\./);
  });

  await studio.check("an agent that was born late has one id, which explain takes", async () => {
    await studio.load("ecosystem.xml", 1000);
    await studio.command("break", { species: "deer", state: "flee" });
    const late = page.getByRole("button", { name: /^deer \d{10,}$/ }).first();
    await studio.tab("Breakpoints");
    let step = 1000;
    do {
      await studio.command("step", { count: 100 });
      await studio.passes(step + 1);
      await paused.waitFor();
      step = await studio.step();
    } while ((await late.count()) === 0);
    const [id] = /\d+/.exec(await late.innerText());
    await says(paused, new RegExp(id));
    await late.click();
    await studio.tab("Agent");
    await says(studio.identity, new RegExp(`^deer ${id}\\s`));
    const scene = join(studio.folder, "ecosystem.xml");
    const told = await veld("explain", scene, "--agent", id, "--step", String(step), "--json");
    assert.equal(JSON.parse(told).species, "deer");
  });

  await studio.check("the pause is not told of over other pages", async () => {
    await studio.tab("Chases");
    await paused.waitFor({ state: "hidden" });
    await studio.tab("World");
  });

  await studio.check("the ground that obstacles carve is drawn", async () => {
    await studio.load("town.xml", 2);
    // The theme's red as it lies on the floor, which is far from the workers' orange.
    await eventually(async () => assert.ok((await studio.pixels("#c07a70", 25)).length > 100));
  });

  await studio.check("every tool is in reach in a window 1,024 wide", async () => {
    await studio.load("yard.xml");
    await page.setViewportSize({ width: 1024, height: 700 });
    await studio.tab("Text");
    await assertInReach(page);
  });

  await studio.check("a crowd's replay fits a phone, and counts everyone", async () => {
    const [scene, file] = ["crowd.xml", "crowd.html"].map((name) => join(studio.folder, name));
    const famine = await studio.read("famine.xml");
    await studio.write("crowd.xml", famine.replace('count="3"', 'count="4100"'));
    await veld("run", scene, "--steps", "11", "--html", file);
    await page.setViewportSize({ width: 375, height: 667 });
    studio.server.entry = pathToFileURL(file).href;
    await page.goto(studio.server.entry);
    await studio.isAt(11);
    await says(studio.region("Populations"), /goat\s+0\s+sheep\s+2/);
    await assertInReach(page);
    const { x, y, width, height } = await studio.world.boundingBox();
    assert.ok(x === 0 && width === 375 && height > 250 && y + height < 667);
    await page.getByRole("slider", { name: "Timeline" }).press("Home");
    await studio.counts("goat", 4100);
  });
});
