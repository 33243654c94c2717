// The page's engine is the program's, and reads what the program reads.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  drop,
  expectText,
  native,
  open,
  PAGE,
  pageTest,
  press,
  SOURCE,
  scratch,
  statistic,
} from "./lib.mjs";

const replay = (page, text, words) =>
  page.evaluate(([text, words]) => window.splaycache.replay(text, words), [text, words]);
const replayNatively = (path, words) => JSON.parse(native("replay", path, "--json", ...words));

async function policies(page) {
  await open(page);
  const names = await page
    .locator("[name=policy] option")
    .evaluateAll((all) => all.map(({ value }) => value));
  for (const name of ["lru", "splay", "s3fifo", "opt", "firefox"])
    assert.ok(names.includes(name), name);
  return names;
}

test("the page is under the design's 4 MB", () => assert.ok(statSync(PAGE).size < 4e6));

pageTest("replay gives the program's object for the demos under every policy", async (page) => {
  const runs = [
    ["demo.csv", "--capacity", "16"],
    ["demo.csv", "--capacity", "300KB", "--filter", "bloom", "--hash", "fnv-murmur"],
    ["demo.csv", "--capacity=10%", "--admit", "second-visit", "--index", "hash", "--seed", "7"],
    ["demo.csv", "--capacity", "8", "--ttl", "1m", "--then", "capacity=32", "--warm-up", "10%"],
    ["demo.har", "--browser", "chromium"],
    ["demo.har", "--browser", "rfc9111", "--capacity", "8"],
  ];
  for (const policy of await policies(page)) {
    for (const [name, ...settings] of runs) {
      const [path, words] = [join(SOURCE, "data", name), ["--policy", policy, ...settings]];
      assert.deepEqual(
        await replay(page, readFileSync(path, "utf8"), words),
        replayNatively(path, words),
        `${name} ${words}`,
      );
    }
  }
});

pageTest(
  "replay refuses bad words, plug-ins and programs, and then goes on working",
  async (page) => {
    await open(page);
    await assert.rejects(replay(page, "a\n", ["--policy", "lur"]), /choose from .*lru/);
    await assert.rejects(replay(page, "a\n", ["--policy", "./mine.so"]), /cannot load a plug-in/);
    await assert.rejects(replay(page, "a\n", ["--policy", "exec:true"]), /run a program/);
    await assert.rejects(replay(page, "a\n", ["--capacity", "1MB"]), /no sizes/);
    await assert.rejects(replay(page, "", []), /no requests|empty/);
    assert.equal((await replay(page, "a\nb\na\n", ["--json"])).hits, 1);
  },
);

pageTest(
  "playing the demo to its end gives the program's counts under every policy",
  async (page) => {
    for (const policy of await policies(page)) {
      const words = ["--policy", policy, "--capacity", "16", "--fp-rate", "10%"];
      const { hits, evictions, filter } = replayNatively(join(SOURCE, "data/demo.csv"), words);

      await page.evaluate((link) => location.assign(link), `#v=1&demo=synthetic&policy=${policy}`);
      await page.waitForFunction(
        (policy) => document.querySelector("select[name=policy]").value === policy,
        policy,
      );
      await press(page, "To the end");
      const shown = await Promise.all(
        ["Hits", "Evictions", "False positives"].map((name) => statistic(page, name)),
      );
      assert.deepEqual(shown, [hits, evictions, filter.false_positives], policy);
    }
  },
);

pageTest("a dropped list, table or log plays, and is still there after a reload", async (page) => {
  const line = (path) => `::1 - - [17/May/2025:10:05:03 +0000] "GET ${path} HTTP/1.1" 200 5\n`;
  const files = {
    "list.txt": "a\nb\na\n",
    "list.txt.gz": gzipSync("a\nb\na\n"),
    "my visits é.csv": "\ufeffTime;URL\r\n1;/a\r\n2;/b\r\n3;/a\r\n",
    "access.log": ["/a", "/b", "/a"].map(line).join(""),
  };
  for (const [name, text] of Object.entries(files)) {
    await open(page);
    await drop(page, name, text);
    await expectText(page, "#counter", /^0 \/ 3$/);
    await press(page, "To the end");
    await page.reload();
    await expectText(page, "#counter", /^3 \/ 3$/);
    assert.equal(await statistic(page, "Hits"), 1);
  }
});

pageTest("what the page cannot read is refused with the way out", async (page) => {
  await open(page);
  await drop(page, "History", Buffer.concat([Buffer.from("SQLite format 3\0"), Buffer.alloc(512)]));
  await expectText(page, "#notice", /history.*splaycache convert/);
  await drop(page, "log.xz", execFileSync("xz", { input: "a\n" }));
  await expectText(page, "#notice", /xz cannot be unpacked here/);
  await drop(page, "photo.png", Buffer.from("\x89PNG\r\n\x1a\n\0\0", "latin1"));
  await expectText(page, "#notice", /a picture/);
  await drop(
    page,
    "mine.lesson",
    "splaycache-lesson 1\n@title T\n== A\n@set policy ./mine.so\nText\n",
  );
  await expectText(page, "#notice", /mine\.lesson:4/);
});

pageTest("a refused file leaves no trace, and its options stay with it", async (page) => {
  const sources = () => page.locator("[name=requests] option").allTextContents();

  await open(page, "v=2&capacity=3&visit=a");
  const [before, address] = [await sources(), page.url()];
  await drop(page, "odd.csv", "left,right\n/a,/x\n/b,/x\n");
  await expectText(page, "#notice", /“Column of URLs”/);
  assert.deepEqual([await sources(), page.url()], [before, address]);

  await page.getByText("Say how to read this file").click();
  await page.locator("#notice [name=url-column]").fill("right");
  await press(page, "Try again");
  await expectText(page, "#counter", /^0 \/ 2$/);
  await drop(page, "odd.csv.txt", "a\nb\nc\n");
  await expectText(page, "#counter", /^0 \/ 3$/);
  assert.doesNotMatch(page.url(), /url-column/);
  await drop(page, "odd.csv.txt", "a\n");
  await expectText(page, "#counter", /^0 \/ 1$/);
  assert.match(page.url(), /capacity=3/);
});

pageTest("a dropped HAR is played by a browser's rules", async (page) => {
  const path = join(SOURCE, "data/demo.har");

  await open(page);
  await drop(page, "demo.har", readFileSync(path));
  await expectText(page, "#counter", /^0 \/ 101$/);
  await press(page, "To the end");
  assert.equal(await statistic(page, "Hits"), replayNatively(path, []).hits);
});

pageTest("each command prints the same on the page as natively", async (page) => {
  const names = ["demo.csv", "demo.har"];
  const files = Object.fromEntries(
    names.map((name) => [name, readFileSync(join(SOURCE, "data", name), "utf8")]),
  );
  const lines = `--help
    describe demo.csv
    describe demo.har --json
    replay demo.har
    replay demo.csv --events -
    compare demo.csv
    compare demo.csv --policy lru,lhd,opt --capacity 8,32 --csv
    curve demo.csv --target 50%
    curve demo.csv --plot -
    revisit demo.har
    revisit demo.har --json
    convert demo.har --to csv
    generate --requests 200 --seed 3
    filter size --items 1000 --fp-rate 1%
    browse --do open+shop.example;wait+1h;reload
    figure story --do visit+7,0,1 -o -
    lesson eviction --print
    quiz splay --seed 7 --answers`;

  for (const name of names) writeFileSync(join(scratch, name), files[name]);
  await open(page);
  for (const line of lines.split("\n")) {
    const words = line
      .trim()
      .split(" ")
      .map((word) => word.replaceAll("+", " "));
    const { status, stdout } = await page.evaluate(
      ([words, files]) => window.splaycache.run(words, files),
      [words, files],
    );
    assert.deepEqual([status, stdout], [0, native(...words)], line);
  }
});

pageTest("files go in and come out of a command, as text or as bytes", async (page) => {
  await open(page);
  const results = await page.evaluate(async () => {
    const { run } = window.splaycache;
    const made = await run(["filter", "reserve", "seen.bloom", "0.01", "100"]);
    const added = await run(["filter", "add", "seen.bloom", "a"], made.files);
    const packed = await run(["convert", "-", "-o", "logs/out.csv.gz"], {
      "-": "a\nb\na\n",
      "logs/note": "é",
    });
    const failed = await run(["replay", "missing"]);
    return [
      (await run(["filter", "exists", "seen.bloom", "a", "b"], added.files)).stdout.match(/^\d/gm),
      JSON.parse((await run(["replay", "logs/out.csv.gz", "--json"], packed.files)).stdout).hits,
      packed.files["logs/note"],
      [failed.status, /missing/.test(failed.stderr)],
    ];
  });
  assert.deepEqual(results, [["1", "0"], 1, "é", [1, true]]);
});

pageTest("100,000 requests are served a slice at a time", async (page) => {
  const path = join(scratch, "long.csv");
  writeFileSync(path, native("generate", "--requests", "100000"));
  await open(page, "v=2&capacity=2000&policy=sieve,lirs,opt,lfu&lane=2");
  await drop(page, "long.csv", readFileSync(path));
  await expectText(page, "#counter", /^0 \/ 100,000$/);

  // A timer can only see the page busy if the engine lets it run before the end.
  const yielded = await page.evaluate(() => {
    document.getElementById("end").click();
    return new Promise((resolve) =>
      setTimeout(() => resolve(document.querySelector("main").ariaBusy)),
    );
  });
  assert.equal(yielded, "true");
  await expectText(page, "#counter", /^100,000 \//);
  assert.equal(
    await statistic(page, "Hits"),
    replayNatively(path, ["--capacity", "2000", "--policy", "lirs"]).hits,
  );
});
