// web_frames.mjs PAGE.html PIXELS: times the live page in Chromium, and prints JSON. Its pictures are
// made to have about PIXELS pixels each. A frame runs from a mouse event to the last canvas filled.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

/** @type {typeof import("../tools/web/node_modules/puppeteer-core")} */
const puppeteer = createRequire(new URL("../tools/web/", import.meta.url))("puppeteer-core");

const WARM_UP_FRAMES = 20;
const FRAMES = 41;

/** Runs in the page, before its own script. */
function markTimes() {
  const { putImageData } = CanvasRenderingContext2D.prototype;
  /** @type {(this: CanvasRenderingContext2D, image: ImageData, x: number, y: number) => void} */
  CanvasRenderingContext2D.prototype.putImageData = function (image, x, y) {
    Reflect.apply(putImageData, this, [image, x, y]);
    performance.mark("filled");
  };
  addEventListener("pointermove", () => performance.mark("moved"), { capture: true });
}

/**
 * Runs in the page: from the last move, or else from the opening, to the pictures that follow it.
 * @returns {Promise<number>}
 */
async function timeToPictures() {
  const start = performance.getEntriesByName("moved").at(-1)?.startTime ?? 0;
  for (;;) {
    const fills = performance.getEntriesByName("filled").filter((fill) => fill.startTime > start);
    if (fills.length > 0) return (start > 0 ? fills[fills.length - 1] : fills[0]).startTime - start;
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

const [path, pixels] = process.argv.slice(2);
const browser = await puppeteer.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
  defaultViewport: { width: 1920, height: 1080 },
  pipe: true,
});
try {
  const tab = await browser.newPage();
  await tab.evaluateOnNewDocument(markTimes);
  await tab.goto(pathToFileURL(path).href);
  const firstPictureMs = await tab.evaluate(timeToPictures);

  const width = 8 * Math.round(Math.sqrt(Number(pixels) / 40));
  await tab.addStyleTag({ content: `#stage { grid-template-columns: repeat(3, ${width}px) !important; }` });
  await tab.waitForFunction(
    (wanted) => document.querySelector("canvas")?.width === wanted && !("busy" in document.body.dataset),
    { timeout: 0 },
    width,
  );
  const { x, y } = (await (await tab.$(".pane"))?.clickablePoint()) ?? { x: 0, y: 0 };
  await tab.mouse.move(x - 10, y);
  await tab.mouse.down();
  /** @type {number[]} */
  const times = [];
  for (let frame = 0; frame < WARM_UP_FRAMES + FRAMES; frame++) {
    await tab.mouse.move(x + (frame % 2), y);
    times.push(await tab.evaluate(timeToPictures));
  }
  const median = times.slice(WARM_UP_FRAMES).sort((a, b) => a - b)[(FRAMES - 1) / 2];
  console.log(JSON.stringify({ first_picture_ms: firstPictureMs, frame_ms: median }));
} finally {
  await browser.close();
}
