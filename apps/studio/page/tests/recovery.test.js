import assert from "node:assert/strict";
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { studioTest } from "./support/harness.js";
import { serveGame } from "./support/server.js";
import { holds, says } from "./support/studio.js";

const expected = /^Failed to load resource/;
const yard = { scene: "yard.xml", expected };

async function end(studio, signal) {
  await studio.server.stop(signal);
  await studio.page.close();
}

studioTest("unsaved edits outlast every way to end veld, in private", yard, async (first) => {
  const original = await first.read("yard.xml");
  const records = join(first.state, "veld", "unsaved");
  let studio = first;
  for (const [n, signal] of ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"].entries()) {
    await studio.set("sight", `2${n}`);
    await end(studio, signal);
    studio = await first.another();
    await holds(studio.exactly("sight"), `2${n}`);
    await studio.notice("Your unsaved edits to yard.xml are back").waitFor();
  }
  assert.equal(await studio.read("yard.xml"), original);
  const names = await readdir(records);
  assert.equal(names.length, 2);
  for (const name of [".", ...names]) {
    assert.equal((await stat(join(records, name))).mode & 0o077, 0, name);
  }
  await studio.save();
  assert.equal(await studio.read("yard.xml"), original.replace('sight="10"', 'sight="23"'));
  assert.deepEqual(await readdir(records), []);
});

studioTest(
  "unsaved edits are merged with what changed meanwhile, in an included file too",
  { scene: "pen.xml", expected },
  async (first) => {
    const [pen, yard] = [await first.read("pen.xml"), await first.read("yard.xml")];
    await first.set("sight", "12");
    await first.tab("Text");
    await first.editor.press("Control+End");
    const taken = first.page.waitForResponse("**/api/edit");
    await first.page.keyboard.insertText("<!-- a note -->");
    await taken;
    await end(first, "SIGKILL");
    await first.replace("yard.xml", 'weight="2"', 'weight="4"');
    await rm(join(first.folder, "pen.xml"));

    const studio = await first.another();
    await holds(studio.exactly("sight"), "12");
    await studio.save();
    assert.equal(await studio.read("pen.xml"), `${pen}<!-- a note -->`);
    assert.equal(
      await studio.read("yard.xml"),
      yard.replace('sight="10"', 'sight="12"').replace('weight="2"', 'weight="4"'),
    );
  },
);

studioTest(
  "a game's unsaved edits come back, and one that now conflicts is asked about",
  { ...yard, start: serveGame },
  async (first) => {
    await first.pause();
    await first.set("sight", "50");
    await end(first, "SIGKILL");
    await first.replace("yard.xml", 'sight="10"', 'sight="11"');

    const studio = await first.another();
    await says(studio.alert, /yard.xml has changed on disk/);
    await studio.counts("hen", 0);
    await studio.press("Save mine over it");
    assert.match(await studio.copy("The disk's"), /sight="11"/);
    assert.match(await studio.read("yard.xml"), /sight="50"/);
  },
);
