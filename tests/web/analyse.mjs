// The Analyse tab.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  downloaded,
  drop,
  expectText,
  native,
  open,
  pageTest,
  press,
  SOURCE,
  scratch,
} from "./lib.mjs";

async function start(page, name, bytes) {
  writeFileSync(join(scratch, name), bytes);
  await open(page, "v=2&tab=analyse");
  await drop(page, name, bytes);
}

pageTest("a gzipped log gives the program's reports, tables and plots", async (page) => {
  await start(page, "visits.csv.gz", gzipSync(readFileSync(join(SOURCE, "data/demo.csv"))));
  assert.equal(
    String(await downloaded(page, "JSON")),
    native("describe", "visits.csv.gz", "--json"),
  );
  for (const [question, command] of [
    ["Which policy and size?", "compare"],
    ["How big must it be?", "curve"],
  ]) {
    await press(page, question);
    assert.match(await page.locator("iframe").getAttribute("srcdoc"), /<svg/);
    assert.equal(String(await downloaded(page, "CSV")), native(command, "visits.csv.gz", "--csv"));
    assert.match(String(await downloaded(page, "Plot")), /^<svg/);
  }
});

pageTest("a HAR says what a returning visitor fetches", async (page) => {
  await start(page, "site.har", readFileSync(join(SOURCE, "data/demo.har")));
  await press(page, "What does a returning visitor fetch?");
  assert.equal(String(await downloaded(page, "JSON")), native("revisit", "site.har", "--json"));
});

pageTest("a long job shows its progress, and can be stopped", async (page) => {
  await start(page, "long.csv", native("generate", "--requests", "300000"));
  await page.getByRole("button", { name: "Which policy and size?" }).click();
  await expectText(page, "#analyse .job", /\d requests/);
  await press(page, "Stop");
  await expectText(page, "#analyse .job", /stopped/i);
  assert.equal(await page.locator("iframe").count(), 0);
});
