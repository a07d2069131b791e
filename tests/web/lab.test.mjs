// Grading a dropped picture, and trying an exercise.
import assert from "node:assert/strict";
import { join } from "node:path";
import { it } from "node:test";

import { ROOT, usePage } from "./page.mjs";

const page = usePage();
const rung = (name) => join(ROOT, "data/lab", name);

function draw(name, scene, ...words) {
  page.zpaint("render", scene, "--size", "320x240", ...words, "-o", name);
  return join(page.folder, name);
}

it("grades a dropped picture of a lab scene", async () => {
  await page.open("tab=grade");
  await page.choose("#lab-scene", "3-cards.tri");
  await page.drop(draw("<b>mine.png", rung("3-cards.tri"), "--screen-space", "-b", "painter", "--sort-key", "none"));
  await page.says("#feedback", "no depth test");
  assert.equal(await page.text("#feedback h2"), "<b>mine.png");
  assert.equal(await page.evaluate(() => document.querySelectorAll("#feedback img").length), 3);
  const native = JSON.parse(page.zpaint("grade", rung("3-cards.tri"), "<b>mine.png", "--screen-space", "--json"));
  await page.says("#feedback .verdict", native.pictures[0].wrong_pixels.toLocaleString("en"));

  await page.drop(draw("down.ppm", rung("3-cards.tri"), "--y-down"), page.write("broken.png", "no picture"));
  await page.says("#grade-status", "1 wrong, 1 unreadable");
  await page.says("#feedback", "upside down");
  await page.choose("#coordinates", "--y-down");
  await page.says("#grade-status", "1 right, 1 unreadable");
});

it("takes a scene with its picture, and a camera", async () => {
  await page.open("tab=grade");
  const camera = ["--eye", "0,0,8", "--target", "0,0,0", "--fov", "60"];
  await page.drop(rung("9-perspective.tri"), draw("deep.png", rung("9-perspective.tri"), ...camera));
  await page.says("#grade-status", "9-perspective.tri at 320x240: 1 wrong");
  await page.choose("#coordinates", "");
  await page.focus("#camera-options");
  await page.type(`${camera.join(" ")}\n`);
  await page.says("#grade-status", "1 right");
});

it("checks the answer to an exercise", async () => {
  await page.open("tab=exercise&exercise=bsp&number=6");
  await page.click("#next-exercise");
  await page.addressHas("number=7");
  const { order } = JSON.parse(page.zpaint("exercise", "bsp", "--seed", "7", "--json"));
  await page.focus("#answer-order");
  await page.type(order.slice(0, -1).join(" "));
  await page.click("#check-answer");
  await page.says("#exercise-verdict", `Wrong. In the order, ${order.at(-1)} is missing.`);
  await page.focus("#answer-order");
  await page.type(` ${order.at(-1)}`);
  await page.click("#check-answer");
  await page.says("#exercise-verdict", "Right so far. Still to answer: tree.");

  // The same number is the same exercise as on paper.
  for (const kind of ["bsp", "painter", "zbuffer"]) {
    await page.choose("#exercise-kind", kind);
    assert.equal(await page.isShown("#exercise-key"), false);
    await page.click("#show-key");
    assert.equal(await page.text("#exercise-key"), String(page.zpaint("exercise", kind, "--seed", "7", "--key", "-")));
  }
  await page.click("#save-sheet");
  assert.match(String(await page.downloaded("zbuffer-7.pdf")), /^%PDF/);
});
