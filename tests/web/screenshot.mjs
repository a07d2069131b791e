// screenshot.mjs FIELDS FILE.png: the live page on a laptop's screen, once it has drawn. For the manual.
import { Page } from "./page.mjs";

const [fields, path] = process.argv.slice(2);
const page = new Page();
try {
  await page.start("chromium");
  await page.browser.resize(1366, 768);
  await page.open(fields);
  await page.browser.tab.screenshot({ path });
} finally {
  await page.stop();
}
