// Lessons, practice, a teacher's own page, and homework.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  drop,
  expectAccessible,
  expectText,
  native,
  open,
  pageTest,
  press,
  SOURCE,
  scratch,
  settled,
} from "./lib.mjs";

const squeezed = (text) => text.replace(/[\s\\*`^()•-]/g, "");

/** The answers on a key that the program printed. */
function answersOf(key) {
  const lines = key.split("\nAnswers\n")[1].trim().split("\n");
  return lines.map((line) => line.slice(line.lastIndexOf(": ") + 2));
}

for (const file of readdirSync(join(SOURCE, "data/lessons"))) {
  const name = file.replace(".lesson", "");

  pageTest(
    `lesson ${name} runs to its end, with the program's words and figures`,
    async (page) => {
      // The program prints the words that are for paper, so here those are the page's.
      const source = readFileSync(join(SOURCE, "data/lessons", file), "utf8").replace(
        /^@on (.*)/gm,
        (_, media) => (media.includes("page") ? "@on paper" : "@on terminal"),
      );
      writeFileSync(join(scratch, file), source);

      const printed = squeezed(native("lesson", `./${file}`, "--print"));
      let [asked, right] = [0, 0];

      await open(page, `v=1&lesson=${name}`);
      while ((await page.locator("#lesson-step").innerText()) !== "Done") {
        for (const text of await page
          .locator("#lesson-heading, #lesson-page > div > p:not(:has(button))")
          .allTextContents())
          assert.ok(printed.includes(squeezed(text)), text);
        assert.ok(
          (await page.evaluate(() => document.documentElement.scrollWidth)) <=
            page.viewportSize().width,
        );

        const asks = (await page.locator(".choice").count()) > 0;
        if (asks && (await page.locator("#picture").isVisible())) {
          const [picture, choice] = await Promise.all(
            ["#picture", ".choice"].map((part) => page.locator(part).first().boundingBox()),
          );
          assert.ok(picture.y + picture.height <= choice.y, "the picture comes before the choices");
        }
        await page
          .locator(asks ? ".choice" : ".next")
          .first()
          .click();
        await settled(page);
        if (!asks) continue;
        asked++;
        right += Number((await page.locator(".reveal .badge").innerText()) === "RIGHT");
      }
      assert.ok(asked > 0);
      await expectText(page, "#lesson-page", new RegExp(`${right} of ${asked} right`));
    },
    { viewport: { width: 360, height: 740 } },
  );
}

pageTest("a student's own visits in a lesson can be undone", async (page) => {
  await open(page, "v=1&lesson=splay");
  const before = await page.locator("#stage").innerText();
  await page.keyboard.press("u");
  await page.keyboard.type("z\n");
  await expectText(page, "#verdict", /MISS/);
  for (const key of ["Escape", "r"]) await page.keyboard.press(key);
  await expectText(page, "#verdict", /step 1 of/);
  await press(page, "Resume");
  assert.equal(await page.locator("#stage").innerText(), before);
});

pageTest("the first prediction is the one that is scored", async (page) => {
  await open(page, "v=2&lesson=splay&step=3");
  await page.locator(".choice").first().click();
  await settled(page);
  const first = await page.locator(".reveal").innerText();
  await press(page, "‹ Back");
  await page.locator(".choice").last().click();
  await settled(page);
  assert.equal(await page.locator(".reveal").innerText(), first);
});

pageTest("a lesson's slider moves its picture", async (page) => {
  await open(page, "v=2&lesson=sizing&step=5");
  await page.locator("#sliders input").press("Home");
  await expectText(page, "#picture", /k = 1:/);
});

pageTest("practice sheets are the program's, and are marked at once", async (page) => {
  for (const topic of ["eviction", "splay", "bloom", "sizing"]) {
    const answers = answersOf(native("quiz", topic, "--seed", "1042", "--answers"));

    await open(page, `v=1&quiz=${topic}&seed=1042`);
    await page.locator("#answer-1").focus();
    for (const answer of answers) {
      await page.keyboard.insertText(answer);
      await page.keyboard.press("Tab");
    }
    await expectText(page, "#score", new RegExp(`^${answers.length} of ${answers.length} right`));
  }
  await open(page, "v=1&quiz=splay&answer=1:zig-zag&answer=3:banana");
  await expectText(page, "#answer-1-result", /wrong/);
  await expectText(page, "#answer-3-result", /not understood/);
  assert.equal(await page.locator("#answer-1").inputValue(), "zig-zag");
});

pageTest("a teacher's page has their lesson and their trace", async (page) => {
  const lesson =
    "splaycache-lesson 1\n@title Week </script> one\n== Twice\n@visit a a\nHits: {hits}.\n";
  writeFileSync(join(scratch, "week1.lesson"), lesson);
  writeFileSync(join(scratch, "visits.txt.gz"), gzipSync("a\nb\na\n"));
  native("web", "-o", "class.html", "week1.lesson", "visits.txt.gz");

  await open(page, "", join(scratch, "class.html"));
  await page.getByRole("link", { name: "Week </script> one" }).click();
  await expectText(page, "#lesson-page", /Hits: 1\./);
  await open(page, "v=1&file=visits.txt.gz&at=3", join(scratch, "class.html"));
  await expectText(page, "#verdict", /HIT/);
  await drop(page, "week1.lesson", lesson.replace("Hits", "Draft"));
  await expectText(page, "#lesson-page", /Draft: 1/);
  await open(page, "v=1&lesson=week1.lesson", join(scratch, "class.html"));
  await expectText(page, "#lesson-page", /Hits: 1/);
});

pageTest("a homework page holds no key, and saves what homework mark reads", async (page) => {
  writeFileSync(join(scratch, "roster.txt"), "s1\ns2\n");
  native(
    "homework",
    "set",
    "week3",
    "--roster",
    "roster.txt",
    "--topic",
    "eviction,splay,bloom,sizing",
    "--pages",
  );
  const answers = answersOf(native("homework", "key", "week3", "s2"));
  const path = join(scratch, "week3/pages/s2.html");
  const [source, sheet] = [path, join(scratch, "week3/sheets/s2.txt")].map((file) =>
    readFileSync(file, "utf8"),
  );

  assert.ok(!source.includes(readFileSync(join(scratch, "week3/secret"), "utf8").trim()));
  await open(page, "", path);
  for (const text of await page.locator("pre, label > span").allTextContents())
    assert.ok(sheet.includes(text), text);
  await expectAccessible(page, "homework");
  for (const [i, answer] of answers.slice(0, -1).entries())
    await page.locator("input").nth(i).fill(answer);
  await page.reload();

  const saving = page.waitForEvent("download");
  await press(page, "Save my answers");
  await (await saving).saveAs(join(scratch, "in/renamed.txt"));
  assert.match(
    native("homework", "mark", "week3", "in"),
    new RegExp(`^s2,.*\\b${answers.length - 1},${answers.length},marked`, "m"),
  );
});
