// The BSP plan, the lessons, presenting, phones, and use with no mouse.
import assert from "node:assert/strict";
import { it } from "node:test";

import { PICTURE, usePage } from "./page.mjs";

const page = usePage();
const onFloor = (x, y) => [0.5 + x / 13, 0.5 - y / 13];

it("draws, drags and splits walls", async () => {
  await page.open("tab=plan&walls=&eye=4,-5");
  await page.click("#clear-walls");
  await page.drag("#floor", onFloor(-3, 0), onFloor(3, 0));
  await page.drag("#floor", onFloor(1, 2), onFloor(1, 4));
  assert.equal(await page.text("#order"), "B, A");
  const [apart] = await page.pictures("#space");

  // The eye is at 4,-5: in front of both, since a front is on the right.
  await page.drag("#floor", onFloor(1, 2), onFloor(1, -2));
  assert.equal(await page.text("#order"), "Bb, A, Bf");
  assert.match(await page.text("#tree-facts"), /^1 cut/);
  assert.ok(!apart.equals((await page.pictures("#space"))[0]));

  await page.click("#floor", onFloor(1, 3));
  assert.equal(await page.text("#order"), "Ab, B, Af");
  assert.match(await page.text("#walk"), /^The eye is in front of B: its back first.*Paint Ab.*Paint B.*Paint Af\.$/);
  await page.drag("#floor", onFloor(1, 3), onFloor(5, 3));
  assert.equal(await page.text("#order"), "B, A");
  assert.match(await page.addressHas("splitters=B"), /walls=A:-3,0,3,0;B:5,-2,5,4/);

  await page.click("#walk-step", [0.001, 0.5]);
  const wallA = Buffer.from("56b4e9", "hex");
  assert.ok(apart.includes(wallA) && !(await page.pictures("#space"))[0].includes(wallA));
  await page.click("#compare-plan");
  assert.equal(await page.value("#scene"), "typed.json");
  assert.equal((await page.wrongPixels())["BSP painter"], 0);
});

it("edits the plan by keys alone", async () => {
  await page.open("tab=plan&walls=A:-3,0,3,0;B:0,-3,0,3&eye=2,-0.25");
  await page.focus("#eye");
  await page.press("ArrowUp", "ArrowUp");
  assert.equal(await page.text("#order"), "Bf, A, Bb");
  await page.focus("#wall-A");
  await page.press("f");
  assert.equal(await page.text("#order"), "Bb, A, Bf");
  await page.press("Tab", "Enter");
  assert.equal(await page.text("#order"), "Ab, B, Af");
  await page.press("Delete");
  assert.equal(await page.text("#order"), "A");
});

it("gives each lesson the command's own steps, for the view on screen", async () => {
  await page.open("scene=demo:cross&orbit=25,10");
  const words = (await page.commandWords()).join(" ").replace(/ --size \S+/, "").split(" ");
  await page.click("#tab-lesson");
  const topics = await page.evaluate(() => Array.from(document.querySelector("#topic").options, ({ value }) => value));
  assert.ok(topics.length >= 5);
  for (const topic of topics) {
    await page.choose("#topic", topic);
    const { steps } = JSON.parse(page.zpaint("steps", ...words, "--lesson", topic, "--format", "json", "-o", "-"));
    await page.says("#step-count", `1 of ${steps.length}`);
    await page.click("#step-on");
    await page.press("ArrowRight");
    assert.equal(await page.text(".slide-caption"), steps[2].caption);
  }
});

it("presents in large type, with the answers hidden until they are asked for", async () => {
  await page.open();
  const fontSize = () => page.evaluate(() => parseFloat(getComputedStyle(document.body).fontSize));
  const usual = await fontSize();
  await page.click("#present");
  assert.ok((await fontSize()) >= 1.25 * usual);
  const visibleText = () => page.evaluate(() => document.body.innerText);
  assert.doesNotMatch(await visibleText(), /wrong pixels|no order|ring\b/);
  assert.equal(await page.isShown(".map"), false);
  await page.click("#answers");
  assert.match(await visibleText(), /wrong pixels/);
  await page.click("#next-scene");
  assert.doesNotMatch(await visibleText(), /wrong pixels/);
});

it("has a name for every control, and Tab reaches them all", async () => {
  const session = await page.browser.tab.createCDPSession();
  for (const tab of ["compare", "lesson", "plan", "grade", "exercise"]) {
    await page.open(`tab=${tab}`);
    const { nodes } = await session.send("Accessibility.getFullAXTree");
    const controls = nodes.filter(
      ({ role, properties }) =>
        !["RootWebArea", "option"].includes(role?.value) && properties?.some(({ name, value }) => name === "focusable" && value.value),
    );
    assert.deepEqual(controls.filter(({ name }) => !name.value).map(({ role }) => role.value), []);

    await page.evaluate(() => {
      window.reached = new Set();
      document.addEventListener("focusin", ({ target }) => window.reached.add(target));
    });
    await page.press(...Array(controls.length + 5).fill("Tab"));
    assert.ok((await page.evaluate(() => window.reached.size)) >= controls.length, tab);
  }
});

it("fits a phone, and turns, pinches and taps by touch", async () => {
  await page.browser.resize(360, 720, { hasTouch: true, isMobile: true, deviceScaleFactor: 2 });
  for (const tab of ["plan", "lesson", "compare"]) {
    await page.open(`tab=${tab}`);
    assert.equal(await page.evaluate(() => Math.max(innerWidth, document.documentElement.scrollWidth)), 360);
  }
  const session = await page.browser.tab.createCDPSession();
  const [x, y] = await page.place(PICTURE);
  async function touch(...moments) {
    for (const [index, offsets] of moments.entries()) {
      const touchPoints = offsets.map(([dx, dy], id) => ({ id, x: x + dx, y: y + dy }));
      await session.send("Input.dispatchTouchEvent", { type: index > 0 ? "touchMove" : "touchStart", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.rest();
  }

  await touch([[-20, 0], [20, 0]], [[-40, 0], [40, 0]], [[-60, 0], [60, 0]], [[-80, 0], [80, 0]]);
  const [, zoom] = /orbit=0,0,0,([\d.]+)/.exec(await page.addressHas("orbit"));
  assert.ok(Math.abs(zoom - 2) < 0.01, "fingers four times as far apart");
  await touch([[0, 0]], [[30, 0]], [[60, 0]]);
  await page.until(() => /orbit=[1-9]/.test(location.hash));

  await touch([[0, 0]]);
  const [top, bottom] = await page.evaluate(() => ["top", "bottom"].map((side) => document.querySelector("#history").getBoundingClientRect()[side]));
  assert.ok(top > (await page.evaluate(() => document.querySelector(".pane").getBoundingClientRect().bottom)) && bottom <= 720, "the answer is in sight, and so is the pixel");
  const scrolled = await page.evaluate(() => scrollY);
  await touch([[0, -60]], [[0, -100]], [[0, -150]]);
  await page.until((before) => scrollY > before, scrolled);
});
