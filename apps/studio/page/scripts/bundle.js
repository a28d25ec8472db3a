// npm run bundle -- FOLDER: writes the studio's page and the replay's player there.
import { appendFile, copyFile, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { build } from "esbuild";

/** The licence of each package that went into an output, as a comment. */
async function licences(output) {
  const folders = Object.keys(output.inputs).flatMap(
    (input) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
  );
  const packagesByText = new Map();
  for (const folder of new Set(folders)) {
    const text = await readFile(join(folder, "LICENSE"), "utf8");
    const name = folder.replace("node_modules/", "");
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), name]);
  }
  return [...packagesByText].map(([text, names]) => `/* ${names.join(", ")}\n${text}*/\n`).join("");
}

const folder = process.argv[2];
if (!folder) throw new Error("name the folder to write: npm run bundle -- FOLDER");

const { metafile } = await build({
  entryPoints: ["src/studio.ts", "src/replay.ts", "src/studio.css", "src/replay.css"],
  outdir: folder,
  bundle: true,
  loader: { ".xml": "text" },
  minify: true,
  target: "es2022",
  legalComments: "none",
  metafile: true,
});
for (const [file, output] of Object.entries(metafile.outputs)) {
  await appendFile(resolve(file), await licences(output));
}
await copyFile("src/index.html", join(folder, "index.html"));
