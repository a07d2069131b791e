// Every demo, through every back end, has the pixels and the counts of the native command.
import assert from "node:assert/strict";
import { it } from "node:test";

import { usePage } from "./page.mjs";

const page = usePage();

it("draws every demo as the native command does", async (context) => {
  const { demos } = JSON.parse(page.zpaint("demos", "--json"));
  const [, listed] = /^Back ends: (.*)/m.exec(page.zpaint("render", "--help"));
  const backends = listed.match(/\w+/g).filter((word) => word !== "or" && word !== "and");
  await page.open(`b=${backends}`);
  assert.deepEqual(
    await page.evaluate(() => Array.from(document.querySelector("#scene").options, ({ text }) => text)),
    demos.map(({ name }) => name),
  );

  for (const { name } of demos)
    await context.test(name, async () => {
      const scene = `demo:${name}`;
      await page.evaluate((hash) => (location.hash = hash), `scene=${scene}&b=${backends}`);
      await page.until((value) => document.querySelector("#scene").value === value, scene);
      await page.rest();
      await page.expectNative(backends, scene);

      const size = (await page.size()).join("x");
      const native = JSON.parse(page.zpaint("compare", scene, "-b", backends.join(), "--size", size, "--json"));
      const counts = backends.map((backend) => native.backends[backend].wrong_pixels).filter((count) => count !== null);
      assert.deepEqual(Object.values(await page.wrongPixels()), counts);
    });
});
