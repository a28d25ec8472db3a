// A tool or a key does what was meant, and no more.
import assert from "node:assert/strict";
import { studioTest } from "./support/harness.js";
import { eventually, holds, near, numbersIn, says } from "./support/studio.js";

studioTest("the tools do what was meant", { scene: "yard.xml" }, async (studio, page) => {
  const timeline = page.getByRole("slider", { name: "Timeline" });
  const endsAt = (step) =>
    eventually(async () => assert.equal(await timeline.getAttribute("max"), String(step)));
  const isNear = (...place) => eventually(async () => near(await studio.position(), place, 0.3));
  await studio.load("yard.xml", 60);
  const pixelOf = await studio.survey();
  const click = (...place) => page.mouse.click(...pixelOf(...place));
  const drag = async ([x, y], dx) => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + dx, y);
    await page.mouse.up();
  };

  await studio.check("quick presses of step back all count", async () => {
    await studio.keys(...",,,,,,,,,,");
    await studio.isAt(50);
  });

  await studio.check("a drag from an agent pans, and a click that slips selects", async () => {
    await drag(pixelOf(40, 10), 5 * pixelOf.scale);
    near(await studio.placeAt(...pixelOf(45, 10)), [40, 10], 0.3);
    await studio.keys("0");
    await drag(pixelOf(40, 10), 4);
    await says(studio.identity, /hen/);
    await drag(pixelOf(40, 10), 4);
    await studio.keys(",");
    await studio.isAt(49);
    await isNear(40, 10);
    await endsAt(60);
  });

  await studio.check("a move in the past is told of, and undo brings the future back", async () => {
    await drag(pixelOf(40, 10), 5 * pixelOf.scale);
    await says(studio.notice("dropped"), /later 11 steps\. Undo brings/);
    await endsAt(49);
    await studio.keys("Control+z");
    await endsAt(60);
    await isNear(40, 10);
    await studio.keys("Control+y");
    await isNear(45, 10);
  });

  await studio.check("Ctrl+Z takes back a deletion, and a path's last point", async () => {
    await studio.command("slide", { id: "fox/sight", value: 11 });
    await studio.keys("Delete");
    await studio.counts("hen", 0);
    await studio.keys("Control+z");
    await studio.counts("hen", 1);
    await studio.notice("Undone: deleting hen 1").waitFor();
    await studio.keys("5");
    await click(5, 25);
    await studio.keys("Control+z");
    for (const x of [20, 30, 40]) await click(x, 25);
    await studio.keys("Control+z");
    await page.getByRole("checkbox", { name: "Loop" }).check();
    await click(25, 30);
    await studio.press("Finish");
    await holds(page.getByRole("combobox", { name: "Name of the path" }), "path2");
    await studio.save();
    const text = await studio.read("yard.xml");
    assert.match(text, /sight="11"/);
    near(/"path1" points="(.*?)"/.exec(text)[1].split(/;? /), [20, 25, 30, 25, 25, 30], 0.5);
  });

  await studio.check("a redrawn loop stays one, and the next path is another", async () => {
    const name = page.getByRole("combobox", { name: "Name of the path" });
    await name.fill("path1");
    for (const x of [10, 20, 30, 30]) await click(x, 20 + x / 10);
    await holds(name, "path2");
    for (const x of [40, 50, 50]) await click(x, 25);
    await holds(name, "path3");
    await studio.save();
    const paths = (await studio.read("yard.xml")).match(/<path .*/g);
    assert.match(paths[0], /"path1" points="(9\.|10).*loop="true"/);
    assert.doesNotMatch(paths[1], /loop="true"/);
  });

  await studio.check("Space after a click on Restart plays, and twice pauses again", async () => {
    await studio.press("Restart");
    await studio.isAt(0);
    await studio.keys("Space");
    await studio.passes(2);
    await studio.keys("Space", "Space", "Space");
    await studio.button("Play").waitFor();
    await studio.command("seek", { step: 2 });
    await studio.isAt(2);
  });

  await studio.check("keys leave the world alone while it is hidden", async () => {
    await studio.tab("Chases");
    await studio.keys(".", ".", "n");
    await studio.tab("World");
    await studio.keys(",");
    await studio.isAt(1);
    await says(studio.identity, /Nobody/);
  });

  await studio.check("control of a driven agent follows N, Shift, a reload and death", async () => {
    const step = async (count, body) => {
      const matches = (response) =>
        response.url().endsWith("/drive") && body.test(response.request().postData());
      await page.waitForResponse(matches);
      await studio.command("step", { count });
    };
    const during = (count, body, act) => Promise.all([step(count, body), act()]);
    await studio.keys("6");
    await studio.species("fox").click();
    await studio.world.focus();
    await studio.keys("n");
    await during(1, /"agent":0/, () => studio.keys("ArrowUp"));
    await during(1, /"agent":1/, () => studio.keys("n"));
    await page.getByText("Drive hen 1").waitFor();
    await during(15, /"direction":\[0,1,0/, () => page.keyboard.down("s"));
    await page.keyboard.down("Shift");
    await during(15, /"direction":\[0,0,0/, () => page.keyboard.up("s"));
    await page.keyboard.up("Shift");
    await isNear(40, 14);

    await studio.press("Switch between light and dark");
    await page.reload();
    await page.getByText("Drive hen 1").waitFor();
    await during(15, /"direction":\[-1,0,0/, () => page.keyboard.down("a"));
    await isNear(36, 14);
    await studio.command("step", { count: 120 });
    await studio.command("drive", { agent: 1, direction: [0, 0] }); // as a key that was on its way
    await page.keyboard.up("a");
    await page.getByText("It did not survive").waitFor();
    assert.equal(await studio.alert.count(), 0);
  });

  await studio.check("the theme outlasts a reload", async () =>
    assert.equal(await page.evaluate(() => document.documentElement.style.colorScheme), "dark"),
  );

  const stroke = async (from, to) => {
    await page.mouse.move(...pixelOf(...from));
    await page.mouse.down();
    await page.mouse.move(...pixelOf(...to));
    await page.mouse.up();
  };
  const sends = (command, act) => Promise.all([page.waitForResponse(`**/api/${command}`), act]);

  await studio.check("a boxed group goes round a new building, and is pushed", async () => {
    const mode = page.getByRole("combobox", { name: "What to do" });
    await studio.load("plot.xml");
    await studio.keys("7");
    await mode.selectOption("Build");
    await sends("build", stroke([28, 8], [32, 22]));
    await mode.selectOption("Order");
    await stroke([6, 11], [14, 16]);
    await sends("order", click(50, 14));
    await studio.command("select", { agent: 0 });
    await studio.command("step", { count: 22 });
    await eventually(async () => {
      const [x, y] = await studio.position();
      assert.ok(x > 26 && y < 8.5, `${x}, ${y} is not beside the building`);
    });
    await studio.command("step", { count: 60 });
    await eventually(async () => near(await studio.position(), [50, 14], 1.5));
    await mode.selectOption("Push");
    await sends("push", stroke([10, 20], [15, 20]));
    await studio.command("select", { agent: 1 });
    await studio.command("step", { count: 20 });
    // It loses its 10 a second at 40 a second squared, which takes about 1.25.
    await eventually(async () => near(await studio.position(), [11.25, 20], 0.6));
  });

  await studio.check("parts of the level are moved, resized and deleted", async () => {
    const changes = async (act) => {
      await sends("{reshape,remove}", act);
      await studio.save();
    };
    await studio.press("Level");
    await changes(stroke([20, 30], [25, 28]));
    await changes(stroke([28, 30], [30, 31]));
    await click(45, 30);
    await changes(studio.keys("Delete"));
    const text = await studio.read("plot.xml");
    near(numbersIn(/<obstacle.*/.exec(text)[0]), [25, 28, 10, 6], 0.6);
    assert.doesNotMatch(text, /pond" at/);
  });

  await studio.check("a wall leaves one gap at a spawn, and marsh stays marsh", async () => {
    await studio.load("dungeon.xml");
    await studio.keys("4");
    await studio.drag([1.5, 2.5], [6.5, 2.5]);
    await says(studio.notice("gap"), /2\.5 2\.5/);
    await studio.tab("Text");
    await says(studio.editor, /##\.#####\.{11}#/);
    await studio.drag([14.5, 11.5], [17.5, 11.5]);
    await says(studio.editor, /\.####~~\./);
    await studio.drag([14.5, 11.5], [17.5, 11.5]);
    await says(studio.editor, /#\.{6}#\.{7}~{5}\.{3}#/);
  });
});
