// Comparing back ends, and taking the view away.
import assert from "node:assert/strict";
import { it } from "node:test";

import { PICTURE, usePage } from "./page.mjs";

const page = usePage();
const picture = async () => (await page.pictures())[0];
const orbit = async () => {
  await page.click("#copy-link");
  const link = await page.says("#copied", "#");
  return (new URLSearchParams(new URL(link).hash.slice(1)).get("orbit") ?? "0,0,0,0,0,0,0").split(",").map(Number);
};

it("shows any back ends, with depth and overdraw maps", async () => {
  await page.open("scene=demo:cross");
  for (const backend of ["bsp", "zbuffer", "painter", "raycast"]) await page.click(`#backends [value=${backend}]`);
  await page.expectNative(["painter", "raycast"], "demo:cross");
  assert.match(await page.text("#legend"), /intersection/);
  await page.choose("#map", "overdraw");
  assert.match(await page.text(".map"), /Overdraw 1\.\d\d/);
  assert.ok(await page.isShown("#color-bar"));
});

it("obeys each setting as the command obeys its option", async () => {
  const cases = [
    ["wrong-key", "#sort-key", "nearest", "--sort-key", "nearest"],
    ["cross", "#culling", "back", "--cull", "back"],
    ["z-fight", "#depth-bits", "full", "--depth-bits", "full"],
    ["glass", "#blending", "naive", "--naive-transparency"],
  ];
  for (const [demo, menu, value, ...option] of cases) {
    await page.open(`scene=demo:${demo}&b=painter,zbuffer`);
    await page.choose(menu, value);
    await page.expectNative(["painter", "zbuffer"], `demo:${demo}`, ...option);
  }
  await page.open("scene=demo:z-fight&b=zbuffer");
  await page.click("#near", [0.1, 0.5]);
  await page.press("Control+a", "2", "Enter");
  await page.expectNative(["zbuffer"], "demo:z-fight", "--near", "2");
});

it("wipes between two back ends, with the mistake in sight", async () => {
  await page.open("scene=demo:wrong-key&b=painter");
  await page.choose("#layout", "wipe");
  await page.expectNative(["painter", "zbuffer"], "demo:wrong-key");
  const [left, right] = await page.pictures();
  const [width] = await page.size();
  const header = left.length - 3 * width * (await page.size())[1];
  const divider = (width * Number(await page.value("#wipe"))) / 100;
  assert.ok(left.some((byte, at) => byte !== right[at] && ((at - header) / 3) % width < divider - 10));

  await page.drag(PICTURE, [divider / width, 0.5], [0.2, 0.5]);
  assert.equal(await page.value("#wipe"), "20");
  assert.ok(left.equals(await picture()), "the divider does not turn the scene");
});

it("zooms by the wheel, pans, and resets", async () => {
  await page.open("scene=demo:cards");
  await page.browser.moveMouse(...(await page.place(PICTURE)));
  await page.browser.tab.mouse.wheel({ deltaY: -500 });
  await page.addressHas("orbit");
  assert.ok(Math.abs((await orbit())[3] - 1) < 1e-9, "five notches double the size");
  await page.click("[data-key=r]");
  await page.click("[data-tool=pan]");
  await page.drag(PICTURE, [0.5, 0.5], [0.8, 0.5]);
  const [yaw, pitch, , zoom, ...shift] = await orbit();
  assert.deepEqual([yaw, pitch, zoom], [0, 0, 0]);
  assert.ok(Math.hypot(...shift) > 0.1);
  await page.press("Shift+Tab");
  await page.click("[data-key=r]");
  await page.expectNative(["painter", "bsp", "zbuffer"], "demo:cards");
});

const TWO_CARDS = JSON.stringify({
  version: 1,
  camera: { eye: [0, 0, 10], target: [0, 0, 0], ortho_height: 5 },
  objects: [
    { name: "flat", polygon: [[1, -1, 0], [3, -1, 0], [3, 1, 0], [1, 1, 0]] },
    { name: "tilted", polygon: [[-3, -1, -1], [-1, -1, 1], [-1, 1, 1], [-3, 1, -1]] },
  ],
});

it("drags one object through another, by mouse or by keys", async () => {
  await page.open(`scene=typed.json&text=${encodeURIComponent(TWO_CARDS)}&b=painter,bsp`);
  assert.equal((await page.wrongPixels()).Painter, 0);
  await page.click("button[data-tool=move]");
  await page.drag(PICTURE, [0.25, 0.5], [0.75, 0.5]);
  // They now cross in the middle, so half of a card two units square is wrong.
  const [, height] = await page.size();
  const counts = await page.wrongPixels();
  assert.ok(Math.abs(counts.Painter / (2 * (height / 5) ** 2) - 1) < 0.06);
  assert.equal(counts["BSP painter"], 0);

  const crossed = await picture();
  await page.open(await page.addressHas("moves="));
  assert.ok(crossed.equals(await picture()));
  await page.click("button[data-tool=move]");
  await page.focus(PICTURE);
  await page.press("Enter", ...Array(6).fill("PageDown"));
  assert.equal((await page.wrongPixels()).Painter, 0);
});

it("scrubs the drawing", async () => {
  await page.open("scene=demo:cycle&b=painter");
  const finished = await picture();
  await page.click("#scrub", [0.001, 0.5]);
  assert.ok((await picture()).subarray(20).every((byte) => byte === 255));
  await page.press("ArrowRight", "ArrowRight");
  assert.match(await page.text(".picture figcaption"), /2 of 3/);
  assert.ok(!finished.equals(await picture()));
  await page.startClick("#play");
  await page.until(() => document.querySelector("#scrub").ariaValueText === "finished");
  await page.rest();
  assert.ok(finished.equals(await picture()));
});

it("goes to a view as bad as the sweep's worst, or says that there is none", async () => {
  await page.open("scene=demo:wrong-key&b=painter&orbit=180");
  const before = (await page.wrongPixels()).Painter;
  await page.click("#worst-view");
  const size = (await page.size()).join("x");
  const { worst } = JSON.parse(page.zpaint("sweep", "demo:wrong-key", "--size", size, "--views", "600", "--json"));
  const { Painter: found } = await page.wrongPixels();
  assert.ok(found > before && found > 0.9 * worst.wrong_pixels, `${before}, ${found}, ${worst.wrong_pixels}`);

  await page.open(`text=${encodeURIComponent("0 0 0\n1 0 0\n0 1 0")}&scene=typed.tri`);
  await page.click("#worst-view");
  await page.says("#message-text", "right from all");
});

it("saves PNG, SVG and PDF files that other programs read", async () => {
  await page.open("scene=demo:cross&b=painter,zbuffer");
  for (const format of ["png", "svg", "pdf"]) {
    await page.click(`[data-format=${format}]`);
    await page.downloaded(`cross.${format}`);
  }
  assert.equal((await page.downloaded("cross.png")).toString("latin1", 1, 4), "PNG");
  page.shell("rsvg-convert cross.svg -o from-svg.png");
  assert.match(page.shell("pdftotext cross.pdf -"), /Painter[^]*wrong pixels/);
});

it("goes Back and Forward through scenes and settings", async () => {
  await page.open("scene=demo:cross");
  await page.drag(PICTURE, [0.5, 0.5], [0.6, 0.5]);
  const turned = await picture();
  await page.addressHas("orbit");
  await page.choose("#edges", "on");
  await page.addressHas("edges=on");
  await page.click("#next-scene");
  const next = await page.value("#scene");
  await page.addressHas(next);

  await page.evaluate(() => history.go(-2));
  await page.until(() => document.querySelector("#edges").value === "off");
  await page.rest();
  assert.equal(await page.value("#scene"), "demo:cross");
  assert.ok(turned.equals(await picture()));
  await page.evaluate(() => history.go(2));
  await page.until((name) => document.querySelector("#scene").value === name, next);
});

it("names what is wrong with an address, and still draws", async () => {
  const cases = { "scene=demo:cicle": "cycle", "b=painter,nope": "nope", "sort-key=x": "sort key", "moves=99,1,1,1": "99",
    "orbit=0,0,0,-1e9": "camera", "scene=mine.obj": "mine.obj" };
  for (const [fields, phrase] of Object.entries(cases)) {
    await page.open(fields);
    await page.says("#message-text", phrase);
    assert.ok((await page.wrongPixels()).Painter >= 0);
  }
});
