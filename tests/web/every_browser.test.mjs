// The main jobs, in each of the three browser engines.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";

import { BROWSERS } from "./browsers.mjs";
import { PICTURE, ROOT, usePage } from "./page.mjs";

const USUAL = ["painter", "bsp", "zbuffer"];

for (const name of Object.keys(BROWSERS))
  describe(name, () => {
    const page = usePage(name);

    it("opens on a mistake, with the native pictures", async () => {
      await page.open();
      const counts = await page.wrongPixels();
      assert.ok(counts.Painter > 100);
      assert.deepEqual([counts["BSP painter"], counts["Z-buffer"]], [0, 0]);
      assert.ok(await page.isShown("#hint"));
      await page.expectNative(USUAL, "demo:cycle");
    });

    it("turns by a drag and by keys, and its address and command give that view again", async () => {
      await page.open("scene=demo:cross");
      const [first] = await page.pictures();
      await page.drag(PICTURE, [0.5, 0.5], [0.7, 0.6]);
      const [dragged] = await page.pictures();
      await page.press("ArrowLeft", "+", "k");
      const [keyed] = await page.pictures();
      assert.ok(!first.equals(dragged) && !dragged.equals(keyed));
      await page.expectNative(USUAL, ...(await page.commandWords()));

      await page.open(await page.addressHas("sort-key=nearest"));
      assert.ok(keyed.equals((await page.pictures())[0]));
    });

    it("tells a clicked pixel's history", async () => {
      await page.open("scene=demo:wrong-key");
      await page.click("#pick-mistake");
      const [width, height] = await page.size();
      const at = [Number(await page.value("#pick-x")) / width, Number(await page.value("#pick-y")) / height];
      await page.click(PICTURE, [0.02, 0.02]);
      assert.match(await page.text("#history-text"), /No face/);
      await page.click(PICTURE, at);
      assert.match(await page.text("#history-text"), /Painter is wrong.*sort key.*Z-buffer is right/);
    });

    it("opens a model with its material and texture", async () => {
      await page.open();
      const paths = ["hut.mtl", "hut.obj", "bricks.ppm"].map((file) => join(ROOT, "tests/load/samples", file));
      await page.browser.pickFiles("#files", paths);
      await page.addressHas("scene=hut.obj");
      await page.rest();
      await page.expectNative(USUAL, paths[1]);
    });

    it("draws what is typed, and keeps the picture through an error", async () => {
      await page.open();
      await page.click("#edit");
      await page.press("Control+a");
      await page.type("0 0 0\n2 0 0\n0 1 0");
      await page.addressHas("0+1+0");
      await page.rest();
      const typed = page.write("typed.tri", "0 0 0\n2 0 0\n0 1 0");
      await page.expectNative(USUAL, typed);
      await page.type("\n1 x 1");
      await page.says("#text-problem", "Line 4");
      await page.rest();
      await page.expectNative(USUAL, typed);
    });

    it("follows the eye on the plan", async () => {
      await page.open("tab=plan&walls=A:-3,0,3,0;B:0,-3,0,3&eye=4,-4");
      assert.equal(await page.says("#order", "A"), "Bb, A, Bf");
      await page.drag("#floor", [10.5 / 13, 10.5 / 13], [0.8, 0.2]);
      assert.equal(await page.text("#order"), "Bf, A, Bb");
    });

    it("steps through a lesson", async () => {
      await page.open("tab=lesson&scene=demo:cycle");
      await page.says("#step-count", "1 of");
      const caption = await page.text(".slide-caption");
      await page.click("#step-on");
      await page.says("#step-count", "2 of");
      assert.notEqual(await page.text(".slide-caption"), caption);
      await page.until(() => document.querySelector("#slide img").naturalWidth > 0);
    });
  });
