import assert from "node:assert/strict";
import axe from "axe-core";
import * as culori from "culori";
import { studioTest } from "./support/harness.js";
import { eventually, near, says } from "./support/studio.js";

const yard = { scene: "yard.xml" };

const visions = {
  usual: (colour) => colour,
  protanopia: culori.filterDeficiencyProt(1),
  deuteranopia: culori.filterDeficiencyDeuter(1),
  tritanopia: culori.filterDeficiencyTrit(1),
};
/** In CIEDE2000, where about 2 can just be noticed. */
const leastDifference = 12;

async function checkPalette(studio) {
  const series = await Promise.all([...Array(8).keys()].map((n) => studio.colour(`series-${n}`)));
  const ground = await studio.colour("ground");
  const difference = culori.differenceCiede2000();
  series.forEach((colour, n) => {
    assert.ok(culori.wcagContrast(colour, ground) >= 3, `${colour} on the ground`);
    for (const other of series.slice(0, n)) {
      for (const [name, see] of Object.entries(visions)) {
        const gap = difference(...[colour, other].map((one) => culori.clampRgb(see(one))));
        assert.ok(gap >= leastDifference, `${colour} and ${other} are ${gap} apart in ${name}`);
      }
    }
  });
  for (const text of ["ink", "muted", "accent", "danger", "tag", "text"]) {
    for (const surface of ["panel", "well", "wash", "danger-wash", "backdrop"]) {
      const contrast = culori.wcagContrast(await studio.colour(text), await studio.colour(surface));
      assert.ok(contrast >= 4.5, `${text} on ${surface} has a contrast of ${contrast}`);
    }
  }
}

/** Labels, roles and the contrast of what is on show, by WCAG's levels A and AA. */
async function audit(page) {
  const { violations } = await page.evaluate(() =>
    window.axe.run({ runOnly: ["wcag2a", "wcag2aa"] }),
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]),
    [],
  );
}

studioTest(
  "in both themes, colours stay apart for the colour-blind and text can be read",
  { ...yard, colorScheme: "dark" },
  async (studio) => {
    assert.ok(culori.wcagLuminance(await studio.colour("panel")) < 0.1);
    await checkPalette(studio);
    await studio.press("Switch between light and dark");
    assert.ok(culori.wcagLuminance(await studio.colour("panel")) > 0.9);
    await checkPalette(studio);
    await eventually(async () =>
      assert.ok((await studio.pixels(await studio.colour("ground"), 2)).length > 100_000),
    );
  },
);

studioTest(
  "every panel passes an audit of labels, roles and contrast",
  yard,
  async (studio, page) => {
    await studio.rewind();
    await page.evaluate(axe.source);
    await studio.keys("n", "5");
    await studio.stepOnce();
    await studio.region("Senses").waitFor();
    await audit(page);
    await studio.press("Switch between light and dark");
    for (const tab of ["Breakpoints", "Text", "Chases"]) {
      await studio.tab(tab);
      await audit(page);
    }
  },
);

studioTest("Tab reaches every control, and shows where it is", yard, async (studio, page) => {
  await studio.pause();
  await page.getByRole("slider", { name: "sight", exact: true }).waitFor();
  const controls = page
    .locator("button:not([tabindex='-1']), input, select, [tabindex='0']")
    .filter({ visible: true });
  const count = await controls.count();
  await controls.first().focus();
  for (let n = 1; n < count; ++n) {
    await studio.keys("Tab");
    const outline = await controls
      .nth(n)
      .evaluate((one) =>
        one === document.activeElement ? getComputedStyle(one).outlineStyle : one.ariaLabel,
      );
    assert.equal(outline, "solid");
  }
});

studioTest(
  "the world is played, inspected and changed by keys alone",
  yard,
  async (studio, page) => {
    await studio.world.focus();
    await studio.keys("Space");
    await studio.button("Play").waitFor();
    const paused = await studio.step();
    await studio.keys(".");
    await studio.passes(paused + 1);

    await studio.keys("n", "n");
    await says(studio.identity, /hen/);
    await studio.keys("Shift+ArrowDown");
    await eventually(async () => assert.ok((await studio.position())[1] > 11));
    await studio.keys("Delete");
    await studio.counts("hen", 0);
    await studio.keys("2", "Enter");
    await studio.counts("hen", 1);
    await studio.keys("Escape", "Enter");
    await eventually(async () => near(await studio.position(), [30, 20], 0.2));

    await studio.keys("5", "Enter", "ArrowRight", "ArrowRight", "Enter", "Enter");
    await studio.button("Save").waitFor();
    await studio.keys("4", "ArrowUp", "Enter", "ArrowUp", "Enter", "e", "Control+End");
    await says(studio.editor, /<obstacle/);
    await studio.keys("Control+s");
    await eventually(async () => assert.match(await studio.read("yard.xml"), /<path name="path1"/));

    await studio.keys("Escape", "Shift+Tab", "?");
    await says(page.getByRole("dialog", { name: "Keyboard shortcuts" }), /Play or pause\s+Space/);
    await studio.keys("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
  },
);
