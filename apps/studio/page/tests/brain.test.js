import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { promisify } from "node:util";
import axe from "axe-core";
import { studioTest } from "./support/harness.js";
import { program, serveScene } from "./support/server.js";
import { eventually, says } from "./support/studio.js";

const startingWith = (text) => async (file) => {
  await writeFile(file, text);
  return serveScene(file);
};

/** The brain editor, as a designer has it. */
class Brain {
  constructor(studio) {
    this.page = studio.page;
    this.graph = this.page.getByRole("application", { name: "The states" });
    this.form = studio.region("Attributes");
    this.status = this.page.locator(".brain-status");
  }

  /** A state, a line of one, or a transition such as "roam to hunt". */
  item = (name) => this.graph.getByRole("group", { name, exact: true });
  caption = (state) => this.item(state).locator(".caption");
  /** In the part that is selected, or else in the state or the species. */
  field = (name) => this.form.getByLabel(name, { exact: true }).last();
  button = (name) => this.form.getByRole("button", { name, exact: true });
  option = (name) => this.page.getByRole("option", { name, exact: true });
  focused = (locator) => locator.and(this.page.locator(":focus")).waitFor();

  /** Resolves once the page shows what `act` has changed. */
  async change(act) {
    await act();
    await this.page.waitForFunction(() => document.querySelector(".brain").ariaBusy === "false");
  }

  async set(name, value) {
    await this.field(name).fill(value);
    await this.change(() => this.field(name).press("Enter"));
  }

  async pick(name, value) {
    await this.button(`Suggest for ${name}`).last().click();
    await this.change(() =>
      this.form.getByRole("listbox").getByText(value, { exact: true }).click(),
    );
  }

  async add(holder, tag) {
    await this.button(`Add to ${holder}`).click();
    await this.option(tag).click();
    await this.form.locator(`.selected[aria-label="${tag}"]`).waitFor();
  }

  /** `height` is a share of the target's. */
  async drag(handle, target, height = 0.5) {
    const boxOf = (locator) =>
      eventually(async () => (await locator.boundingBox()) ?? assert.fail());
    const [from, to] = [await boxOf(handle), await boxOf(target)];
    await this.page.mouse.move(from.x + from.width / 2, from.y + from.height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x + to.width / 3, to.y + to.height * height, { steps: 2 });
    await this.change(() => this.page.mouse.up());
  }

  async connect(from, to, when) {
    await this.drag(
      this.item(from).locator(".port"),
      to ? this.item(to) : this.graph,
      to ? 0.5 : 0.98,
    );
    await this.focused(this.field(to ? "when" : "name"));
    if (when) await this.set("when", when);
  }
}

studioTest(
  "a predator and its prey are made with the mouse and the forms, and their file runs",
  { scene: "new.xml", start: startingWith('<scene version="1"></scene>') },
  async (studio, page) => {
    const brain = new Brain(studio);
    await studio.pause();
    await studio.tab("Brain");
    await says(brain.status, /no species yet/);
    for (const [name, count] of [
      ["wolf", "3"],
      ["hare", "30"],
    ]) {
      await studio.press("New species");
      await page.getByRole("dialog").getByLabel("Name").fill(name);
      await page.getByLabel("How many to spawn").fill(count);
      await studio.press("Add species");
      await studio.counts(name, Number(count));
    }
    const addState = async (name) => {
      await brain.change(() => studio.press("New state"));
      await brain.item("new").waitFor();
      await brain.set("name", name);
      await brain.item(name).waitFor();
    };

    await brain.add("species", "sense");
    await brain.set("range", "8");
    await brain.caption("any state").click();
    await brain.add("brain", "on");
    await brain.set("signal", "bite");
    await brain.add("on", "die");
    await addState("flee");
    await brain.add("state", "evade");
    await addState("rest");
    await brain.set("duration", "2");
    await brain.pick("next", "roam");
    await brain.connect("roam", "flee", "wolf.count above 0");
    await brain.connect("flee", "rest", "wolf.count == 0");

    await studio.species("wolf").click();
    await brain.form.getByRole("button", { name: /^body/ }).click();
    await brain.set("speed", "8");
    await brain.caption("roam").click();
    await brain.add("state", "sense");
    await brain.connect("roam", null);
    await brain.set("name", "hunt");
    await brain.add("state", "pursue");
    await brain.item("roam to hunt").click();
    await brain.field("when").fill("hare.kn");
    await page.getByRole("option", { name: "hare.known" }).click();
    await brain.caption("hunt").click(); // leaving the field takes it
    await says(brain.item("roam to hunt"), /^hare.known$/);
    await addState("eat");
    await brain.set("duration", "3");
    await brain.pick("next", "roam");
    await brain.connect("hunt", "eat", "hare.distance below 1.5");
    await brain.add("go", "signal");
    await brain.pick("target", "hare");
    await studio.save();

    assert.equal(
      await studio.read("new.xml"),
      `<scene version="1">
  <world size="100 100" edges="wall"/>
  <species name="wolf" roles="wolf">
    <body speed="8"/>
    <sense name="hare" role="hare" range="20"/>
    <brain>
      <state name="roam">
        <wander/>
        <go to="hunt" when="hare.known"/>
      </state>
      <state name="hunt">
        <pursue target="hare"/>
        <go to="eat" when="hare.distance below 1.5">
          <signal name="bite" target="hare"/>
        </go>
      </state>
      <state name="eat" duration="3" next="roam"/>
    </brain>
  </species>
  <species name="hare" roles="hare">
    <body speed="5"/>
    <sense name="wolf" role="wolf" range="8"/>
    <brain>
      <on signal="bite">
        <die/>
      </on>
      <state name="roam">
        <wander/>
        <go to="flee" when="wolf.count above 0"/>
      </state>
      <state name="flee">
        <evade target="wolf"/>
        <go to="rest" when="wolf.count == 0"/>
      </state>
      <state name="rest" duration="2" next="roam"/>
    </brain>
  </species>
  <spawn species="wolf" count="3"/>
  <spawn species="hare" count="30"/>
</scene>`,
    );
    const run = ["run", "new.xml", "--seconds", "60", "--events", "events.jsonl"];
    await promisify(execFile)(program("VELD"), run, { cwd: studio.folder });
    const events = (await studio.read("events.jsonl"))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const seen = new Set(events.map(({ species, event, name }) => `${species} ${event} ${name}`));
    for (const state of ["roam", "hunt", "eat"])
      assert.ok(seen.has(`wolf entered ${state}`), state);
    for (const state of ["roam", "flee", "rest"])
      assert.ok(seen.has(`hare entered ${state}`), state);
    assert.ok(seen.has("hare died bite"));
  },
);

/** Two moths, who change state every other step. */
const moths = `<scene version="1">
  <world rate="1"/>
  <species name="moth">
    <params pace="2"/>
    <brain>
      <!-- By the lamp. -->
      <state name="sit" speed="0" duration="2" next="fly"/>
      <state name="fly" speed="pace">
        <wander/>
        <go to="sit" when="timer above 1.5 and state.fly"/>
      </state>
    </brain>
  </species>
  <species name="hawkmoth" extends="moth"/>
  <spawn species="moth" count="2"/>
</scene>
`;

studioTest(
  "the graph shows the world, and is edited by keys and drags with the sliders' undo",
  { scene: "moths.xml", start: startingWith(moths) },
  async (studio, page) => {
    const brain = new Brain(studio);
    const text = async (expected) => {
      await studio.save();
      assert.equal(await studio.read("moths.xml"), expected);
    };
    const key = (name) => brain.change(() => studio.keys(name));
    const times = (name) => brain.graph.locator(".arrow-label", { has: page.getByLabel(name) });
    await studio.rewind();
    await studio.keys("n", "b");
    for (let n = 0; n < 7; ++n) await studio.stepOnce();
    await says(brain.caption("fly"), /fly\s+2$/);
    await says(brain.caption("sit"), /sit\s+0$/);
    await says(brain.graph.locator("[aria-current]"), /^fly/);
    await says(times("sit to fly"), /4×/);
    await says(times("fly to sit"), /2×/);
    await studio.press("Step back");
    await says(brain.graph.locator("[aria-current]"), /sit/);
    await says(times("sit to fly"), /2×/);
    await studio.stepOnce();
    await says(times("sit to fly"), /4×/);

    // A new name reaches all that refers to the state, and one that is taken is refused.
    await brain.graph.focus();
    await studio.keys("ArrowDown", "ArrowDown", "ArrowDown", "Enter");
    await brain.focused(brain.field("name"));
    await page.keyboard.type("sit\n");
    await says(studio.alert, /there is a state "sit" already/);
    await says(brain.field("name"), /^fly$/);
    await brain.set("name", "fly-off");
    await studio.keys("Escape", "s");
    await brain.focused(brain.field("name"));
    await brain.item("new").waitFor();
    await studio.keys("Escape", "t");
    await page.getByRole("combobox", { name: "Search" }).fill("si");
    await key("Enter");
    await brain.focused(brain.field("when"));

    // A mistake is shown where it is, and the world goes on.
    await brain.set("when", "timmer above 1");
    await says(brain.form.locator(".fault"), /did you mean "timer"/);
    await says(brain.status, /keeps its old rules/);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() =>
      window.axe.run(".brain", { runOnly: ["wcag2a", "wcag2aa"] }),
    );
    assert.deepEqual(
      violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]),
      [],
    );
    await brain.set("when", "timer < 1");
    await studio.set("pace", "3");

    await brain.drag(brain.caption("sit"), brain.item("fly-off"), 0.97);
    await says(brain.caption("fly-off"), /^start/);
    await brain.graph.focus();
    await key("Shift+ArrowDown");
    await key("Shift+ArrowRight");
    await text(
      moths.replace('pace="2"', 'pace="3"').replace(
        /<!-- By[^]*<\/state>/,
        `<state name="fly-off" speed="pace">
        <wander/>
        <go to="sit" when="timer above 1.5 and state.fly_off"/>
      </state>
      <state name="new">
        <go to="sit" when="timer &lt; 1"/>
        <!-- By the lamp. -->
        <state name="sit" speed="0" duration="2" next="fly-off"/>
      </state>`,
      ),
    );
    await says(brain.form.locator(".comment"), /^By the lamp.$/);

    await brain.graph.focus();
    await key("Delete");
    await eventually(async () =>
      assert.equal(await brain.graph.locator(".arrow-label").count(), 0),
    );
    await page.getByRole("combobox", { name: "Brain of" }).selectOption("hawkmoth");
    await says(brain.item("fly-off"), /from moth/);

    await studio.species("moth").click();
    await brain.form.getByRole("button", { name: /^params/ }).click();
    await brain.field("New name").fill("height");
    await brain.change(() => brain.button("Add name").click());
    await studio.exactly("height").waitFor();
    await brain.add("species", "spawn");
    await says(brain.form.locator(".selected"), /spawn\s+moth count 10/);

    await brain.graph.focus();
    for (let n = 0; n < 12; ++n) await studio.keys("Control+z");
    await brain.item("sit to fly").waitFor();
    await text(moths);
  },
);
