// The graph's changes, made on the real server with no browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { parser } from "@lezer/xml";
import { build } from "esbuild";
import { copyScenes, program, serveScene } from "./support/server.js";

const seed = Number(process.env.VELD_SEED ?? 1);
const changesToAScene = Number(process.env.VELD_CHANGES ?? 6);

async function importSources(...files) {
  const { outputFiles } = await build({
    stdin: {
      contents: files.map((file) => `export * from "./${file}";`).join(""),
      resolveDir: fileURLToPath(new URL("../src/brain", import.meta.url)),
    },
    bundle: true,
    format: "esm",
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
const brain = await importSources(
  ...["changes", "defaults", "machine", "outline", "palette"].map((file) => `model/${file}`),
  "graph/layout",
);

let scenes, server, schema;
before(async () => {
  scenes = await copyScenes();
  server = await serveScene(join(scenes.folder, "pen.xml"));
  schema = (await post("palette")).elements;
});
after(async () => {
  await server.stop();
  await scenes.remove();
});

async function ask(route, method, body) {
  const { origin, hash } = new URL(server.address);
  const headers = { "X-Veld-Token": hash.split("=")[1], "Content-Type": "application/json" };
  const request = { method, headers, body: JSON.stringify(body) };
  const answer = await (await fetch(`${origin}/api/${route}`, request)).json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

const post = (command, body = {}) => ask(command, "POST", body);

async function open(file, text) {
  if (text) await writeFile(join(scenes.folder, file), text);
  await post("open", { file, discard: true });
  await post("pause");
  return new brain.Outline(await post("outline"));
}

const make = async ({ digest }, { label, edits }) =>
  new brain.Outline(await post("brain", { digest, label, edits }));

async function saved(file) {
  await post("save");
  return readFile(join(scenes.folder, file), "utf8");
}

const errorsOf = (outline) =>
  outline.all().flatMap(({ problems }) => problems.filter(({ severity }) => severity === "error"));

// The model: a file as another parser reads it, with the bytes of each piece.

function read(text) {
  const source = (node) => text.slice(node.from, node.to);
  const element = (node) => ({
    tag: source(node.firstChild.getChild("TagName")),
    attributes: node.firstChild.getChildren("Attribute").map((attribute) => ({
      name: source(attribute.firstChild),
      bytes: source(attribute),
    })),
    from: node.from,
    to: node.to,
    head: node.firstChild.to,
    children: node.getChildren("Element").map(element),
  });
  const { topNode } = parser.parse(text);
  topNode
    .cursor()
    .iterate(({ type, from }) => assert.ok(!type.isError, text.slice(from, from + 80)));
  return element(topNode.getChild("Element"));
}

const at = (root, path) => path.reduce((element, n) => element.children[n], root);
const shape = ({ tag, attributes, children }) => ({
  tag,
  attributes: attributes.map(({ name, bytes }) => (bytes ? bytes : name)),
  children: children.map(shape),
});

/** Makes the edits on the model, and returns the stretches of the old text that they may change. */
function apply(root, edits) {
  const touched = [];
  const put = (path, element) => {
    const parent = at(root, path.slice(0, -1));
    const before = parent.children[path.at(-1) - 1];
    // A child that shares a line with its neighbours changes that line.
    touched.push([before?.to ?? parent.head, before?.to ?? parent.head, "beside"]);
    parent.children.splice(path.at(-1), 0, element);
  };
  for (const { do: kind, path, ...edit } of edits) {
    const element = at(root, path);
    if (kind === "add") put(path, { tag: edit.tag, attributes: [], children: [] });
    else if (kind === "set") {
      touched.push([element.from, element.head]);
      const n = element.attributes.findIndex(({ name }) => name === edit.name);
      const escaped = edit.value?.replace(
        /[&<"]/g,
        (c) => ({ "&": "&amp;", "<": "&lt;", '"': "&quot;" })[c],
      );
      const fresh =
        escaped === undefined ? [] : [{ name: edit.name, bytes: `${edit.name}="${escaped}"` }];
      element.attributes.splice(n < 0 ? Infinity : n, 1, ...fresh);
    } else {
      touched.push([element.from, element.to, kind]);
      at(root, path.slice(0, -1)).children.splice(path.at(-1), 1);
      if (kind === "move") put(edit.to, element);
    }
  }
  return touched.filter(([from]) => from !== undefined);
}

/** One that is moved is indented anew. */
const commentsIn = (text) => text.replace(/^[ \t]+/gm, "").match(/<!--[^]*?-->/g) ?? [];

function assertOnlyEdited(before, after, edits) {
  const model = read(before);
  const touched = apply(model, edits);
  assert.deepEqual(shape(read(after)), shape(model));

  const removed = touched.filter(([, , kind]) => kind === "remove");
  const spared = removed
    .sort((a, b) => b[0] - a[0])
    .reduce((text, [from, to]) => text.slice(0, from) + text.slice(to), before);
  assert.deepEqual(commentsIn(after).sort(), commentsIn(spared).sort());

  // Every other line is there, whole and in its order. A move takes the comments above it along.
  const reach = touched.map(([from, to, kind]) => {
    const above =
      kind === "move"
        ? /(<!--((?!-->)[^])*-->[ \t]*\r?\n[ \t]*)*$/.exec(before.slice(0, from))
        : null;
    return [above?.index ?? from, to];
  });
  const lines = after.split(/(?<=\n)/);
  let [offset, next] = [0, 0];
  for (const line of before.split(/(?<=\n)/)) {
    const [start, end] = [offset, (offset += line.length)];
    if (reach.some(([from, to]) => from < end && to >= start)) continue;
    next = lines.indexOf(line, next) + 1;
    assert.ok(next > 0, `this line has changed: ${line}`);
  }
}

/** Mulberry32. */
function generator(state) {
  return (list) => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return list[((bits ^ (bits >>> 14)) >>> 0) % list.length];
  };
}

/** Each kind of change, on a graph of the scene. It is falsy if there is nothing to make it on. */
function changesOn(outline, pick, n) {
  const definition = pick(outline.top("species", "routine"));
  const machine = definition && new brain.Machine(outline, definition);
  const [holder, state] = [pick(machine?.states ?? []), pick(machine?.states.slice(1) ?? [])];
  const part = pick(definition?.all() ?? outline.top("spawn"));
  const canNest =
    state && holder.part.definition === state.part.definition && !state.contains(holder);
  const addTo = (parent, tag) =>
    brain.add(parent, tag, brain.defaults(outline, schema, parent, tag));
  const rename = (one) => one && brain.setAttribute(outline, one, "name", `renamed_${n}`);
  return {
    species: () =>
      outline.roots[0].tag === "scene" && brain.addSpecies(outline, `kind${n}`, "", "1"),
    spawn: () => !machine && brain.add(outline.roots[0], "spawn", { species: "tiger" }),
    state: () => holder && addTo(holder.part, "state"),
    palette: () => {
      const addition = part && pick(brain.additions(schema, part));
      return addition && addTo(addition.parent, addition.tag);
    },
    connect: () => state && brain.connect(holder.part, state.name),
    connectToNew: () => state && brain.connectToNew(outline, state.part),
    nest: () => canNest && brain.move(state.part, holder.part),
    reorder: () => part && brain.reorder(part, pick([1, -1])),
    duplicate: () => state && brain.duplicate(outline, state.part),
    reorderState: () => state && brain.reorder(state.part, pick([1, -1])),
    renameState: () => rename(state?.part),
    renameSpecies: () => rename(definition),
    renameSense: () =>
      outline.top("routine").length === 0 &&
      rename(pick(definition?.all("sense", "spot", "memory") ?? [])),
    deleteState: () => state && brain.remove(outline, state.part),
    delete: () => part && brain.remove(outline, part),
    set: () => {
      const type = part && pick(schema[part.tag].attributes.filter(({ name }) => name !== "name"));
      const value = pick(["", "2", 'a < "é" & b', ...(type?.choices ?? [])]);
      return type && brain.setAttribute(outline, part, type.name, value);
    },
  };
}

/** No two states overlap, unless one holds the other, and every arrow has a way. */
function assertDrawable(outline) {
  for (const definition of outline.top("species", "routine")) {
    const machine = new brain.Machine(outline, definition);
    const size = { width: 140, height: 50 };
    const { boxes, routes } = brain.arrange(machine, () => size, { width: 700, height: 560 });
    for (const arrow of machine.arrows) {
      const { points } = routes.get(arrow);
      assert.ok(points.length > 1 && points.every(({ x, y }) => Number.isFinite(x + y)));
    }
    for (const [n, a] of machine.states.entries()) {
      for (const b of machine.states.slice(n + 1)) {
        const [p, q] = [boxes.get(a), boxes.get(b)];
        const overlap =
          p.x < q.x + q.width &&
          q.x < p.x + p.width &&
          p.y < q.y + q.height &&
          q.y < p.y + p.height;
        assert.equal(overlap, a !== machine.root && a.contains(b), `${a.name} and ${b.name}`);
      }
    }
  }
}

const awkward = [
  "\uFEFF<?xml version='1.0'?>",
  "<!-- Tabs, CRLF and 🐺. -->",
  "<scene>",
  '\t<species name="owl" ><!-- inline --><brain><state name="a"/> <state name="b"/></brain></species>',
  '\t<species   name="bat"',
  '\t           roles="bat">',
  "\t\t<brain>",
  "\t\t\t<!-- Two lines",
  '\t\t\t     of <state name="no"/> -->',
  '\t\t\t<state name="hang" next="fly" duration="1"/> <!-- trailing -->',
  "",
  '\t\t\t<state name="fly">',
  "\t\t\t\t<!-- inside -->",
  '\t\t\t\t<wander/><go to="hang" when="timer > 2"/>',
  "\t\t\t</state>",
  "\t\t</brain>",
  "\t</species>",
  '\t<include file="pen.xml"/>',
  "</scene>",
].join("\r\n");

test(`random changes to every scene keep all other bytes, and undo gives the file back (seed ${seed})`, async () => {
  const shipped = await readdir(new URL("../../../../scenes", import.meta.url), {
    recursive: true,
  });
  await writeFile(join(scenes.folder, "awkward.xml"), awkward);
  const files = [
    ...shipped.filter((file) => file.endsWith(".xml")).sort(),
    ...Array(6).fill("awkward.xml"),
  ];
  const pick = generator(seed);
  const unmade = new Set(Object.keys(changesOn(await open("pen.xml"), pick, 0)));
  const savedAll = async ({ roots }) => {
    await post("save");
    const texts = roots.map(async ({ file }) => [
      file,
      await readFile(join(scenes.folder, file), "utf8"),
    ]);
    return Object.fromEntries(await Promise.all(texts));
  };

  for (const file of files) {
    let outline = await open(file);
    const original = await savedAll(outline);
    const digests = [];
    for (let before = original; digests.length < changesToAScene;) {
      const [kind, plan] = pick(Object.entries(changesOn(outline, pick, digests.length)));
      const change = plan();
      if (!change || change.edits.length === 0) continue;
      const { digest } = outline;
      const wasSound = errorsOf(outline).length === 0;
      try {
        outline = await make(outline, change);
        const texts = await savedAll(outline);
        for (const [name, text] of Object.entries(before)) {
          const edits = change.edits.filter((edit) => edit.file === name);
          if (edits.length === 0) assert.equal(texts[name], text);
          else assertOnlyEdited(text, texts[name], edits);
        }
        if (wasSound && /^(rename|species)/.test(kind)) assert.deepEqual(errorsOf(outline), []);
        // Moving one of two twins changes no text, and so leaves nothing to undo.
        if (outline.digest !== digest) digests.push(digest);
        before = texts;
      } catch (cause) {
        throw new Error(`${file}: ${JSON.stringify(change)}`, { cause });
      }
      unmade.delete(kind);
    }
    assertDrawable(outline);
    for (const digest of digests.reverse()) {
      await post("undo");
      assert.equal((await post("outline")).digest, digest, file);
    }
    assert.deepEqual(await savedAll(outline), original, file);
  }
  assert.deepEqual([...unmade], []);
});

const family = `<scene version="1">
  <routine name="hunt" choose="sequence">
    <params then="stalk"/>
    <state name="stalk" duration="1"/>
    <state name="strike" duration="1" next="then"/>
  </routine>
  <species name="cat" roles="cat">
    <sense name="kin" role="cat" range="9" where="kin.state.doze"/>
    <brain>
      <state name="doze" animation="doze"><go to="mousing.strike" when="kin.known"/></state>
      <state name="mousing" use="hunt" otherwise="doze"><params then="doze"/><seek target="kin"/></state>
    </brain>
  </species>
  <species name="kitten" extends="cat">
    <brain><state name="doze"><go to="mousing" when="not state.mousing.stalk and sees(self, kin)"/></state></brain>
  </species>
  <spawn species="cat"/>
</scene>
`;

test("a new name reaches heirs, formulas, routines and other species, and nothing else", async () => {
  const cases = [
    ["state", "doze", /(?<!animation=")doze/g],
    ["state", "mousing", /mousing/g],
    ["state", "strike", /strike/g],
    ["sense", "kin", /\bkin\b/g],
    ["routine", "hunt", /hunt/g],
    ["species", "cat", /(?<!roles?=")cat/g],
  ];
  for (const [tag, name, uses] of cases) {
    const outline = await open("family.xml", family);
    const part = outline.all(tag).find((one) => one.name === name);
    const renamed = await make(outline, brain.setAttribute(outline, part, "name", "other"));
    assert.equal(await saved("family.xml"), family.replace(uses, "other"));
    assert.deepEqual(errorsOf(renamed), []);
  }
});

test("a copy leads to its own states, and a deletion takes the transitions that it strands", async () => {
  const scene = (states) => `<scene><species name="ant"><brain>${states}</brain></species></scene>`;
  const dig = (n = "") =>
    `<state name="dig${n}" next="rest"><state name="in${n}" until="not state.in${n}" next="out${n}"/><state name="out${n}"/></state>`;
  const rest = '<state name="rest" otherwise="dig"><go to="out"/><go to="rest"/></state>';
  const changed = async (change) => {
    const outline = await open("ant.xml", scene(dig() + rest));
    await make(outline, change(outline, outline.all("state")[0]));
    return saved("ant.xml");
  };
  assert.equal(await changed(brain.duplicate), scene(dig() + dig(2) + rest));
  assert.equal(await changed(brain.remove), scene('<state name="rest"><go to="rest"/></state>'));
});

test("an edit that cannot be made is refused, with those before it", async () => {
  const outline = await open("family.xml", family);
  const edit = (rest) => ({ file: "family.xml", path: [1], ...rest });
  const sound = edit({ do: "set", name: "limit", value: "5" });
  const refusals = [
    [edit({ do: "set", name: "my pace", value: "1" }), /cannot be a name/],
    [edit({ do: "set", name: "roles", value: "\u0001" }), /XML/],
    [edit({ do: "remove", path: [1, 9] }), /leads to no element/],
    [edit({ do: "move", to: [] }), /leads to no element/],
    [edit({ do: "remove", path: [-1] }), /whole numbers/],
    [edit({ do: "add" }), /"tag"/],
    [edit({ do: "remov" }), /did you mean "remove"/],
    [edit({ do: "remove", file: "pen.xml" }), /pen\.xml/],
  ];
  for (const [wrong, reason] of refusals) {
    await assert.rejects(make(outline, { label: "", edits: [sound, wrong] }), reason);
  }
  await assert.rejects(make({ digest: "0" }, { label: "", edits: [sound] }), /changed elsewhere/);
  assert.equal(await saved("family.xml"), family);
});

test("transitions are counted as the events tell them, at any step of the timeline", async () => {
  const flies = `<scene version="1">
    <world rate="10"/>
    <species name="fly">
      <brain>
        <state name="sit"><go to="buzz" when="chance(1)"/><go to="lay" when="chance(1)"/></state>
        <state name="buzz" duration="0.5" next="sit"><die when="chance(0.5)"/></state>
        <state name="lay" duration="0.2" next="buzz"><enter><breed when="population below 30"/></enter></state>
      </brain>
    </species>
    <spawn species="fly" count="20"/>
  </scene>`;
  await open("flies.xml", flies);
  const run = ["run", "flies.xml", "--steps", "200", "--events", "flies.jsonl"];
  execFileSync(program("VELD"), run, { cwd: scenes.folder, stdio: "ignore" });
  const events = (await saved("flies.jsonl"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  async function check(step) {
    const [states, expected] = [new Map(), {}];
    for (const { event, id, name } of events.filter((one) => one.step <= step)) {
      const way = `${states.get(id)} ${name}`;
      if (event === "entered") expected[way] = (expected[way] ?? 0) + 1;
      states.set(id, name);
    }
    const counts = (await ask("transitions?species=fly", "GET")).filter(({ count }) => count > 0);
    assert.equal(counts.length, 4);
    assert.deepEqual(
      Object.fromEntries(counts.map(({ from, to, count }) => [`${from} ${to}`, count])),
      expected,
    );
  }

  await post("restart");
  await post("step", { count: 100 });
  await check(100);
  await post("seek", { step: 40 });
  await check(40);
  await post("step", { count: 110 });
  await check(150);
  // An edit drops the future, and one that changes no rule has the same future again.
  await post("seek", { step: 70 });
  await post("edit", { file: "flies.xml", text: `${flies}\n<!-- note -->` });
  await post("step", { count: 130 });
  await check(200);
});
