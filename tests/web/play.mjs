// Free play, as a student uses it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  downloaded,
  expectText,
  native,
  open,
  pageTest,
  press,
  scratch,
  settled,
  statistic,
  type,
} from "./lib.mjs";

const nodes = (page) => page.locator('#picture [data-action^="node="]');
const node = (page, label) =>
  page.locator("#picture").getByRole("button", { name: label, exact: true }).first();

/** The tree's keys, each with its level. */
async function levels(page) {
  const found = await nodes(page).evaluateAll((all) =>
    all.map((one) => [
      one.textContent.match(/\w/)[0],
      Math.round(one.querySelector("rect").y.baseVal.value),
    ]),
  );
  const rows = [...new Set(found.map(([, y]) => y))].sort((a, b) => a - b);
  return found
    .map(([key, y]) => key + (rows.indexOf(y) + 1))
    .sort()
    .join(" ");
}

async function choose(page, label, value) {
  await page.locator("#settings").evaluate((panel) => {
    for (const details of [panel, ...panel.querySelectorAll("details")]) details.open = true;
  });
  await page.getByLabel(label).selectOption(value);
  await settled(page);
}

pageTest("typed URLs miss, hit and are evicted, and each is read out", async (page) => {
  await open(page, "v=2&capacity=2&pane=tree");
  await page.keyboard.type("youtube.com\n");
  await expectText(page, "#spoken", /^MISS https:\/\/youtube\.com\//);
  await page.locator("#picture").click({ position: { x: 1, y: 1 } });
  await page.keyboard.type("YouTube.com\n");
  await expectText(page, "#spoken", /^HIT/);
  await type(page, "b", "c");
  await expectText(page, "#verdict", /youtube.* evicted/);
  assert.equal(await levels(page), "b2 c1");
});

pageTest("a site is browsed by clicks alone, as the program browses it", async (page) => {
  const move = async (label) => {
    await page.getByLabel("More moves").selectOption({ label });
    await settled(page);
  };
  await open(page);
  for (const name of ["shop.example", "[1] Socks"]) await press(page, name);
  await move("Wait an hour");
  await press(page, "Browser's Back");
  await move("Deploy new versions of all files");
  await press(page, "Reload");

  const moves = "open shop.example; click 1; wait 1h; back; deploy *; reload";
  const { loads } = JSON.parse(native("browse", "--capacity", "8", "--do", moves, "--json"));
  const hits = loads.flatMap(({ requests }) => requests).filter(({ outcome }) => outcome === "hit");
  assert.equal(await statistic(page, "Hits"), hits.length);
  await expectText(page, "#tab", /clock 1:00:00/);
  await expectText(page, "[data-pane=network]", /of 4 files reused/);
});

pageTest(
  "a page's files go through in turn",
  async (page) => {
    await open(page);
    await page.getByRole("button", { name: "shop.example" }).click();
    for (const at of [1, 2, 3, 4])
      await page.waitForFunction(
        (at) => document.getElementById("counter").textContent === `${at} / 4`,
        at,
      );
  },
  { reducedMotion: "no-preference" },
);

for (const [width, height] of [
  [360, 640],
  [1366, 680],
  [1920, 1080],
]) {
  pageTest(
    `at ${width}x${height} the outcome, what changed and the step buttons are in view`,
    async (page) => {
      const scenes = {
        "do=open+shop.example;click+1;open+news.example": [
          "news/photo.jpg",
          "cdn/lib.js@news",
          "network",
        ],
        "visit=a+b+c+d+e+f+g+h+i": ["i", "a", "network"],
        "capacity=4&policy=lru,sieve&visit=a+b+c+a+d+e+b": ["the hand", "sieve", "d"],
      };
      for (const [link, texts] of Object.entries(scenes)) {
        await open(page, `v=2&${link}`);
        const picture = await page.locator("#picture").boundingBox();
        const things = ["#verdict .badge", "#earlier", "#later", "#steps", "#picture svg"].map(
          (part) => page.locator(part),
        );
        for (const thing of [
          ...things,
          ...texts.map((text) => page.locator("#picture").getByText(text, { exact: true }).first()),
        ]) {
          const box = await thing.boundingBox();
          assert.ok(
            box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height,
            `${link}: ${thing}`,
          );
        }
        assert.ok(
          (await page.locator("#picture svg").boundingBox()).height <= picture.height + 1,
          link,
        );
      }
    },
    { viewport: { width, height } },
  );
}

pageTest("a zig-zig is shown one rotation at a time, and the steps have two ends", async (page) => {
  await open(page, "v=2&filter=none&pane=tree&visit=a+b+c&visit=a");
  await press(page, "Step by step");
  await page.keyboard.press("ArrowLeft");
  await settled(page);
  await expectText(page, "#verdict", /step 1 of 3/);

  const shapes = [];
  for (let i = 0; i < 4; i++) {
    shapes.push(await levels(page));
    await page.keyboard.press("ArrowRight");
    await settled(page);
  }
  assert.deepEqual(shapes, ["a3 b2 c1", "a2 b1 c2", "a1 b2 c3", "a1 b2 c3"]);
  await expectText(page, "#verdict", /step 3 of 3/);
});

for (const reducedMotion of ["no-preference", "reduce"]) {
  pageTest(
    `nodes ${reducedMotion === "reduce" ? "jump when motion is to be reduced" : "glide"}`,
    async (page) => {
      await open(page, "v=2&pane=tree&visit=a+b+c");
      await page.evaluate(() => {
        const { animate } = Element.prototype;
        window.moved = [];
        Element.prototype.animate = function (...how) {
          window.moved.push(this.textContent.trim());
          return animate.apply(this, how);
        };
      });
      await type(page, "a");
      assert.equal(
        (await page.evaluate(() => window.moved)).includes("a"),
        reducedMotion !== "reduce",
      );
    },
    { reducedMotion },
  );
}

pageTest("a cell says who shares it, and an entry can be removed", async (page) => {
  // Nine URLs in eight cells must share one.
  await open(page, "v=2&capacity=9&filter-cells=8&hashes=1&visit=a+b+c+d+e+f+g+h+i");
  const cell = page.locator('#picture [data-action^="cell="]').filter({ hasText: /[2-9]/ }).first();
  const value = Number(await cell.textContent());

  await cell.click();
  await settled(page);
  assert.equal(await page.locator("#pick .words button").count(), value);
  await page.locator("#pick .words button").first().click();
  await press(page, "Remove it");
  await expectText(page, "#verdict", /REMOVED/);
});

pageTest(
  "a setting reruns the same requests, and a bad one is refused beside its field",
  async (page) => {
    await open(page, "v=2&capacity=2&visit=a+b+a+c+a");
    assert.equal(await statistic(page, "Hits"), 2);
    await choose(page, "Who is evicted", "fifo");
    assert.equal(await statistic(page, "Hits"), 1);
    await page.locator("#sliders [name=capacity]").press("ArrowRight");
    assert.equal(await statistic(page, "Hits"), 2);
    await page.locator("#settings [name=capacity]").fill("lots");
    await page.keyboard.press("Enter");
    await expectText(page, "#settings .problem", /^“Capacity”: "lots"/);
    assert.match(page.url(), /capacity=3/);
  },
);

pageTest("the demo keeps the settings, and every rule of admission works", async (page) => {
  await open(page, "v=2&policy=sieve&capacity=5");
  await press(page, "Open the demo");
  await press(page, "To the end");
  const hits = new Set([await statistic(page, "Hits")]);

  for (const rule of ["second-visit", "size:100KB", "chance:50%"]) {
    await choose(page, "Which misses are stored", rule);
    hits.add(await statistic(page, "Hits"));
  }
  assert.equal(hits.size, 4);
  assert.match(page.url(), /policy=sieve&capacity=5/);
});

pageTest("two policies race, and a search that finds nothing keeps the place", async (page) => {
  await open(page, "v=2&capacity=2&visit=a+b+a+c+a+d&at=0");
  await choose(page, "Race against", "fifo");
  await page.getByLabel("What to find").selectOption("disagreement");
  await press(page, "Find next");
  await expectText(page, "#counter", /^5 \/ 6$/);
  await expectText(page, "#verdict", /HIT/);
  await node(page, "fifo").click();
  await expectText(page, "#verdict", /MISS|FALSE/);
  await press(page, "Find next");
  await expectText(page, "#notice", /no further disagreement/);
  await expectText(page, "#counter", /^5 \/ 6$/);
});

pageTest("the demo plays, stops for the steps, and rewinds", async (page) => {
  await open(page, "v=2&demo=synthetic");
  for (const name of ["Next", "Next", "Rewind"]) await press(page, name);
  await expectText(page, "#counter", /^1 \//);
  await press(page, "Play");
  await press(page, "Step by step");
  await expectText(page, "#verdict", /step 1 of/);
  await press(page, "Leave the steps");
  await page.getByLabel("Requests a second").selectOption("250");
  await press(page, "Play");
  await expectText(page, "#counter", /^(\d+) \/ \1$/);
  await expectText(page, "#play", /Play/);
});

pageTest("opt says that a typed visit can change the past", async (page) => {
  await open(page, "v=2&policy=opt&visit=a+b");
  await expectText(page, "#notes", /made its earlier choices again/);
});

pageTest("a saved picture is the program's", async (page) => {
  await open(page, "v=2&pane=tree&tree=50(30(20,40),70)&visit=40");
  for (const [button, file] of [
    ["SVG", "tree.svg"],
    ["TikZ", "tree.tex"],
  ]) {
    await press(page, "Save a picture");
    await page.getByLabel("Each step").check();
    const words = [
      "--capacity=8",
      "--filter-cells=24",
      "--hashes=2",
      "--tree=50(30(20,40),70)",
      "--do=visit 40",
    ];
    native("figure", "tree", ...words, "--steps", "-o", file);
    assert.equal(String(await downloaded(page, button)), readFileSync(join(scratch, file), "utf8"));
  }
  await press(page, "Save a picture");
  assert.equal(String((await downloaded(page, "PNG")).subarray(1, 4)), "PNG");
});
