// From nothing, or from a mistake, to a world.
import assert from "node:assert/strict";
import { mkdir, readdir, readFile } from "node:fs/promises";
import { studioTest } from "./support/harness.js";
import { serveScene } from "./support/server.js";
import { eventually, near, says } from "./support/studio.js";

async function serveEmptyFolder(folder) {
  await mkdir(folder);
  return serveScene(folder);
}

async function firstSceneOfTheTutorial() {
  const tutorial = await readFile(new URL("../../../../docs/tutorial.md", import.meta.url), "utf8");
  return /```xml\n.*\n([^]*?)\n```/.exec(tutorial)[1].replaceAll(/^ +/gm, "");
}

studioTest("a scene is begun", { scene: "new", start: serveEmptyFolder }, async (studio, page) => {
  const starters = studio.region("Starter scenes");
  const shown = async () =>
    (await studio.editor.locator(".cm-line").allTextContents()).map((line) => line.trim());

  await studio.check("the tutorial's first scene is typed key by key, and runs", async () => {
    await starters.waitFor();
    await studio.command("pause");
    const text = await firstSceneOfTheTutorial();
    const [head, spawn] = text.split(/\n(?=<spawn)/);
    await studio.editor.focus();
    await page.keyboard.type(`${head}\n</scene>`);
    await studio.counts("rabbit", 0);
    await studio.keys("ArrowUp", "End", "Enter", "Tab");
    await page.keyboard.type('<spawn species="');
    await page.getByRole("option", { name: "rabbit" }).first().waitFor();
    await page.keyboard.type(spawn.split("\n")[0].slice('<spawn species="'.length));
    await studio.counts("rabbit", 40);
    assert.deepEqual(await shown(), text.split("\n"));
  });

  await studio.check("Enter takes no suggestion that was not chosen, and Tab does", async () => {
    await page.keyboard.type("<obs");
    await page.getByRole("option", { name: "obstacle" }).waitFor();
    await studio.keys("Enter");
    assert.match((await shown()).at(-3), /<obs$/);
    await studio.keys("ArrowUp", "End", "Control+Space");
    await page.getByRole("option", { name: "obstacle" }).waitFor();
    await studio.keys("Tab");
    assert.match((await shown()).at(-3), /<obstacle$/);
  });

  await studio.check("a starter is chosen, and saved as the folder's scene", async () => {
    await studio.keys("Control+a", "Backspace", "Control+s");
    await studio.button("Saved").waitFor();
    assert.deepEqual(await readdir(`${studio.folder}/new`), []);
    await starters.getByRole("button", { name: /^Predator and prey/ }).click();
    await studio.counts("fox", 1);
    await studio.save();
    assert.match(await studio.read("new/scene.xml"), /<species name="fox"/);
  });

  await studio.check("a half-typed size moves nobody, and a smaller one waits", async () => {
    const stone = '<species name="stone"/><spawn species="stone" at="500 300"/>';
    await studio.write(
      "new/wide.xml",
      `<scene version="1">${stone}\n<world edges="wall" size="600 400"/></scene>`,
    );
    await studio.load("wide.xml");
    await studio.command("select", { agent: 0 });
    await studio.editor.press("Control+End");
    await studio.keys(...Array.from(' 400"/></scene>', () => "ArrowLeft"));
    await studio.keys("Backspace", "Backspace", "Backspace", "7");
    const warning = page.getByRole("button", { name: /shrinks once you leave/ });
    await warning.waitFor();
    await studio.keys("0", "0");
    await warning.waitFor({ state: "detached" });
    await studio.tab("Agent");
    await studio.command("move", { agent: 0, to: [650, 300] });
    await studio.command("undo");
    await eventually(async () => near(await studio.position(), [500, 300], 0.1));
    await studio.keys("e", "Backspace");
    await warning.waitFor();
    await studio.keys("Control+End");
    await warning.waitFor({ state: "detached" });
    await studio.tab("Agent");
    await eventually(async () => assert.ok((await studio.position())[0] <= 70));
    await studio.save();
  });

  await studio.check("a broken scene opens at its error, and its include is made", async () => {
    await studio.write(
      "new/broken.xml",
      '<scene version="1">\n\n<include file="more/ants.xml"/>\n</scene>',
    );
    await studio.tab("Gallery");
    const card = page.getByRole("button", { name: /^broken/ });
    await says(card, /cannot be shown/);
    await card.click();
    await says(page.locator(".cm-activeLine"), /<include/);
    await studio.press("Restart");
    await says(studio.alert, /^Not done: .*ants.xml/);
    await studio.press("Create more/ants.xml");
    await page.getByText("No errors").waitFor();
    assert.equal(await studio.alert.count(), 0);
    await studio.save();
    assert.match(await studio.read("new/more/ants.xml"), /^<scene/);
    await studio.tab("Gallery");
    await eventually(async () => {
      assert.equal(await card.locator("canvas").getAttribute("aria-busy"), "false");
      assert.doesNotMatch(await card.innerText(), /cannot be shown/);
    });
  });
});
