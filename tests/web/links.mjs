// A link is a state.
import assert from "node:assert/strict";
import { drop, expectText, open, pageTest, press, settled, statistic, type } from "./lib.mjs";

const shown = (page) => page.locator("#bench").innerText();

/** The tree's keys from left to right. */
const inOrder = (page) =>
  page.locator('#picture [data-action^="node="]').evaluateAll((all) => {
    const middle = (one) => one.getBoundingClientRect().x + one.getBoundingClientRect().width / 2;
    return all.sort((a, b) => middle(a) - middle(b)).map((one) => one.textContent.trim());
  });

pageTest("no cut of a link that the page wrote opens in silence", async (page) => {
  await open(page, "v=2&capacity=12");
  await type(page, "a b", "shop.example");
  const link = new URL(page.url()).hash.slice(1);

  for (let length = 1; length < link.length; length++) {
    await page.evaluate(
      (cut) => {
        document.getElementById("notice-close").click();
        location.hash = cut;
      },
      link.slice(0, length),
    );
    await expectText(page, "#notice", /cut short/);
  }
});

pageTest("another tab and a reload forget neither work nor colours", async (page) => {
  await open(page, "v=2&lesson=splay&step=3");
  await press(page, "Dark colours");
  await page.getByRole("link", { name: "Practice" }).click();
  await expectText(page, "#list", /Worksheet/);
  await page.reload();
  await settled(page);
  await page.getByRole("link", { name: "Lessons" }).click();
  await expectText(page, "#lesson-step", /^Step 3/);
  await page.getByRole("link", { name: "Lessons" }).click();
  await expectText(page, "#list", /left at step 3/);
  assert.equal(await page.locator("html.dark").count(), 1);
});

pageTest("reload, Back and Forward lose nothing", async (page) => {
  await open(page, "v=1&demo=synthetic&policy=sieve&at=30");
  await type(page, "https://a.example/?q=1&r=%20+é#top");
  await press(page, "Next");
  await press(page, "Step by step");
  const before = await shown(page);

  await page.reload();
  await settled(page);
  assert.equal(await shown(page), before);
  await page.getByRole("link", { name: "Lessons" }).click();
  await expectText(page, "#list", /Lesson 1/);
  await page.goBack();
  await expectText(page, "#counter", /^32 \//);
  assert.equal(await shown(page), before);
  await page.goBack();
  await expectText(page, "#counter", /^30 \//);
  await page.goForward();
  await expectText(page, "#counter", /^32 \//);
  assert.equal(await shown(page), before);
});

// Teachers have posted links like these. They must open the same moment in every later release.
pageTest("links of version 1 keep their meaning", async (page) => {
  await open(page, "v=1&capacity=2&policy=lru,fifo&lane=2&visit=a+b+a+c&visit=a");
  assert.equal(await statistic(page, "Hits"), 1);
  await open(page, "v=1&visit=a&visit=b&at=1&revisit=0&remove=0&at=4&clear=1&visit=b");
  assert.deepEqual([await statistic(page, "Hits"), await statistic(page, "Misses")], [1, 3]);
  await open(page, "v=1&capacity=2&visit=a+b+c+d&at=0&until=eviction&node=1");
  await expectText(page, "#counter", /^3 \/ 4$/);
  await expectText(page, "#pick .words", /of b\b/);
  await open(page, "v=1&filter-cells=8&raw-urls=1&visit=A%23x&frame=1&cell=7");
  await expectText(page, "#verdict", /step 1 of.*A#x/s);
  await expectText(page, "#pick", /Cell 7/);
  await open(page, "v=1&visit=100+20&visit=1,2&pane=tree");
  assert.deepEqual(await inOrder(page), ["1,2", "100", "20"]);
  await open(page, "v=2&visit=100+20&visit=1,2&pane=tree");
  assert.deepEqual(await inOrder(page), ["1", "2", "20", "100"]);
  await open(page, "v=1&lesson=splay&step=2");
  await expectText(page, "#lesson-step", /^Step 2 of/);
  await open(page, "v=1&quiz=splay&seed=1&answer=1:zig");
  await expectText(page, "#answer-1-result", /right/);
});

pageTest("a broken link gets a message, and a page that works", async (page) => {
  const messages = {
    nonsense: /garbled/,
    "v=1&visit=%E0%A4%A": /garbled/,
    "v=3&anything=1": /newer release/,
    "v=1&polcy=lru": /"polcy"/,
    "v=1&policy=lur": /choose from .*lru/,
    "v=1&policy=./mine.so": /cannot load a plug-in/,
    "v=1&blocklist=list.txt": /"blocklist"/,
    "v=1&capacity=0": /“Capacity”/,
    "v=1&filter-cells=1099511627776": /memory/,
    "v=2&per-client=1": /needs a trace/,
    "v=2&do=fly": /choose from .*reload/,
    "v=1&demo=synthetic&at=99999": /at: /i,
    "v=1&demo=nope": /synthetic/,
    "v=1&revisit=5": /no URL has the number/,
    "v=1&lesson=nope": /choose from .*splay/,
    "v=1&lesson=splay&step=999": /step: /i,
    "v=1&quiz=nope": /eviction/,
    "v=1&file=../splaycache/demo.csv": /drop that file/,
    [`v=1${"&visit=a".repeat(3000)}`]: /at most 2000/,
  };
  for (const [link, message] of Object.entries(messages)) {
    await open(page, link);
    await expectText(page, "#notice", message);
    await type(page, "a");
    await expectText(page, "#verdict", /MISS/);
  }
});

pageTest("a link to a file waits for that file", async (page) => {
  await open(page, "v=1&file=mine.txt&at=3");
  await expectText(page, "#notice", /mine\.txt/);
  await drop(page, "mine.txt", "a\nb\na\nc\n");
  await expectText(page, "#counter", /^3 \/ 4$/);
});

pageTest("text from a link or a file stays text", async (page) => {
  const markup = '<img src=x onerror=alert(1)>"><b id=made>';
  const field = encodeURIComponent(markup);

  for (const link of [`visit=${field}&node=0`, `policy=${field}`, `file=${field}`, `${field}=1`]) {
    await open(page, `v=1&${link}`);
    await expectText(page, "main", /<img src=x/);
    assert.equal(await page.locator("img, #made").count(), 0);
  }
  await drop(
    page,
    `${markup}.lesson`,
    `splaycache-lesson 1\n@title ${markup}\n== ${markup}\n${markup}\n`,
  );
  await expectText(page, "#lesson-page p", /<img src=x/);
  assert.equal(await page.locator("img, #made").count(), 0);
});
