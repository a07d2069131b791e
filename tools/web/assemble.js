// assemble.js LICENCES PAGE: joins what the build left in the current folder into one HTML file.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const FONT_FOLDER = "/usr/share/fonts/truetype/dejavu";
const FONTS = ["DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSansMono-Bold"];
const SYSTEM_LICENCES = {
  "DejaVu fonts": "/usr/share/doc/fonts-dejavu-core/copyright",
  "Emscripten, with musl": "/usr/share/doc/emscripten/copyright",
};

/** @type {(path: string | URL) => string} */
const read = (path) => readFileSync(path, "utf8");

/** @type {(path: string) => string} */
const packed = (path) => gzipSync(readFileSync(path), { level: 9 }).toString("base64");

/** @type {(value: unknown) => string} */
const asScriptData = (value) => JSON.stringify(value).replaceAll("<", "\\u003c");

/** @type {(folder: string) => Record<string, string>} */
function readLicences(folder) {
  /** @type {Record<string, string>} */
  const licences = {};
  for (const name of readdirSync(folder)) {
    const files = readdirSync(join(folder, name));
    licences[name] = files.map((file) => read(join(folder, name, file))).join("\n\n");
  }
  for (const [name, path] of Object.entries(SYSTEM_LICENCES)) licences[name] = read(path);
  return licences;
}

const [licenceFolder = "", page = ""] = process.argv.slice(2);
/** @type {Record<string, string>} */
const parts = {
  style: read("main.css"),
  script: read("main.js").replaceAll("<!--", "\\x3c!--"),
  slide: read(new URL("../../lib/present/lessons/player/slide.js", import.meta.url)),
  licences: asScriptData(readLicences(licenceFolder)),
  engine: asScriptData({
    worker: read("zpaint_engine.js") + read("worker.js"),
    module: packed("zpaint_engine.wasm"),
    fonts: Object.fromEntries(
      FONTS.map((name) => [`${name}.ttf`, packed(join(FONT_FOLDER, `${name}.ttf`))]),
    ),
  }),
};
const frame = read(new URL("page/index.html", import.meta.url));
writeFileSync(page, frame.replace(/\{\{(\w+)\}\}/g, (_, /** @type {string} */ name) => parts[name] ?? ""));
