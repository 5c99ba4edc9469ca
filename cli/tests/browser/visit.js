// Usage: node visit.js CHROMIUM SMALL_REPORT LARGE_REPORT. Uses the two reports of main.rs as a reader would.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, small, large] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const context = await browser.newContext({
  offline: true,
  viewport: { width: 360, height: 740 },
  permissions: ["clipboard-read", "clipboard-write"],
});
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
const count = () => page.locator("#count").innerText();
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
  assert.match(await page.locator("header").innerText(), /shop[^]*Tests ran \d{4}-\d\d-\d\d/);
  assert.equal(await page.locator("h1").innerText(), "Failed: 2 findings in main code (2 tolerated)");
  assert.match(await text(), /Owned by test: 1 finding, not counted, since a test or a mock gave the null/);
  assert.equal(await count(), "Showing 2 of 2");
  assert.ok(((await rows.first().boundingBox())?.y ?? Infinity) < 740, "60 stale entries push the findings down");
  await page.selectOption("#owner", "test");
  assert.match((await rows.allInnerTexts()).join("|"), /^caller passed null for 'name' of Shop.rename[^|]*$/);
  await page.reload();
  assert.equal(await count(), "Showing 1 of 1");
  await page.click("#widen");
  assert.equal(await count(), "Showing 3 of 3");
  for (const onlyInDetails of ["meetsTheBug", "Window"]) {
    await page.fill("#search", onlyInDetails);
    assert.match((await rows.allInnerTexts()).join("|"), /^Shop.nickname returned null[^|]*echoes[^|]*$/);
  }
}

async function findingByKeyboard() {
  await open(small);
  await page.keyboard.press("/");
  await page.keyboard.type("NICKNAME");
  assert.equal(await count(), "Showing 1 of 1");
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.waitForURL(/\/findings\//);
  await assertFitsAPhone();
  for (const part of ["NullMarked", "Born as the result of System.getProperty", "ShopTest.meetsTheBug", "known.txt"]) {
    assert.ok((await text()).includes(part), `${part} is missing from:\n${await text()}`);
  }
  await page.getByRole("link", { name: "Remedies" }).press("Enter");
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByText("Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "    @Nullable String nickname() {");
}

async function source() {
  await page.locator(".trail a").first().click();
  await page.waitForURL(/Shop/);
  await assertFitsAPhone();
  assert.ok((await text()).includes('"</code><img src=x onerror=alert(1)>"'));
  assert.equal(await page.locator("img").count(), 0);
  assert.doesNotMatch(await text(), /Proved by/);
  await page.locator("summary.proved").first().press("Enter");
  assert.match(await text(), /Proved by a constant/);

  assert.match(await page.locator("#L12").innerText(), /Echo: Shop.relabel wrote null[^]*It follows Shop.nickname/);
  assert.match(await page.locator("details:has(> .excused)").first().innerText(), /String name\)[^]*new, test/);
  await page.keyboard.press("n");
  assert.equal(await page.evaluate(() => document.activeElement?.parentElement?.id), "L12");
}

async function thousandsOfFindings() {
  await open(large);
  assert.equal(await count(), "Showing 100 of 20000");
  await page.click("#more");
  await rows.nth(150).locator("a").click();
  await page.waitForURL(/\/findings\//);
  await page.goBack();
  assert.equal(await count(), "Showing 200 of 20000");
  await page.waitForFunction(() => {
    const top = document.querySelectorAll("#findings li")[150].getBoundingClientRect().top;
    return top > -100 && top < innerHeight;
  });
  await page.fill("#search", "c19999");
  assert.deepEqual(await rows.locator("a").allInnerTexts(), ["C19999.<b>get</b> returned null"]);
}

try {
  for (const step of [overview, findingByKeyboard, source, thousandsOfFindings]) await step();
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
