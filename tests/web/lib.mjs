// What the page's tests share: one browser, and a tab for each test that is watched for faults.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const require = createRequire(join(process.env.SC_BUILD, "web-tools/"));

export const SOURCE = fileURLToPath(new URL("../..", import.meta.url));
export const PAGE = join(process.env.SC_BUILD, "splaycache.html");
export const scratch = mkdtempSync(join(tmpdir(), "splaycache-web-"));

const installed = (name) =>
  execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

// playwright-core is held at a version that can drive the Firefox that Debian ships.
const inFirefox = process.env.SC_BROWSER === "firefox";
export const browser = await (inFirefox
  ? require("playwright-core").firefox.launch({
      channel: "moz-firefox",
      firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
      executablePath: installed("firefox-esr"),
    })
  : require("playwright-core").chromium.launch({
      executablePath: installed("chromium"),
      args: ["--disable-gpu", "--disable-quic"],
    }));

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** What the native program prints, which the page is held to. */
export function native(...words) {
  const options = {
    encoding: "utf8",
    cwd: scratch,
    stdio: "pipe",
    maxBuffer: 1 << 26,
    env: { ...process.env, LC_ALL: "C.UTF-8" },
  };
  return execFileSync(join(process.env.SC_BUILD, "splaycache"), words, options);
}

/** Waits until the page has drawn what it was asked for. */
export async function settled(page) {
  await page.evaluate(() => window.splaycache?.ready);
  await page.evaluate(() => new Promise((resume) => setTimeout(resume)));
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"), null, {
    polling: 5,
    timeout: 60_000,
  });
}

/** Loads the page afresh, at a link. */
export async function open(page, link = "", file = PAGE) {
  await page.goto("about:blank");
  await page.goto(`${pathToFileURL(file)}#${link}`);
  await settled(page);
}

export async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await settled(page);
}

export async function type(page, ...urls) {
  for (const url of urls) {
    await page.getByLabel("URL to visit").fill(url);
    await page.keyboard.press("Enter");
    await settled(page);
  }
}

/** Drops a file on the page, as from a folder's window. */
export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
      return transfer;
    },
    [name, Buffer.from(bytes).toString("base64")],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** Presses a button, and gives the file that it downloads. */
export async function downloaded(page, action) {
  const act = () => (typeof action === "string" ? press(page, action) : action());

  if (inFirefox) return caught(page, act);

  const saving = page.waitForEvent("download", { timeout: 60_000 });
  await act();
  return readFileSync(await (await saving).path());
}

/** Firefox tells its driver of no download, so the file is taken as the page offers it. */
async function caught(page, act) {
  await page.evaluate(() => {
    window.offered = undefined;
    URL.createObjectURL = (blob) => {
      window.offered = blob;
      return "#";
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
  await act();
  await page.waitForFunction(() => window.offered, null, { timeout: 60_000 });
  return Buffer.from(
    await page.evaluate(async () => (await window.offered.bytes()).toBase64()),
    "base64",
  );
}

/** The figure on the same line of the statistics as their label. */
export async function statistic(page, name) {
  await settled(page);
  const texts = await page
    .locator("[data-pane=stats] text")
    .evaluateAll((all) => all.map((text) => [text.getAttribute("y"), text.textContent.trim()]));
  const [line] = texts.find(([, text]) => text === name);
  return Number(texts.findLast(([y]) => y === line)[1].replaceAll(",", ""));
}

export async function expectText(page, selector, pattern) {
  const found = page.locator(selector).filter({ hasText: pattern }).first();
  await found.waitFor({ timeout: 10_000 }).catch(async () => {
    assert.fail(`no ${pattern} in ${selector}: ${await page.locator(selector).allInnerTexts()}`);
  });
}

export async function expectAccessible(page, what) {
  await page.evaluate(require("axe-core").source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`);
  assert.deepEqual(found, [], what);
}

/** A test in a tab of its own, which fails on any console message, exception or request. */
export function pageTest(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1366, height: 768 },
      reducedMotion: "reduce",
      ...options,
    });
    const page = await context.newPage();
    const faults = [];

    page.setDefaultTimeout(10_000);
    page.on("console", (message) => faults.push(`console: ${message.text()}`));
    page.on("pageerror", (error) => faults.push(`exception: ${error.stack}`));
    page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    page.on("request", (request) => {
      if (/^(blob|data):/.test(request.url())) return;
      if (!request.isNavigationRequest() || !request.url().startsWith("file:"))
        faults.push(`request: ${request.url().slice(0, 200)}`);
    });
    try {
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}
