// Orders the functions of a module in WebAssembly's text format, from standard input to standard
// output, so that those that are alike stand together. gzip looks only 32 kB back for repeats.
import { readFileSync } from "node:fs";

const memory = 15_000; // about as many instructions as gzip looks back over

/** A function's text, its length in instructions, and the runs of one to three of them that it has. */
function describe(text) {
  const lines = text.replaceAll(/\$([BLIT]\d+|[pl](?=\d))/g, "").match(/\S.*/g);
  const runs = new Set(
    lines.flatMap((_, n) => [1, 2, 3].map((count) => lines.slice(n, n + count).join())),
  );
  return { text, length: lines.length, runs, likeness: 0 };
}

/** Each next function is the one that shares the most rare runs with the last ones, for its size. */
function inOrder(functions) {
  const owners = new Map();
  for (const one of functions) {
    for (const run of one.runs) {
      if (!owners.has(run)) owners.set(run, []);
      owners.get(run).push(one);
    }
    one.size = one.runs.size ** 0.85;
  }
  const left = new Set(functions);
  const ordered = [];
  while (left.size > 0) {
    let [next] = left;
    for (const one of left) if (one.likeness > next.likeness) next = one;
    left.delete(next);
    ordered.push(next);
    for (const run of next.runs) {
      const sharers = owners.get(run);
      for (const one of sharers) one.likeness += 1 / (sharers.length * one.size);
    }
    const fading = Math.exp(-next.length / memory);
    for (const one of left) one.likeness *= fading;
  }
  return ordered;
}

const module = readFileSync(0, "utf8");
const [start, end] = ["\n  (func ", "\n  (table "].map((mark) => module.indexOf(mark));
const functions = module
  .slice(start, end)
  .split(/(?=\n {2}\(func )/)
  .map(describe);
const ordered = inOrder(functions);
process.stdout.write(
  module.slice(0, start) + ordered.map((one) => one.text).join("") + module.slice(end),
);
