// Usage: node visit.js CHROMIUM SMALL_REPORT LARGE_REPORT. Uses the two reports of main.rs as a reader would.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, small, large] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const context = await browser.newContext({ offline: true, viewport: { width: 360, height: 740 } });
const page = await context.newPage();

/** @type {string[]} */
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("dialog", (dialog) => faults.push(`a script ran: ${dialog.message()}`));
page.on("requestfailed", (request) => faults.push(`missing: ${request.url()}`));
page.on("request", (request) => request.url().startsWith("file:") || faults.push(`fetched: ${request.url()}`));

/** @param {string} folder */
const open = (folder) => page.goto(pathToFileURL(`${folder}/index.html`).href);
const text = () => page.locator("main").innerText();
const rows = page.locator("#findings li");

async function assertFitsAPhone() {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, page.url());
}

/** @param {"light" | "dark"} colorScheme */
async function brightness(colorScheme) {
  await page.emulateMedia({ colorScheme });
  const colour = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  return Number(colour.match(/\d+/)?.[0]);
}

async function overview() {
  await open(small);
  await assertFitsAPhone();
  assert.ok((await brightness("dark")) < 64 && (await brightness("light")) > 192);
  assert.match(await page.locator(".owners .main").innerText(), /2 new, 0 known/);
  assert.match(await rows.nth(1).innerText(), /Shop.nickname returned null[^]*and 2 echoes/);
  await page.selectOption("#owner", "test");
  assert.match((await rows.allInnerTexts()).join("|"), /^caller passed null for 'name' of Shop.rename[^|]*$/);
  await page.selectOption("#owner", "");
}

async function findingByKeyboard() {
  await page.keyboard.press("/");
  await page.keyboard.type("NICKNAME");
  assert.equal(await page.locator("#count").innerText(), "Showing 1 of 1");
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.waitForURL(/\/findings\//);
  await assertFitsAPhone();
  for (const part of ["NullMarked", "Where the null was born", "ShopTest.meetsTheBug", "@Nullable String nickname()", "app.Shop#nickname:method-return"]) {
    assert.ok((await text()).includes(part), `${part} is missing from:\n${await text()}`);
  }
}

async function source() {
  await page.locator("figcaption a").first().click();
  await page.waitForURL(/Shop/);
  await assertFitsAPhone();
  assert.ok((await text()).includes('"</code><img src=x onerror=alert(1)>"'));
  assert.equal(await page.locator("img").count(), 0);
  assert.doesNotMatch(await text(), /Proved by/);
  await page.locator("summary.proved").first().press("Enter");
  assert.match(await text(), /Proved by a constant/);
}

async function thousandsOfFindings() {
  await open(large);
  assert.equal(await page.locator("#count").innerText(), "Showing 100 of 20000");
  await page.click("#more");
  assert.equal(await rows.count(), 200);
  await page.fill("#search", "c19999");
  assert.deepEqual(await rows.locator("a").allInnerTexts(), ["C19999.<b>get</b> returned null"]);
}

try {
  for (const step of [overview, findingByKeyboard, source, thousandsOfFindings]) await step();
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
