// Starting Chromium, Firefox or WebKit, each behind the same few operations.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const puppeteer = createRequire(new URL("../../tools/web/", import.meta.url))("puppeteer-core");
const pathOf = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

async function startWithPuppeteer(options, downloads) {
  const downloadBehavior = options.browser === "chrome" ? { policy: "allow", downloadPath: downloads } : undefined;
  const browser = await puppeteer.launch({ ...options, downloadBehavior });
  const tab = await browser.newPage();
  return {
    tab,
    goTo: (url) => tab.goto(url),
    evaluate: (code, ...values) => tab.evaluate(code, ...values),
    resize: (width, height, more) => tab.setViewport({ width, height, ...more }),
    moveMouse: (x, y) => tab.mouse.move(x, y),
    button: (isDown) => (isDown ? tab.mouse.down() : tab.mouse.up()),
    key: (key, isDown) => (isDown ? tab.keyboard.down(key) : tab.keyboard.up(key)),
    pickFiles: async (selector, paths) => (await tab.$(selector)).uploadFile(...paths),
    close: () => browser.close(),
  };
}

function startChromium(downloads) {
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return startWithPuppeteer({ browser: "chrome", executablePath: pathOf("chromium"), pipe: true, args }, downloads);
}

function startFirefox(downloads) {
  const extraPrefsFirefox = { "browser.download.dir": downloads, "browser.download.folderList": 2 };
  return startWithPuppeteer({ browser: "firefox", executablePath: pathOf("firefox-esr"), extraPrefsFirefox });
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const WEBDRIVER_KEYS = {
  Backspace: "\ue003", Tab: "\ue004", Enter: "\ue007", Shift: "\ue008", Control: "\ue009", Escape: "\ue00c",
  End: "\ue010", Home: "\ue011", ArrowLeft: "\ue012", ArrowUp: "\ue013", ArrowRight: "\ue014", ArrowDown: "\ue015",
};

// WebKitGTK has no headless mode, and speaks only the classic WebDriver protocol.
async function startWebKit() {
  const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(display.stdout, "data");
  const port = await freePort();
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  const stop = () => [driver, display].forEach((child) => child.kill());
  process.on("exit", stop);

  let base = `http://127.0.0.1:${port}`;
  async function send(path, body, method = "POST") {
    const response = await fetch(base + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  while (driver.exitCode === null && !(await send("/status", undefined, "GET").catch(() => null))) await sleep(50);
  base += `/session/${(await send("/session", { capabilities: {} })).sessionId}`;

  const act = (type, action) => send("/actions", { actions: [{ type, id: type, actions: [action] }] });
  return {
    goTo: (url) => send("/url", { url }),
    evaluate: (code, ...args) => send("/execute/sync", { script: `return (${code})(...arguments)`, args }),
    resize: (width, height) => send("/window/rect", { width, height: height + 100 }),
    moveMouse: (x, y) => act("pointer", { type: "pointerMove", x: Math.round(x), y: Math.round(y) }),
    button: (isDown) => act("pointer", { type: isDown ? "pointerDown" : "pointerUp", button: 0 }),
    key: (key, isDown) => act("key", { type: isDown ? "keyDown" : "keyUp", value: WEBDRIVER_KEYS[key] ?? key }),
    async pickFiles(value, paths) {
      const [id] = Object.values(await send("/element", { using: "css selector", value }));
      await send(`/element/${id}/value`, { text: paths.join("\n") });
    },
    close: () => send("", undefined, "DELETE").finally(stop),
  };
}

export const BROWSERS = { chromium: startChromium, firefox: startFirefox, webkit: startWebKit };
