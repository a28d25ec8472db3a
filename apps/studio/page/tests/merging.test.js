import assert from "node:assert/strict";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { studioTest } from "./support/harness.js";
import { eventually, holds, says } from "./support/studio.js";

const yard = { scene: "yard.xml" };
const sight = (text, value) => text.replace('sight="10"', `sight="${value}"`);
const weight = (text, value) => text.replace('weight="2"', `weight="${value}"`);
const meals = (text) => text.replace('meals="0"', 'meals="7"');

/** Keeps what a tab types from the server, until the result is called. */
async function holdEdits(page) {
  let release;
  const released = new Promise((done) => (release = done));
  await page.route("**/api/edit", (route) => released.then(() => route.continue()));
  return release;
}

async function typeAfter(studio, line, text) {
  await studio.page.bringToFront();
  await studio.tab("Text");
  await studio.editor.locator(".cm-line", { hasText: line }).click();
  await studio.keys("End");
  await studio.page.keyboard.insertText(text);
}

studioTest("edits here and on disk to neighbouring lines are merged", yard, async (studio) => {
  const original = await studio.read("yard.xml");
  await studio.pause();
  await studio.set("sight", "12");
  await studio.write("yard.xml", meals(weight(original, 4)));
  await holds(studio.exactly("seek prey in hunt"), "4");
  await studio.save();
  assert.equal(await studio.read("yard.xml"), meals(weight(sight(original, 12), 4)));
  assert.equal(await studio.page.locator(".notice").count(), 0);
});

studioTest("a conflict is asked about, and its loser is kept as a copy", yard, async (studio) => {
  const original = await studio.read("yard.xml");
  await studio.pause();
  await studio.set("sight", "12");
  await studio.set("seek prey in hunt", "4");
  await studio.write("yard.xml", meals(sight(original, 13.5)));
  await says(studio.alert, /yard.xml has changed on disk, .*\n<params sight="13.5"[^\n]*\n+Take/);
  await studio.press("Save");
  await studio.notice(/^Not done/).waitFor();
  assert.equal(await studio.read("yard.xml"), meals(sight(original, 13.5)));

  await studio.press("Take the disk's");
  await holds(studio.exactly("sight"), "13.5");
  assert.equal(await studio.copy("Your"), weight(sight(original, 12), 4));
  await studio.notice("Your version").getByRole("button", { name: "Dismiss" }).click();
  await studio.notice("Your version").waitFor({ state: "detached" });

  await studio.set("sight", "14");
  await studio.write("yard.xml", `${meals(sight(original, 15.25))}<!-- theirs -->`);
  await studio.press("Save mine over it");
  assert.equal(await studio.copy("The disk's"), `${meals(sight(original, 15.25))}<!-- theirs -->`);
  await studio.button("Saved").waitFor();
  assert.equal(
    await studio.read("yard.xml"),
    `${meals(weight(sight(original, 14), 4))}<!-- theirs -->`,
  );
});

studioTest("undo and then save leaves another editor's change", yard, async (studio) => {
  const original = await studio.read("yard.xml");
  await studio.pause();
  await studio.set("sight", "12");
  await studio.save();
  await studio.replace("yard.xml", 'weight="2"', 'weight="4"');
  await holds(studio.exactly("seek prey in hunt"), "4");
  await studio.press("Undo");
  await holds(studio.exactly("sight"), "10");
  await studio.save();
  assert.equal(await studio.read("yard.xml"), weight(original, 4));
  assert.equal(await studio.button("Undo").getAttribute("aria-disabled"), "true");
});

studioTest("two tabs that type at once both keep their edits", yard, async (first) => {
  const original = await first.read("yard.xml");
  await first.pause();
  const second = await first.another("yard.xml", first.server);
  let release = await holdEdits(second.page);
  await typeAfter(second, "<vars", "<!-- second -->");
  await typeAfter(first, "<params", "<!-- first -->");
  await first.save();
  release();
  await says(first.editor, /first -->[^]*second -->/);
  await first.save();
  const both = original
    .replace("it sees -->", "$&<!-- first -->")
    .replace('meals="0"/>', "$&<!-- second -->");
  assert.equal(await first.read("yard.xml"), both);

  await second.page.bringToFront();
  await says(second.editor, /first -->/);
  release = await holdEdits(second.page);
  await typeAfter(second, "<world", "<!-- late -->");
  const taken = first.page.waitForResponse("**/api/edit");
  await typeAfter(first, "<world", "<!-- early -->");
  await taken;
  release();
  assert.equal(await first.copy("The earlier"), both.replace('"30"/>', "$&<!-- early -->"));
  await says(first.editor, /late -->/);
});

studioTest("a deleted file is not called saved", { scene: "pen.xml" }, async (studio) => {
  await studio.pause();
  for (const file of ["pen.xml", "yard.xml"]) {
    const original = await studio.read(file);
    await rm(join(studio.folder, file));
    await says(studio.alert, new RegExp(`^Deleted or emptied on disk: ${file}`));
    await studio.save();
    assert.equal(await studio.read(file), original);
    await eventually(async () => assert.equal(await studio.alert.count(), 0));
  }
});
