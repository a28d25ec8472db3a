import assert from "node:assert/strict";
import { studioTest } from "./support/harness.js";
import { eventually, near, says } from "./support/studio.js";

const yard = { scene: "yard.xml" };

studioTest(
  "the world pauses, steps both ways, and plays on at another speed",
  yard,
  async (studio, page) => {
    await studio.passes(5);
    await studio.pause();
    const paused = await studio.step();
    await studio.stepOnce();
    assert.equal(await studio.step(), paused + 1);
    await studio.press("Step back");
    await eventually(async () => assert.equal(await studio.step(), paused));

    await page.getByRole("combobox", { name: "Speed" }).selectOption("64×");
    await studio.play();
    await studio.passes(paused + 60 * 30); // a minute, which is more than this waits for
  },
);

studioTest("the timeline scrubs back to where an agent was", yard, async (studio, page) => {
  await studio.rewind();
  await studio.clickAt(4, 34);
  await studio.play();
  await studio.passes(45);
  const timeline = page.getByRole("slider", { name: "Timeline" });
  const { x, y, width, height } = await timeline.boundingBox();
  await page.mouse.click(x + width / 3, y + height / 2);
  await studio.button("Play").waitFor();
  const step = await studio.step();
  assert.ok(step > 0 && step < Number(await timeline.getAttribute("max")) / 2);
  // The cart rolls 2 a second, at 30 steps a second.
  await eventually(async () => near(await studio.position(), [4 + step / 15, 34], 0.11));
});

studioTest(
  "a breakpoint on an expression pauses at the step in which a brain finds it true",
  yard,
  async (studio, page) => {
    await studio.rewind();
    await studio.species("cart").click();
    await studio.tab("Breakpoints");
    const expression = page.getByRole("textbox", { name: "When this becomes true" });
    await expression.fill("wheels above 3");
    await studio.keys("Enter");
    await says(studio.alert, /wheels/);

    await expression.fill("x above 6.03");
    await studio.keys("Enter");
    await says(page.getByRole("list", { name: "Breakpoints" }), /Any cart has x above 6.03/);
    await studio.press("Play");
    await page.getByText(/^Paused:/).waitFor();
    assert.equal(await studio.step(), 32);
    await studio.press("Remove: Any cart has x above 6.03");
    await page.getByText("Any cart has").waitFor({ state: "detached" });
    await studio.tab("Agent");
    await says(studio.identity, /cart/);
  },
);

studioTest(
  "a breakpoint on a state selects the agent that entered it",
  yard,
  async (studio, page) => {
    await studio.rewind();
    await studio.press("Break on entering hunt");
    await says(page.getByRole("tab", { name: "Breakpoints" }), /1/);
    await studio.move([40, 10], [18, 10]);
    await eventually(async () => near(await studio.position(), [18, 10], 0.3));
    await studio.press("Play");
    await page.getByText(/^Paused:/).waitFor();
    await says(studio.identity, /fox/);
    await says(page.locator(".state[aria-current]"), /^hunt/);
  },
);

studioTest(
  "the charts follow populations, states and the time of each phase",
  yard,
  async (studio) => {
    const populations = studio.region("Populations");
    await says(populations, /hen\s+1/);
    await says(studio.region("States"), /States of fox[^]*doze\s+1\s+hunt\s+0/);
    await says(studio.region("Time by phase"), /a step[^]*sense[^]*steer/);
    await studio.move([40, 10], [18, 10]);
    await says(populations, /hen\s+0/);
    const heights = await populations
      .locator("polyline")
      .nth(1)
      .evaluate(({ points }) => [...points].map(({ y }) => y));
    assert.ok(heights[0] < 10 && heights.at(-1) === 100);
    await studio.species("cart").click();
    await says(studio.region("States"), /States of cart[^]*roll\s+1/);
  },
);
