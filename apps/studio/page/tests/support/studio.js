import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { PNG } from "pngjs";

export const patienceMs = 40_000;

/** Tries an assertion until it holds. */
export async function eventually(check) {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(40);
    }
  }
}

export const says = (locator, pattern) =>
  eventually(async () => assert.match(await locator.innerText(), pattern));

export const holds = (field, value) =>
  eventually(async () => assert.equal(await field.inputValue(), value));

export const numbersIn = (text) =>
  (text.replaceAll(/(?<=\d),(?=\d{3})/g, "").match(/-?\d+(\.\d+)?/g) ?? []).map(Number);

export function near(actual, expected, tolerance) {
  const gap = Math.hypot(...expected.map((part, n) => part - actual[n]));
  assert.ok(gap <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

/** The page, as a designer has it: only what can be seen, pressed and typed. */
export class Studio {
  constructor(page, folder, server) {
    Object.assign(this, { page, folder, server });
    this.world = page.getByRole("application", { name: "The world" });
    this.identity = page.locator(".identity");
    this.editor = page.getByRole("textbox", { name: "Scene text" });
    this.alert = page.getByRole("alert");
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  press = (name) => this.button(name).click();
  tab = (name) => this.page.getByRole("tab", { name }).click();
  region = (name) => this.page.getByRole("region", { name, exact: true });
  species = (name) => this.page.getByRole("button", { name: new RegExp(`^${name} [\\d,]+$`) });
  read = (file) => readFile(join(this.folder, file), "utf8");
  write = (file, text) => writeFile(join(this.folder, file), text);
  exactly = (name) => this.page.getByRole("spinbutton", { name: `${name}, exactly` });
  notice = (text) => this.page.locator(".notice", { hasText: text });

  /** As another editor would. */
  async replace(file, old, text) {
    const before = await this.read(file);
    assert.ok(before.includes(old), old);
    await this.write(file, before.replace(old, text));
  }

  /** Types in the number beside a slider, and waits for the server to take it. */
  async set(name, value) {
    await this.exactly(name).fill(value);
    await Promise.all([this.page.waitForResponse("**/api/slide"), this.keys("Enter")]);
  }

  /** What is in the copy that a notice tells of. */
  async copy(whose) {
    const text = await this.notice(new RegExp(`${whose} version of`)).innerText();
    return readFile(/is kept as (.*)/.exec(text)[1], "utf8");
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async step() {
    return numbersIn(await this.page.getByRole("timer").innerText()).at(-1);
  }

  counts(name, count) {
    return eventually(async () =>
      assert.deepEqual(numbersIn(await this.species(name).innerText()), [count]),
    );
  }

  async play() {
    await this.press("Play");
    await this.button("Pause").waitFor();
  }

  async pause() {
    await this.press("Pause");
    await this.button("Play").waitFor();
  }

  async passes(step) {
    await eventually(async () => assert.ok((await this.step()) >= step));
  }

  /** Pauses at step 0. */
  async rewind() {
    await this.pause();
    await Promise.all([this.page.waitForResponse("**/api/restart"), this.press("Restart")]);
    await this.page.getByRole("slider", { name: "Timeline" }).press("Home");
    await eventually(async () => assert.equal(await this.step(), 0));
    await this.button("Play").waitFor();
  }

  async stepOnce() {
    const before = await this.step();
    await this.press("Step forward");
    await this.passes(before + 1);
  }

  async save() {
    await this.press("Save");
    await this.button("Saved").waitFor();
  }

  /** What the page reads out for a pixel. */
  async placeAt(x, y) {
    await this.page.mouse.move(x, y);
    return numbersIn(await this.page.getByRole("note", { name: "Place" }).innerText());
  }

  /** From places to pixels in the view from above, by two readings. */
  async survey() {
    const { x, y, width, height } = await this.world.boundingBox();
    const corners = [0.2, 0.8].map((share) =>
      [x + share * width, y + share * height].map(Math.round),
    );
    const places = [await this.placeAt(...corners[0]), await this.placeAt(...corners[1])];
    const scale = (corners[1][0] - corners[0][0]) / (places[1][0] - places[0][0]);
    const pixelOf = (...place) =>
      place.map((part, n) => corners[0][n] + (part - places[0][n]) * scale);
    return Object.assign(pixelOf, { scale });
  }

  async clickAt(...place) {
    await this.page.mouse.click(...(await this.survey())(...place));
  }

  async drag(from, to) {
    const pixelOf = await this.survey();
    await this.page.mouse.move(...pixelOf(...from));
    await this.page.mouse.down();
    await this.page.mouse.move(...pixelOf(...to), { steps: 4 });
    await this.page.mouse.up();
  }

  /** Selects an agent, and drags it. */
  async move(from, to) {
    await this.clickAt(...from);
    await this.drag(from, to);
  }

  /** Goes to the server as another tab would, to set a test up. */
  async command(name, body = {}) {
    const { origin, hash } = new URL(this.server.address);
    const headers = { "X-Veld-Token": hash.split("=")[1], "Content-Type": "application/json" };
    const options = { method: "POST", headers, body: JSON.stringify(body) };
    const answer = await (await fetch(`${origin}/api/${name}`, options)).json();
    assert.equal(answer.error, undefined);
    return answer;
  }

  /** Opens a scene of the folder in this page, paused at a step. */
  async load(file, step = 0) {
    await this.command("open", { file, discard: true });
    await this.command("pause");
    await this.command("restart");
    if (step > 0) await this.command("step", { count: step });
    await says(this.page.getByRole("heading", { level: 1 }), new RegExp(`^${file}$`));
    await this.button("Play").waitFor();
    await this.isAt(step);
  }

  isAt(step) {
    return eventually(async () => assert.equal(await this.step(), step));
  }

  /** Of the selected agent. */
  async position() {
    return numbersIn(/^at ([^·]*)/m.exec(await this.identity.innerText())[1]);
  }

  colour(name) {
    return this.page.evaluate(
      (variable) => getComputedStyle(document.documentElement).getPropertyValue(variable),
      `--${name}`,
    );
  }

  colourOf(species) {
    return this.species(species).locator("path").getAttribute("fill");
  }

  /** The pixels of the world's view that are close to a colour, as places on the page. */
  async pixels(colour, tolerance = 12) {
    const clip = await this.world.boundingBox();
    const { data, width } = PNG.sync.read(await this.page.screenshot({ clip }));
    const wanted = Buffer.from(colour.slice(1), "hex");
    const found = [];
    for (let n = 0; n < data.length / 4; ++n) {
      if (wanted.every((part, channel) => Math.abs(data[4 * n + channel] - part) <= tolerance)) {
        found.push([clip.x + (n % width), clip.y + Math.floor(n / width)]);
      }
    }
    return found;
  }
}
