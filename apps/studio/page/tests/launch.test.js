import assert from "node:assert/strict";
import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { studioTest } from "./support/harness.js";
import { program, serve } from "./support/server.js";
import { eventually } from "./support/studio.js";

/** Starts veld with a browser that only notes how it was started. The test's own then goes there. */
const withMockBrowser = (snap) => async (scene) => {
  const root = join(scene, "../..");
  const [bin, home, temporary] = ["bin", "home", "it's $temp"].map((name) => join(root, name));
  for (const folder of [bin, snap ? join(home, "snap") : home, temporary]) {
    await mkdir(folder, { recursive: true });
  }
  const script = `#!/bin/sh\ncd '${bin}' && { printf '%s\\n' "$@"; env; } >part && mv part started\n`;
  for (const name of ["xdg-open", "open"])
    await writeFile(join(bin, name), script, { mode: 0o755 });
  const variables = [`PATH=${bin}:${process.env.PATH}`, `HOME=${home}`, `TMPDIR=${temporary}`];
  const server = await serve("env", ...variables, program("VELD"), "studio", scene);
  try {
    const started = await eventually(() => readFile(join(bin, "started"), "utf8"));
    const [file] = started.split("\n");
    const parent = snap ? home : temporary;
    return { ...server, started, file, parent, entry: pathToFileURL(file).href };
  } catch (error) {
    await server.stop();
    throw error;
  }
};

for (const [kind, snap] of [
  ["a browser", false],
  ["a sandboxed browser", true],
]) {
  studioTest(
    `${kind} is led in by a private file, with no token on its command line`,
    { scene: "yard.xml", start: withMockBrowser(snap) },
    async ({ server }, page) => {
      const [, token] = /token=(\w{32})$/.exec(server.address);
      assert.equal(page.url(), server.address);
      assert.ok(!server.started.includes(token));
      assert.equal(dirname(dirname(server.file)), server.parent);
      assert.doesNotMatch(server.file.slice(server.parent.length), /\/\./);
      assert.equal((await stat(server.file)).mode & 0o777, 0o600);
      assert.equal((await stat(dirname(server.file))).mode & 0o777, 0o700);
      await page.close();
      await server.stop();
      await assert.rejects(stat(dirname(server.file)), { code: "ENOENT" });
    },
  );
}
