// A homework page loses no answer, and says truly whether they are saved.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expectAccessible, expectText, native, pageTest, SOURCE, scratch } from "./lib.mjs";

/** Sets homework in a new folder, from a fixed secret, and gives the address of its one page. */
function setHomework(folder, ...options) {
  mkdirSync(join(scratch, folder));
  writeFileSync(join(scratch, folder, "secret"), "1".repeat(64));
  writeFileSync(join(scratch, "one.txt"), "s1\n");
  native("homework", "set", folder, "--roster", "one.txt", "--pages", ...options);
  return pathToFileURL(join(scratch, folder, "pages/s1.html")).href;
}

const field = (page, index) => page.locator("input").nth(index);

async function save(page) {
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save my answers" }).click();
  return readFileSync(await (await saving).path(), "utf8");
}

pageTest("homework in two tabs keeps the answers of both", async (older) => {
  const address = setHomework("tabs");
  const newer = await older.context().newPage();

  await older.goto(address);
  await newer.goto(address);
  for (let i = 1; i < 12; i++) await field(newer, i).fill(`answer ${i}`);
  await older.waitForFunction(() => document.querySelectorAll("input")[11].value !== "");
  await field(older, 0).press("m");
  assert.match(await save(older), /1\. .*: m\n2\. .*: answer 1\n[^_]*: answer 11\n$/);
  await older.reload();
  assert.equal(await field(older, 11).inputValue(), "answer 11");
});

pageTest("homework is no longer called saved after an edit", async (page) => {
  await page.goto(setHomework("edited"));
  await field(page, 0).fill("miss");
  await save(page);
  await expectText(page, "[role=status]", /^Saved as s1.txt, with 1 of 12/);
  await field(page, 1).fill("hit");
  await expectText(page, "[role=status]", /^Your answers have changed/);
});

for (const call of ["getItem", "setItem"]) {
  pageTest(`homework says so when the browser refuses ${call}, and still saves`, async (page) => {
    await page.addInitScript((call) => {
      Storage.prototype[call] = () => {
        throw new DOMException("refused", "SecurityError");
      };
    }, call);
    await page.goto(setHomework(call));
    await field(page, 0).fill("miss");
    await expectText(page, "[role=alert]", /does not keep your answers/);
    await expectAccessible(page, "homework");
    assert.match(await save(page), /1\. .*: miss\n/);
  });
}

pageTest("homework keeps the answers that a released page stored", async (page) => {
  const released = join(SOURCE, "tests/fixtures/release-1ff20ec/paged");
  const path = join(scratch, "upgraded/pages/s1.html");
  const address = setHomework("upgraded");

  for (const name of ["secret", "assignment.ini", "pages/s1.html"])
    copyFileSync(join(released, name), join(scratch, "upgraded", name));
  await page.goto(address);
  await field(page, 3).fill("miss, evict B");
  native("homework", "set", "upgraded", "--roster", "one.txt", "--add");
  assert.match(readFileSync(path, "utf8"), /role="alert"/);
  await page.reload();
  assert.equal(await field(page, 3).inputValue(), "miss, evict B");
});

pageTest("one page opens each student's own sheet, by any of their IDs", async (page) => {
  const ids = Array.from({ length: 30 }, (_, i) => `${4700 + i},ΟΔΟΣ${i},Zoë${i}@x.example`);
  const file = join(scratch, "class.html");

  writeFileSync(join(scratch, "class.csv"), ["ID,Login,Email", ...ids, ""].join("\n"));
  native("homework", "set", "class.zip", "--roster", "class.csv", "--due", "2020-01-01");
  native("homework", "export", "class.zip", "--page", file);
  for (const [id, typed] of [
    ["4700", "4700"],
    ["4711", " zoË11@X.example"],
    ["4729", "οδος29"],
  ]) {
    const key = native("homework", "key", "class.zip", id).split("Answers\n")[1];

    await page.goto(pathToFileURL(file).href);
    await field(page, 0).fill(typed);
    await page.keyboard.press("Enter");
    for (const [i, line] of key.trimEnd().split("\n").entries())
      await field(page, i).fill(line.split(": ")[1]);
    writeFileSync(join(scratch, "answers.txt"), await save(page));
    assert.match(
      native("homework", "mark", "class.zip", "answers.txt"),
      RegExp(`${id},12,12,marked,.*,late`),
    );
  }
  await expectAccessible(page, "the class page");
});

pageTest("every topic fits a phone", async (page) => {
  const topics = "eviction,splay,bloom,sizing,faults,deletion,freshness";

  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(setHomework("phone", "--topic", topics));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.equal(await page.locator(".task:has(svg)").count(), 6);
  await expectAccessible(page, "every topic");
});
