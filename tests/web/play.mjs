// Free play, as a student uses it.
import assert from "node:assert/strict";
import { expectText, open, pageTest, press, settled, statistic, type } from "./lib.mjs";

const node = (page, url) =>
  page.locator(".pane-tree").getByRole("button", { name: new RegExp(`^${url},`) });
const levels = async (page) =>
  (await page.locator(".pane-tree .node title").allTextContents())
    .map((label) => label.replace(/, level (\d+).*/, "$1"))
    .sort()
    .join(" ");

pageTest("typed URLs miss, hit and are evicted, and each is read out", async (page) => {
  await open(page, "v=1&capacity=2");
  await type(page, "example.com");
  await expectText(page, "#spoken", /^MISS: https:\/\/example\.com\//);
  await type(page, "https://Example.com/");
  await expectText(page, "#spoken", /^HIT/);
  await type(page, "b", "c");
  await expectText(page, "#verdict", /example.* evicted/);
  assert.equal(await levels(page), "b2 c1");
});

pageTest("a zig-zig is shown one rotation at a time", async (page) => {
  await open(page, "v=1&filter=none&visit=a+b+c&visit=a");
  await press(page, "Step by step");
  const shapes = [await levels(page)];
  while (await page.getByRole("button", { name: "Later ›" }).count()) {
    await press(page, "Later ›");
    shapes.push(await levels(page));
  }
  assert.deepEqual([...new Set(shapes)], ["a3 b2 c1", "a2 b1 c2", "a1 b2 c3"]);
});

for (const reducedMotion of ["no-preference", "reduce"]) {
  pageTest(
    `nodes ${reducedMotion === "reduce" ? "jump when motion is to be reduced" : "glide"}`,
    async (page) => {
      await open(page, "v=1&visit=a+b+c");
      await node(page, "a").evaluate((element) => {
        window.places = new Set();
        const note = () => window.places.add(element.getAttribute("transform"));
        new MutationObserver(note).observe(element, { attributes: true });
      });
      await type(page, "a");
      await node(page, "a, level 1").waitFor();
      const places = await page.evaluate(() => window.places.size);
      assert.ok(reducedMotion === "reduce" ? places === 1 : places > 2, `${places} places`);
    },
    { reducedMotion },
  );
}

pageTest("a node and a cell say who shares them", async (page) => {
  // Nine URLs in eight cells must share one.
  await open(page, "v=1&filter-cells=8&hashes=1&visit=a+b+c+d+e+f+g+h+i");
  await page
    .getByRole("button", { name: /^Cell \d is [2-9]/ })
    .first()
    .click();
  await settled(page);

  const owners = await page.locator("#pick .owners button").allTextContents();
  assert.equal(owners.length, Number(await page.locator("#pick tbody td").nth(1).innerText()));
  await page.locator("#pick .owners button").first().click();
  await expectText(page, "#pick", /This URL/);
  assert.deepEqual(await page.locator("#pick .owners button").allTextContents(), owners);
  await press(page, "Remove");
  await expectText(page, "#pick", /Not cached/);
});

pageTest(
  "a setting reruns the same requests, and a bad one is refused beside its field",
  async (page) => {
    await open(page, "v=1&capacity=2&visit=a+b+a+c+a");
    assert.equal(await statistic(page, "Hits"), 2);
    await page.getByLabel("Policy", { exact: true }).selectOption("fifo");
    await expectText(page, ".pane-queues .caption", /^fifo/);
    assert.equal(await statistic(page, "Hits"), 1);
    await page.getByLabel("Capacity").fill("lots");
    await page.keyboard.press("Enter");
    await expectText(page, ".set-capacity .problem", /"lots"/);
    assert.match(page.url(), /capacity=2/);
  },
);

pageTest("two policies race, and the page finds where they disagree", async (page) => {
  await open(page, "v=1&capacity=2&visit=a+b+a+c+a+d&at=0");
  await page.getByLabel("Race against").selectOption("fifo");
  await expectText(page, ".lane", /fifo/);
  await page.getByLabel("What to find").selectOption("disagreement");
  await press(page, "Find next");
  await expectText(page, "#counter", /^5 \/ 6$/);
  await expectText(page, "#verdict", /HIT/);
  await press(page, "fifo");
  await expectText(page, "#verdict", /MISS|FALSE/);
  await press(page, "Find next");
  await expectText(page, "#notice", /no further disagreement/);
});

pageTest("the demo plays, pauses, steps and goes back", async (page) => {
  await open(page, "v=1&demo=synthetic");
  await press(page, "Step");
  await press(page, "Step");
  await press(page, "Back");
  await expectText(page, "#counter", /^1 \//);
  await page.getByLabel("Requests a second").selectOption("250");
  await press(page, "Play");
  await expectText(page, "#counter", /^(\d+) \/ \1$/);
  await expectText(page, "#play", /Play/);
});

pageTest("CLOCK shows its bits and its hand, and ARC its ghosts", async (page) => {
  await open(page, "v=1&policy=clock&capacity=3&visit=a+b+c+a");
  const entries = await page.locator(".pane-queues .node title").allTextContents();
  assert.match(entries[0], /^a, .*marked 1, under the hand/);
  assert.match(entries[1], /^b, .*marked 0, next out/);
  await open(page, "v=1&policy=arc&capacity=2&visit=a+a+b+c");
  assert.match(await page.locator(".pane-queues .ghost title").textContent(), /^b, /);
});
