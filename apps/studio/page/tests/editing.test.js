import assert from "node:assert/strict";
import { studioTest } from "./support/harness.js";
import { eventually, holds, near, says } from "./support/studio.js";

const yard = { scene: "yard.xml" };

/** Puts the cursor on a new line after the one that has some text. */
async function openLineAfter(studio, text) {
  await studio.tab("Text");
  await studio.editor.getByText(text).click();
  await studio.keys("End", "Enter");
}

studioTest(
  "a slider acts on the next step, and saving changes only its number",
  yard,
  async (studio, page) => {
    const before = await studio.read("yard.xml");
    await studio.rewind();
    await studio.move([40, 10], [22, 10]);
    await eventually(async () => near(await studio.position(), [22, 10], 0.3));
    await studio.clickAt(10, 10);
    await studio.stepOnce();
    await says(studio.region("Senses"), /0 in range/);

    const slider = page.getByRole("slider", { name: "sight", exact: true });
    const { x, y, width, height } = await slider.boundingBox();
    await page.mouse.click(x + 0.95 * width, y + height / 2);
    await studio.button("Save").waitFor();
    await studio.stepOnce();
    await says(studio.region("Senses"), /1 in range/);

    const sight = await studio.exactly("sight").inputValue();
    await studio.exactly("seek prey in hunt").fill("3.5");
    await studio.keys("Enter");
    await studio.tab("Text");
    await says(studio.editor, /weight="3.5"/);
    await studio.save();
    const after = before
      .replace('sight="10"', `sight="${sight}"`)
      .replace('weight="2"', 'weight="3.5"');
    assert.equal(await studio.read("yard.xml"), after);
  },
);

studioTest(
  "one undo takes back a whole drag, and typing has its place in the same history",
  yard,
  async (studio, page) => {
    await studio.pause();
    const { x, y, width, height } = await page
      .getByRole("slider", { name: "sight", exact: true })
      .boundingBox();
    await page.mouse.move(x + 0.7 * width, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + 0.9 * width, y + height / 2, { steps: 5 });
    await page.mouse.up();
    await studio.tab("Text");
    const dragged = await eventually(async () => {
      const shown = await studio.exactly("sight").inputValue();
      assert.ok(
        Number(shown) > 10 && (await studio.editor.innerText()).includes(`sight="${shown}"`),
      );
      return shown;
    });
    await studio.editor.press("Control+End");
    await page.keyboard.insertText("<!-- a note -->");
    await says(studio.editor, /a note/);

    await studio.keys("Control+z");
    await eventually(async () => assert.doesNotMatch(await studio.editor.innerText(), /a note/));
    await holds(studio.exactly("sight"), dragged);
    await studio.press("Undo");
    await studio.button("Saved").waitFor();
    await holds(studio.exactly("sight"), "10");
    await studio.press("Redo");
    await holds(studio.exactly("sight"), dragged);
  },
);

studioTest(
  "the editor completes a behaviour, which then gets a slider",
  yard,
  async (studio, page) => {
    await studio.pause();
    await openLineAfter(studio, '"0.25"');
    await page.keyboard.type("<jit");
    await page.getByRole("option", { name: "jitter" }).click();
    await page.keyboard.type("/>");
    await page.getByRole("slider", { name: "jitter in hunt" }).waitFor();
    await studio.keys("Control+s");
    await eventually(async () => assert.match(await studio.read("yard.xml"), /\n {8}<jitter\/>\n/));
  },
);

studioTest(
  "an error is shown in its place, and the world goes on meanwhile",
  yard,
  async (studio, page) => {
    await openLineAfter(studio, '"0.25"');
    await page.keyboard.insertText('<go to="dose"/>');
    await says(page.locator(".cm-lintRange-error"), /dose/);
    await page.getByRole("button", { name: /error, line 17.*did you mean "doze"/ }).waitFor();
    await says(page.getByRole("tab", { name: "Text" }), /1 error/);
    await studio.passes((await studio.step()) + 5);

    await studio.exactly("sight").fill("12");
    await studio.keys("Enter");
    await says(studio.alert, /^Not done: /);
    await holds(studio.exactly("sight"), "10");
  },
);

studioTest(
  "a file that the scene includes is edited and saved by itself",
  { scene: "pen.xml" },
  async (studio, page) => {
    const [pen, yard] = [await studio.read("pen.xml"), await studio.read("yard.xml")];
    await studio.pause();
    await studio.tab("Text");
    for (const file of ["pen.xml", "yard.xml"]) {
      await page.getByRole("combobox", { name: "File" }).selectOption(file);
      await says(studio.editor, file === "pen.xml" ? /one more hen/ : /how far it sees/);
      await studio.editor.press("Control+End");
      await page.keyboard.insertText(`<!-- ${file} -->`);
    }
    await studio.keys("Control+s");
    await eventually(async () => {
      assert.equal(await studio.read("pen.xml"), `${pen}<!-- pen.xml -->`);
      assert.equal(await studio.read("yard.xml"), `${yard}<!-- yard.xml -->`);
    });
  },
);
