// Everyone can use it: with any screen, with a keyboard alone, or by touch.
import assert from "node:assert/strict";
import { expectAccessible, expectText, open, pageTest, settled } from "./lib.mjs";

const VIEWS = [
  "",
  "v=1&demo=synthetic&policy=s3fifo,lru&at=90&node=0",
  "v=1&demo=browser&at=30&cell=3",
  "v=1&lesson=",
  "v=1&lesson=splay&step=2",
  "v=1&lesson=bloom&step=3",
  "v=1&quiz=splay&answer=1:zig&answer=2:A&answer=3:what",
  "v=1&broken=1",
  "v=2&do=open+shop.example;reload",
  "v=2&tab=analyse",
  "v=2&tab=teach",
];

for (const [colorScheme, width, height] of [
  ["light", 1366, 768],
  ["dark", 360, 740],
]) {
  pageTest(
    `axe finds nothing, and nothing scrolls sideways, in ${colorScheme} at ${width} pixels`,
    async (page) => {
      for (const link of VIEWS) {
        await open(page, link);
        await page
          .locator("details")
          .evaluateAll((all) => all.map((details) => details.setAttribute("open", "")));
        await expectAccessible(page, link);
        assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, link);
      }
    },
    { colorScheme, viewport: { width, height } },
  );
}

async function tabTo(page, selector) {
  for (let i = 0; i < 60; i++) {
    await page.keyboard.press("Tab");
    if (await page.evaluate((selector) => document.activeElement.matches(selector), selector))
      return;
  }
  assert.fail(`Tab never reaches ${selector}`);
}

pageTest("the keyboard alone visits, steps, picks and predicts", async (page) => {
  await open(page);
  await page.keyboard.type("a b c\n");
  await expectText(page, "#counter", /^3 \/ 3$/);
  await tabTo(page, "#earlier");
  await page.keyboard.press("ArrowLeft");
  await expectText(page, "#counter", /^2 \/ 3$/);
  await tabTo(page, "#picture [data-action]");
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expectText(page, "#pick", /Cell \d/);
  await page.keyboard.press("Escape");
  await page.locator("#pick").waitFor({ state: "hidden" });

  await open(page, "v=1&lesson=splay");
  while ((await page.locator(".choice").count()) === 0) {
    await page.keyboard.press("PageDown");
    await settled(page);
  }
  await page.locator(".next").press("Enter");
  await settled(page);
  assert.ok((await page.locator(".choice").count()) > 0, "Enter skips no question");
  await page.locator("#lesson-heading").focus();
  await tabTo(page, ".choice");
  await page.keyboard.press("Enter");
  await expectText(page, "#spoken", /RIGHT|NOT QUITE/);
  assert.equal(await page.evaluate(() => document.activeElement.id), "lesson-heading");
});

pageTest(
  "a tap picks a node on a phone",
  async (page) => {
    await open(page, "v=1&visit=a+b");
    await page.locator("#picture").getByRole("button", { name: "a", exact: true }).tap();
    await expectText(page, "#pick .words", /of a\b/);
  },
  { hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 } },
);
