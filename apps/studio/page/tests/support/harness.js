import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch } from "./browser.js";
import { copyScenes, serveScene } from "./server.js";
import { patienceMs, Studio } from "./studio.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

function collectFaults(page, server, expected, faults) {
  page.setDefaultTimeout(patienceMs);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (message.type() === "error" && !expected?.test(message.text())) faults.push(message.text());
  });
  page.on("request", (request) => {
    const url = request.url();
    if (url !== server.entry && new URL(url).host !== new URL(server.address).host)
      faults.push(url);
  });
}

/**
 * Runs `body` on a fresh page, server and copy of the scenes. It fails on an error in the console,
 * other than those that `expected` matches, and on a request to anywhere but the page's own address.
 */
export function studioTest(name, { scene, start = serveScene, expected, colorScheme }, body) {
  test(name, async (context) => {
    const scenes = await copyScenes();
    const tabs = await browser.newContext({ viewport: { width: 1366, height: 768 }, colorScheme });
    const servers = [];
    context.after(async () => {
      await tabs.close();
      await Promise.all(servers.map((server) => server.stop()));
      await scenes.remove();
    });

    const faults = [];
    /** Starts a server, unless it is given one, and opens a tab on it. */
    async function open(file = scene, server = undefined) {
      if (!server) servers.push((server = await start(join(scenes.folder, file))));
      const page = await tabs.newPage();
      collectFaults(page, server, expected, faults);
      const studio = Object.assign(new Studio(page, scenes.folder, server), {
        state: scenes.state,
        another: open,
        // A test of its own, on the same page, which is quicker than a new one.
        check: (fact, steps) => context.test(fact, steps),
      });
      await page.goto(server.entry ?? server.address);
      await studio.world.waitFor();
      return studio;
    }

    try {
      const studio = await open();
      await body(studio, studio.page);
    } finally {
      assert.deepEqual(faults, []);
    }
  });
}
