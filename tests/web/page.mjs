// Using the live page as a person does: with real mouse and key events.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, afterEach, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

import { BROWSERS } from "./browsers.mjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BIN = resolve(ROOT, process.env.ZPAINT_BUILD_DIR ?? "build", "bin");
export const PAGE = join(BIN, "zpaint.html");
export const PICTURE = ".picture .pane";
const PATIENCE_MS = 60_000;

export class Page {
  async start(browserName) {
    this.folder = mkdtempSync(join(tmpdir(), "zpaint-web-"));
    this.browser = await BROWSERS[browserName](this.folder);
    this.faults = [];
    this.browser.tab?.on("pageerror", (error) => this.faults.push(error.message));
    this.browser.tab?.on("request", (request) => {
      if (!/^(blob:|data:|about:|file:.*\.html)/.test(request.url())) this.faults.push(request.url());
    });
    await this.browser.resize(1280, 800);
  }

  async stop() {
    await this.browser?.close();
    rmSync(this.folder, { recursive: true });
  }

  /** The native command, in the test's folder. */
  zpaint(...words) {
    return execFileSync(join(BIN, "zpaint"), words, { cwd: this.folder, stdio: "pipe", maxBuffer: 2 ** 28 });
  }

  shell(line) {
    return execFileSync("sh", ["-c", line], { cwd: this.folder, env: { PATH: `${BIN}:${process.env.PATH}` }, encoding: "utf8" });
  }

  write(name, content) {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  evaluate(code, ...values) {
    return this.browser.evaluate(code, ...values);
  }

  async open(fields = "", path = PAGE) {
    await this.browser.goTo("about:blank");
    await this.browser.goTo(`${pathToFileURL(path)}#${fields}`);
    await this.until(() => document.querySelector("#summary")?.textContent);
    await this.rest();
  }

  /** Until `code` gives something true in the page. */
  async until(code, ...values) {
    for (const start = Date.now(); Date.now() < start + PATIENCE_MS; await sleep(15)) {
      const value = await this.evaluate(code, ...values);
      if (value) return value;
    }
    assert.fail(`Never true: ${code} ${values}. The page says: ${await this.text("#message-text")}`);
  }

  /** Until the page has drawn all that it was asked to, at the size that it has. */
  async rest() {
    await this.until(async () => {
      for (let frame = 0; frame < 3; frame++) {
        if (document.querySelector("[data-busy], [aria-busy=true]")) return false;
        await new Promise(requestAnimationFrame);
      }
      return true;
    });
  }

  /** The page writes its address only a few times a second, so the first one seen may be from mid-gesture. */
  async addressHas(text) {
    return this.until(async (part) => {
      const seen = location.hash;
      if (!seen.includes(part)) return false;
      await new Promise((resolve) => setTimeout(resolve, 400));
      return location.hash === seen && seen.slice(1);
    }, text);
  }

  async says(selector, phrase) {
    return this.until((s, p) => document.querySelector(s).textContent.includes(p) && document.querySelector(s).textContent, selector, phrase);
  }

  text(selector) {
    return this.evaluate((s) => document.querySelector(s).textContent, selector);
  }

  value(selector) {
    return this.evaluate((s) => document.querySelector(s).value, selector);
  }

  isShown(selector) {
    return this.evaluate((s) => document.querySelector(s)?.getClientRects().length > 0, selector);
  }

  /** At shares of the element's width and height. */
  place(selector, [across, down] = [0.5, 0.5]) {
    return this.evaluate((s, x, y) => {
      const element = document.querySelector(s);
      element.scrollIntoView({ block: "nearest" });
      const { left, top, width, height } = element.getBoundingClientRect();
      return [left + x * width, top + y * height];
    }, selector, across, down);
  }

  async startClick(selector, at) {
    await this.browser.moveMouse(...(await this.place(selector, at)));
    await this.browser.button(true);
    await this.browser.button(false);
  }

  async click(selector, at) {
    await this.startClick(selector, at);
    await this.rest();
  }

  async drag(selector, from, to) {
    const [start, end] = [await this.place(selector, from), await this.place(selector, to)];
    await this.browser.moveMouse(...start);
    await this.browser.button(true);
    for (const share of [0.3, 0.6, 1])
      await this.browser.moveMouse(...start.map((value, axis) => value + share * (end[axis] - value)));
    await this.browser.button(false);
    await this.rest();
  }

  /** Files from the desktop. Only Chromium can be told to. */
  async drop(...files) {
    const session = await this.browser.tab.createCDPSession();
    const [x, y] = await this.place("#jobs");
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x, y, data: { items: [], files, dragOperationsMask: 1 } });
  }

  /** Each is a key, or a chord such as "Shift+Tab". */
  async press(...chords) {
    for (const chord of chords) {
      const keys = chord.length > 1 ? chord.split("+") : [chord];
      for (const key of keys) await this.browser.key(key, true);
      for (const key of keys.reverse()) await this.browser.key(key, false);
    }
    await this.rest();
  }

  type(text) {
    return this.press(...Array.from(text, (letter) => (letter === "\n" ? "Enter" : letter)));
  }

  focus(selector) {
    return this.evaluate((s) => document.querySelector(s).focus(), selector);
  }

  /** With the arrow keys. */
  async choose(selector, value) {
    await this.focus(selector);
    const steps = await this.evaluate((s, v) => {
      const menu = document.querySelector(s);
      return Array.from(menu.options, (option) => option.value).indexOf(v) - menu.selectedIndex;
    }, selector, value);
    await this.press(...Array(Math.abs(steps)).fill(steps > 0 ? "ArrowDown" : "ArrowUp"));
    assert.equal(await this.value(selector), value);
  }

  /** For each back end's title. */
  async wrongPixels() {
    const counts = (await this.text("#summary")).matchAll(/\s*([^.:]+): ([\d,]+) wrong pixel/g);
    return Object.fromEntries(Array.from(counts, ([, title, count]) => [title, Number(count.replaceAll(",", ""))]));
  }

  /** Each canvas that is shown, as the bytes of a PPM file. */
  async pictures(selector = ".picture canvas") {
    const texts = await this.evaluate((s) =>
      Array.from(document.querySelectorAll(s), (canvas) => {
        if (canvas.hidden) return "";
        const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        let text = `P6\n${width} ${height}\n255\n`;
        for (let i = 0; i < data.length; i += 4) text += String.fromCharCode(data[i], data[i + 1], data[i + 2]);
        return btoa(text);
      }), selector);
    return texts.map((text) => Buffer.from(text, "base64"));
  }

  /** The width and height at which the pictures are drawn. */
  size() {
    return this.evaluate(() => ["width", "height"].map((side) => document.querySelector(".picture canvas")[side]));
  }

  /** Fails unless the page's pictures are those that the native command draws. */
  async expectNative(backends, ...words) {
    const shown = await this.pictures();
    const size = (await this.size()).join("x");
    assert.equal(shown.length, backends.length);
    backends.forEach((backend, index) => {
      const native = this.zpaint("render", "--size", size, ...words, "-b", backend, "--format", "ppm", "-o", "-");
      assert.ok(native.equals(shown[index]), `${words.join(" ")}: ${backend} is not as it is natively`);
    });
  }

  /** The options of the command that the page gives for its view, less the back ends and output. */
  async commandWords() {
    await this.evaluate(() => (document.querySelector("#copied").textContent = ""));
    await this.click("#copy-command");
    const line = await this.says("#copied", "zpaint ");
    await this.click("#dismiss");
    return line.replace(/^zpaint \w+ | -b \S+| -o \S+/g, "").split(" ");
  }

  async downloaded(name) {
    const path = join(this.folder, name);
    for (const start = Date.now(); Date.now() < start + PATIENCE_MS; await sleep(25))
      if (existsSync(path) && readFileSync(path).length > 0) return readFileSync(path);
    assert.fail(`${name} was not saved. The page says: ${await this.text("#message-text")}`);
  }
}

/** One browser for all the tests of a suite. An exception in the page fails a test, and so does a request. */
export function usePage(browserName = "chromium") {
  const page = new Page();
  before(() => page.start(browserName));
  afterEach(() => assert.deepEqual(page.faults.splice(0), []));
  after(() => page.stop());
  return page;
}
