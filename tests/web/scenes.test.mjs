// Bringing scenes: dropped files, typed text, a teacher's page, and work that is too much.
import assert from "node:assert/strict";
import { cpSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";

import { PAGE, PICTURE, ROOT, usePage } from "./page.mjs";

const page = usePage();
const sample = (name) => join(ROOT, "tests/load/samples", name);
const awkward = (name) => join(ROOT, "tests/cases/formats", name);

async function expectOpened(name, path) {
  await page.until((value) => document.querySelector("#scene").value === value, name);
  await page.rest();
  await page.expectNative(["zbuffer"], path);
}

it("opens a dropped file of each format", async () => {
  await page.open("b=zbuffer");
  const samples = ["bracket.3mf", "pair.csv", "roof.off", "tent.ply", "town.city.json", "wedge.stl", "yard.dxf"];
  for (const path of [...samples.map(sample), awkward("webp_required.gltf")]) {
    await page.drop(path, awkward("quad.webp"));
    await expectOpened(path.split("/").pop(), path);
  }
});

it("opens a dropped folder, and shows a model that its scene file names only once", async () => {
  for (const name of ["hut.obj", "hut.mtl", "bricks.ppm"]) cpSync(sample(name), join(page.folder, "set/models", name));
  page.write("set/readme.txt", "Not a triangle list.");
  const scene = page.write("set/moved.json", '{"version": 1, "objects": [{"model": "models/hut.obj", "translate": [9, 0, 0]}]}');
  await page.open("b=zbuffer");
  await page.drop(join(page.folder, "set"));
  await expectOpened("moved.json", scene);
});

it("says why a file cannot be shown, and keeps the scene", async () => {
  await page.open("scene=demo:cross&b=zbuffer");
  truncateSync(page.write("huge.obj", ""), 300 * 2 ** 20);
  const cases = [
    [awkward("named.dae"), "needs Assimp, which the page does not have"],
    [page.write("broken.obj", "v 0 0 0\nf 1 2 3\n"), "broken.obj:2"],
    [page.write("notes.docx", "x"), "no known format"],
    [join(page.folder, "huge.obj"), "300 MB"],
  ];
  for (const [path, phrase] of cases) {
    await page.drop(path);
    await page.says("#message-text", phrase);
    await expectOpened("demo:cross", "demo:cross");
  }
});

it("refuses a scene that is past a browser's memory", async () => {
  await page.open("scene=demo:soup:100M&b=zbuffer");
  await page.says("#message-text", "too large for a browser");
  await page.expectNative(["painter", "bsp", "zbuffer"], "demo:cycle");
});

it("shows a long build's progress, and cancels it", async () => {
  await page.open("scene=demo:soup:100000&b=zbuffer&orbit=20");
  const [before] = await page.pictures();
  await page.startClick("#backends [value=bsp]");
  await page.until(() => !document.querySelector("#progress").hidden && document.querySelector("progress").value > 0);
  await page.click("#cancel");
  assert.equal(await page.isShown("#progress"), false);
  assert.deepEqual(Object.keys(await page.wrongPixels()), ["Z-buffer"]);
  assert.ok(before.equals((await page.pictures())[0]));
});

it("takes a pasted scene file, and leads to the line of an error", async () => {
  await page.open("b=zbuffer");
  await page.click("#edit");
  const text = '{"version": 1, "objects": [\n{"box": [[0, 0, 0], [1, 2, 3]]}\n]}';
  const paste = async (pasted) => {
    await page.focus("#text");
    await page.press("Control+a");
    await page.browser.tab.keyboard.sendCharacter(pasted);
  };
  await paste(text);
  await expectOpened("typed.json", page.write("typed.json", text));
  await paste(text.replace("3]]", "3]"));
  await page.says("#text-problem", "Line 2");
  await page.click("#go-to-problem");
  assert.match(await page.evaluate(() => String(getSelection())), /^\{"box".*\}$/);
});

const MARKUP = "</script><img src=x onerror=alert(1)>";

it("carries a teacher's scenes, and their names stay text", async () => {
  cpSync(sample("bricks.ppm"), join(page.folder, "art/bricks.ppm"));
  page.write("private/hut.mtl", readFileSync(sample("hut.mtl"), "utf8").replace("bricks", "../art/bricks"));
  const hut = page.write("private/hut.obj", readFileSync(sample("hut.obj")));
  const odd = { version: 1, caption: MARKUP, objects: [{ name: MARKUP, box: [[0, 0, 0], [1, 1, 1]] }] };
  page.write("<b>odd.json", JSON.stringify(odd));
  page.zpaint("web", hut, "<b>odd.json", "-b", "zbuffer", "--edges", "--title", MARKUP, "-o", "class.html");
  assert.ok(!readFileSync(join(page.folder, "class.html"), "utf8").includes(page.folder));

  await page.open("", join(page.folder, "class.html"));
  await page.expectNative(["zbuffer"], hut, "--edges");
  await page.click("#next-scene");
  await page.click(PICTURE);
  assert.equal(await page.value("#scene"), "<b>odd.json");
  assert.equal(await page.text("#caption"), MARKUP);
  await page.says("#history-text", MARKUP);
  assert.deepEqual(await page.evaluate(() => [document.title, document.images.length]), [MARKUP, 0]);
});

it("is under 5 MB, and carries its libraries' licences", async () => {
  assert.ok(statSync(PAGE).size < 5e6);
  await page.open();
  await page.click("#help");
  const licences = await page.text("#licence-list");
  for (const holder of ["Mozilla Public License", "FreeType", "Petri Lehtinen", "Silicon Graphics", "Eric Biggers",
    "Thai Open Source", "Google Inc", "Sean Barrett", "Jean-loup Gailly", "PNG Reference Library", "Keith Packard", "Bitstream", "musl"])
    assert.ok(licences.toLowerCase().includes(holder.toLowerCase()), holder);
});
