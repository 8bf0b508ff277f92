// Uses the playground as a person does. Nothing here sleeps for a fixed time: each step waits for
// what it expects to see, so a slow machine only makes the tests slower.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE ?? 30_000);
/** How the page fits a grid to its canvas. */
const FIT = { margin: 12, foot: 34, largestCell: 72 };

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 740 };

/** Repeats a check until it stops throwing. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; ; await sleep(40)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Runs in the page. */
function clickablePoint(selector) {
  const control = document.querySelector(selector);
  if (!control || control.matches(":disabled")) return undefined;
  control.closest("details")?.setAttribute("open", "");
  for (const block of ["nearest", "center"]) {
    control.scrollIntoView({ block });
    const { x, y, width, height } = control.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2].map(Math.round);
    if (control.contains(document.elementFromPoint(...middle))) return middle;
  }
  return undefined;
}

export class User {
  constructor(page, relay, folders) {
    Object.assign(this, { page, relay, folders });
  }

  /** Loads the page afresh. */
  async visit(fragment = "") {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.relay.url}#${fragment}`);
  }

  /** Goes to another fragment without loading the page again, as pasting an address does. */
  paste(fragment) {
    return this.page.evaluate((hash) => {
      for (const close of document.querySelectorAll(".notice .close")) close.click();
      if (location.hash === `#${hash}`) history.replaceState(null, "", "#");
      location.hash = hash;
      return new Promise((done) => addEventListener("hashchange", () => done(), { once: true }));
    }, fragment);
  }

  /** Starts a scenario. Loading takes longer than most of them, so a loaded page is only tidied. */
  async startAt(fragment) {
    if (!this.page.url().startsWith(this.relay.url)) return this.visit(fragment);
    await this.page.evaluate(() => {
      localStorage.clear();
      for (const form of document.forms) form.reset();
      for (const details of document.querySelectorAll("details")) details.open = false;
      scrollTo(0, 0);
    });
    await this.paste(fragment);
  }

  /** Opens a drawing under the contest's rules, or with other members of a request. */
  async begin(grid, members = {}) {
    await this.startAt("panel=guardians&board=1-1-b");
    await this.sees("#board-headline", "No floor");
    await this.drop("begin.json", JSON.stringify({ grid, ...members }));
    await this.sees("#board-headline", /^(?!No floor)/);
    await this.settled();
    assert.equal(await this.valueOf("columns"), `${grid[0].length}`);
    this.size = [grid.length, grid[0].length];
  }

  /** Waits until no request is under way. */
  settled() {
    return eventually(async () => assert.equal(await this.count('[aria-busy="true"]'), 0));
  }

  count(selector) {
    return this.page.evaluate((s) => document.querySelectorAll(s).length, selector);
  }

  textOf(selector) {
    return this.page.evaluate((s) => document.querySelector(s)?.textContent ?? "", selector);
  }

  /** Waits for a text, or a match, in an element. */
  sees(selector, expected) {
    return eventually(async () => {
      const text = await this.textOf(selector);
      const found = expected instanceof RegExp ? expected.test(text) : text.includes(expected);
      if (!found)
        assert.fail(
          `${selector} has "${text.slice(0, 400)}", not ${expected}. Notices: ${await this.textOf("div.notice")}`,
        );
    });
  }

  shows(selector) {
    return this.page.evaluate(
      (s) => document.querySelector(s)?.checkVisibility() ?? false,
      selector,
    );
  }

  boxOf(selector) {
    return this.page.evaluate(
      (s) => document.querySelector(s).getBoundingClientRect().toJSON(),
      selector,
    );
  }

  address() {
    return this.page.evaluate(() => location.hash.slice(1));
  }

  addressMatching(pattern) {
    return eventually(async () => {
      const address = await this.address();
      assert.match(address, pattern);
      return address;
    });
  }

  /** Opens what holds a control, and clicks it with the mouse once it is enabled and uncovered. */
  async click(selector) {
    const point = await eventually(async () => {
      const middle = await this.page.evaluate(clickablePoint, selector);
      assert.ok(middle, `${selector} cannot be clicked`);
      return middle;
    });
    await this.page.mouse.click(...point);
  }

  field(name) {
    return `section:not([hidden]) [name="${name}"]`;
  }

  choose(name, value) {
    return this.click(`${this.field(name)}[value="${value}"]`);
  }

  valueOf(name) {
    return this.page.evaluate((s) => {
      const inputs = [...document.querySelectorAll(s)];
      return (
        inputs.find((input) => input.checked || !/radio|checkbox/.test(input.type))?.value ?? ""
      );
    }, this.field(name));
  }

  /** Types over a field's text, and presses Enter. */
  async enter(name, text, selector) {
    await this.type(name, text, selector);
    await this.page.keyboard.press("Enter");
  }

  async type(name, text, selector = this.field(name)) {
    await this.click(selector);
    await this.page.evaluate((s) => document.querySelector(s).select(), selector);
    await (text ? this.page.keyboard.type(text) : this.page.keyboard.press("Backspace"));
  }

  /** Keys such as "End" or "Shift+ArrowRight", in turn. */
  async press(...chords) {
    for (const chord of chords) {
      const keys = chord.split(/(?<=.)\+/);
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  drop(name, contents) {
    return this.page.evaluate(
      (name, base64) => {
        const dataTransfer = new DataTransfer();
        const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      name,
      Buffer.from(contents).toString("base64"),
    );
  }

  /** Opens a file through the file chooser, with any copies of it under other names. */
  async pick(name, contents, ...copies) {
    const paths = [name, ...copies].map((name) => `${this.folders.files}/${name}`);
    for (const path of paths) writeFileSync(path, contents);
    await (await this.page.$("section:not([hidden]) [type=file]")).uploadFile(...paths);
  }

  /** Clicks a button, and returns the bytes of the file that the browser saves. */
  async download(selector, name) {
    const folder = this.folders.downloads;
    await this.click(selector);
    const bytes = await eventually(() => {
      assert.deepEqual(readdirSync(folder), [name]);
      const saved = readFileSync(`${folder}/${name}`);
      assert.ok(saved.length > 0);
      return saved;
    });
    rmSync(`${folder}/${name}`);
    return bytes;
  }

  /** Where a cell's centre is in the window, while the whole grid is fitted. */
  async pointOf([row, column], [height, width] = this.size) {
    const box = await this.boxOf("section:not([hidden]) canvas");
    box.height -= FIT.foot;
    const room = [(box.width - 2 * FIT.margin) / width, (box.height - 2 * FIT.margin) / height];
    const scale = Math.min(...room, FIT.largestCell);
    const x = box.x + box.width / 2 + scale * (column + 0.5 - width / 2);
    const y = box.y + box.height / 2 + scale * (row + 0.5 - height / 2);
    return [Math.round(x), Math.round(y)];
  }

  async pointAt(cell) {
    await this.page.mouse.move(...(await this.pointOf(cell)));
  }

  /** Drags the mouse through the cells. */
  async drag(first, ...others) {
    await this.pointAt(first);
    await this.page.mouse.down();
    for (const cell of others) await this.pointAt(cell);
    await this.page.mouse.up();
  }

  /** How many of the canvas's pixels have a colour of the style sheet. */
  pixelsOf(colour) {
    return this.page.evaluate(async (name) => {
      await new Promise(requestAnimationFrame);
      const canvas = document.querySelector("section:not([hidden]) canvas");
      const hex = getComputedStyle(canvas).getPropertyValue(`--${name}`).trim();
      const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      let count = 0;
      for (let i = 0; i < data.length; i += 4)
        if (data[i] === red && data[i + 1] === green && data[i + 2] === blue) count++;
      return count;
    }, colour);
  }

  /** The body in the curl command, which a small board has in full. */
  async request() {
    return JSON.parse(/'(\{.*)'$/s.exec(await this.textOf("#board-curl"))[1]);
  }

  /** Waits until the request has these members; undefined stands for none. */
  asks(members) {
    return eventually(async () => {
      const request = await this.request();
      const names = Object.keys(members);
      assert.deepEqual(Object.fromEntries(names.map((name) => [name, request[name]])), members);
    });
  }

  /** Runs the curl command on show, and returns what it fetches. */
  async runCurl(panel, env = {}) {
    const command = (await this.textOf(`#${panel}-curl`)).replace(/ -o \S+$/, "");
    const options = {
      encoding: "buffer",
      cwd: this.folders.files,
      env: { ...process.env, ...env, no_proxy: "*" },
    };
    return (await promisify(execFile)("bash", ["-c", `${command} --silent`], options)).stdout;
  }
}
