// The Teach tab: a class of 30, from the roster to the file for the course system.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  downloaded,
  drop,
  expectText,
  native,
  open,
  pageTest,
  press,
  scratch,
  settled,
} from "./lib.mjs";

const ids = Array.from({ length: 30 }, (_, i) => `s${1001 + i}`);
const write = (name, content) => writeFileSync(join(scratch, name), content);
const read = (name) => readFileSync(join(scratch, name));

/** As Canvas exports it. */
const gradebook = [
  "Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (77)",
  "    Points Possible,,,,,10",
  ...ids.map((id, i) => `"Name${i}, Given",${500 + i},${id},login${i},A,`),
  "",
].join("\n");

/** The student's key, with the first few answers left out. */
function submission(id, blanks) {
  const [head, answers] = native("homework", "key", "kept.zip", id).split("\nAnswers\n");
  return `${head.split("\n").slice(0, 3).join("\n")}\nAnswers\n${answers.trim().split("\n").slice(blanks).join("\n")}\n`;
}

pageTest("a class is set, marked, settled and returned on the page alone", async (page) => {
  write("gradebook.csv", gradebook);
  await open(page, "v=2&tab=teach");
  await drop(page, "gradebook.csv", gradebook);
  await page.locator("#teach [value=splay]").check();
  await page.getByLabel("Column of IDs").fill("SIS User ID");
  await press(page, "Make the assignment");
  write("kept.zip", await downloaded(page, "Download the assignment"));

  const secret = execFileSync("unzip", ["-p", "kept.zip", "secret"], {
    cwd: scratch,
    encoding: "utf8",
  }).trim();
  const classPage = String(await downloaded(page, "One page for the class"));
  for (const hidden of [secret, ids[0], "Name7"]) assert.ok(!classPage.includes(hidden), hidden);
  assert.ok(!page.url().includes(secret));

  mkdirSync(join(scratch, "handed"));
  ids.slice(0, 28).forEach((id, i) => {
    write(`handed/${id}.txt`, submission(id, i % 4));
  });
  write(
    `handed/${ids[28]}.txt`,
    submission(ids[28], 0).replace(/(Answers\n.*:).*/, "$1 no idea, sorry"),
  );
  execFileSync("zip", ["-qjr", "handed.zip", "handed"], { cwd: scratch });
  write(`${ids[29]}.txt`, submission(ids[29], 1));

  // Another day, and so a fresh page.
  await open(page, "v=2&tab=teach");
  await drop(page, "assignment.zip", read("kept.zip"));
  await expectText(page, "#marks-counts", /30 missing/);
  await expectText(page, "#teach-made", /is open, with 30 on its roster/);
  await drop(page, "submissions.zip", read("handed.zip"));
  await expectText(page, "#marks-counts", /28 marked, 1 review.*1 missing/);
  await expectText(page, ".review", /no idea, sorry/);
  await page.getByLabel("Count question 1 as right").check();
  await press(page, "Settle");
  await page.getByLabel("These came late").check();
  await drop(page, `${ids[29]}.txt`, read(`${ids[29]}.txt`));
  await expectText(page, "#marks-counts", /30 marked/);
  await expectText(page, "#teach td", /marked, late/);
  await page.getByLabel("Any student").selectOption(ids[4]);
  await page.getByLabel("Your own score").fill("2.25");
  await press(page, "Give the score");
  await expectText(page, "#teach td", /^2\.25$/);
  await settled(page);

  native("homework", "mark", "kept.zip", "handed.zip");
  native("homework", "settle", "kept.zip", ids[28], "--right", "1");
  native("homework", "mark", "kept.zip", `${ids[29]}.txt`, "--late");
  native("homework", "settle", "kept.zip", ids[4], "--score", "2.25");

  const upload = String(await downloaded(page, () => drop(page, "gradebook.csv", gradebook)));
  assert.equal(upload, native("homework", "mark", "kept.zip", "--into", "gradebook.csv"));
  assert.equal(
    new Set(
      upload
        .trim()
        .split("\n")
        .slice(2)
        .map((line) => line.split(",").pop()),
    ).size,
    5,
  );
  assert.equal(String((await downloaded(page, "Feedback")).subarray(0, 2)), "PK");
  await downloaded(page, "Download the assignment");
});
