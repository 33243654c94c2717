// Compares what Chromium really does with what `splaycache replay --browser chromium` predicts.
// usage: node live.mjs SPLAYCACHE [rules|partitioning|eviction]...; SEED and URLS vary the run.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { withChromium } from './chromium.mjs';
import { randomSequence, randomSource } from './mixes.mjs';
import { fullResponse, header, startOrigin } from './origin.mjs';

const [splaycache, ...chosen] = process.argv.slice(2);
const SEED = Number(process.env.SEED ?? 1);
const URLS = Number(process.env.URLS ?? 200);
const HOME = 'http://site.test/';

// Runs in the page. For each request: when it began, and whether any of what the page got
// bears the request's own mark.
async function fetchAll(requests) {
  const results = [];
  const work = async () => {
    for (let index = results.length; index < requests.length; index = results.length) {
      const { url, method, headers, mark } = requests[index];
      const result = { time: Date.now(), waited: true };
      results.push(result);
      try {
        const body = ['POST', 'PUT', 'PATCH'].includes(method) ? 'x' : undefined;
        const response = await fetch(url, { method, headers, body });
        const text = await response.text();
        result.waited = response.redirected ? response.url.endsWith(mark)
          : response.headers.get('x-mark') === mark || text.includes(mark);
      } catch {
        // The origin's log still tells what happened.
      }
    }
  };
  await Promise.all([work(), work(), work(), work()]);
  return results;
}

async function perform(origin, tab, steps) {
  steps.forEach(origin.serve);
  const requests = steps.map(({ url, method, headers, mark }) => ({ url, method, headers, mark }));
  const results = await tab.call(fetchAll, requests);
  return steps.map((step, index) => Object.assign(step, results[index]));
}

// A refresh that the page did not wait for leaves a hit a hit.
function observed({ answers, waited }) {
  if (answers.length === 0 || !waited) return 'hit';
  return answers.every((status) => status === 304) ? 'revalidated' : 'miss';
}

// As if there were no cache, so that the file holds no trace of what the browser did.
function harEntry(step) {
  const pairs = (headers) => headers.map(([name, value]) => ({ name, value }));
  const { status, headers, size, version = '1.1' } =
    fullResponse(step, header(step.headers, 'range'));
  return {
    pageref: step.page,
    startedDateTime: new Date(step.time).toISOString(),
    request: { method: step.method, url: step.url, headers: pairs(step.headers) },
    response: { status, httpVersion: `HTTP/${version}`, headers: pairs(headers), bodySize: size },
  };
}

function predict(steps, flags) {
  const folder = mkdtempSync(join(tmpdir(), 'splaycache-live-'));
  try {
    const file = join(folder, 'live.har');
    writeFileSync(file, JSON.stringify({ log: { entries: steps.map(harEntry) } }));
    const events = execFileSync(
      splaycache, ['replay', file, '--browser', 'chromium', '--events', '-', ...flags],
      { encoding: 'utf8', maxBuffer: 2 ** 28 });
    const [names, ...rows] = events.trimEnd().split(/\r?\n/);
    const column = names.split(',').indexOf('outcome');
    return rows.map((row) => ({ outcome: row.split(',')[column], row }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

// A page's own conditional request can get a 304 with no entry behind it, which we call a miss.
const isConditional = ({ headers }) => headers.some(([name]) => /^If-(None|Mod)/.test(name));

function wrongSteps(steps, flags) {
  steps.sort((a, b) => a.time - b.time);
  predict(steps, flags).forEach((prediction, index) => Object.assign(steps[index], prediction));
  return steps.filter((step) => observed(step) !== step.outcome &&
    !(isConditional(step) && observed(step) === 'revalidated' && step.outcome === 'miss'));
}

function lastingStep(url, mark, size) {
  const headers = [['Cache-Control', 'max-age=86400'], ['Access-Control-Allow-Origin', '*']];
  return { url, method: 'GET', headers: [], mark, resource: { status: 200, headers, size } };
}

async function runRules(origin, tab, random) {
  await tab.visit(HOME);
  const start = Date.now();
  const sequences = Array.from({ length: URLS },
    (_, index) => randomSequence(random, `${HOME}${index}`, start));
  const steps = [];
  for (const mark of 'abcdef') {
    // Background refreshes end, and after them the lifetimes of two seconds.
    if (steps.length > 0) await origin.quiet(3000);
    const now = Date.now();
    steps.push(...await perform(origin, tab, sequences.map((next) => next(mark, now))));
  }
  return { steps };
}

async function runPartitioning(origin, tab, random) {
  const hosts = ['one.test', 'www.one.test', 'one.test:8080', 'two.test', 'shop.one.co.uk',
    'one.co.uk', 'two.co.uk', 'one.github.io', 'two.github.io', 'localhost'];
  const steps = [];
  for (let page = 0; page < 16; page++) {
    const home = { ...lastingStep(`http://${random.pick(hosts)}/${page}`, ' ', 1), waited: true };
    home.resource.headers = [['Content-Type', 'text/html']];
    home.time = Date.now();
    origin.serve(home);
    await tab.visit(home.url);
    const urls = new Set(Array.from({ length: 8 }, () =>
      `http://${random.pick(['cdn.test', 'one.test'])}/lib${Math.floor(random.next() * 6)}`));
    const parts = await perform(origin, tab, [...urls].map((url) => lastingStep(url, 'a', 100)));
    steps.push(...[home, ...parts].map((step) => ({ ...step, page: `page${page}` })));
  }
  return { steps };
}

async function runEviction(origin, tab, random) {
  await tab.visit(HOME);
  const sizes = Array.from({ length: 80 }, () => Math.round(20e3 * 30 ** random.next()));
  const steps = [];
  // Slowly, as the browser counts idle time in whole seconds.
  for (let count = 0; count < 200; count++) {
    const index = Math.floor(sizes.length * random.next() ** 1.5);
    const step = lastingStep(`${HOME}${index}`, 'a', sizes[index]);
    await Promise.all([perform(origin, tab, [step]), sleep(120)]);
    steps.push(step);
  }
  return { steps };
}

// Each prediction must reach `needed`, and beat the `rival`, which leaves out the part under test.
const SMALL = 4_000_000;
const TESTS = {
  rules: { run: runRules, needed: 0.995, rival: ['--browser', 'rfc9111'] },
  partitioning: { run: runPartitioning, needed: 1, rival: ['--no-partition'] },
  eviction: {
    run: runEviction,
    needed: 0.85,
    browserFlags: [`--disk-cache-size=${SMALL}`],
    flags: ['--capacity', `${SMALL}B`],
    rival: ['--capacity', `${SMALL}B`, '--policy', 'lru'],
  },
};

// All that happened to the URL up to the wrong step.
function explain(steps, wrong) {
  const text = (headers) => headers.map(([name, value]) => `${name}: ${value}`).join(' | ');
  console.log(`# ${wrong.url}`);
  for (const step of steps.filter(({ url, time }) => url === wrong.url && time <= wrong.time)) {
    const { version = '1.1', status, headers } = step.resource;
    console.log(`#   ${step.method} ${text(step.headers)}`);
    console.log(`#     ${version} ${status} ${text(headers)}`);
    console.log(`#     really ${observed(step)} [${step.answers}]; predicted ${step.row}`);
  }
}

async function record(name) {
  const { run, browserFlags = [] } = TESTS[name];
  const origin = await startOrigin();
  return withChromium(origin.port, browserFlags, (tab) => run(origin, tab, randomSource(SEED)))
    .finally(origin.close);
}

// Prints what it finds as TAP comments, and returns whether that is good enough.
function judge(name, { product, steps }) {
  const { needed, rival, flags = [] } = TESTS[name];
  const rivalRight = steps.length - wrongSteps(steps, rival).length;
  const wrong = wrongSteps(steps, flags);
  const right = steps.length - wrong.length;
  const passed = right >= needed * steps.length && right > rivalRight;
  const count = (outcome) => `${steps.filter((step) => observed(step) === outcome).length} ${outcome}`;
  console.log(`# ${name}: ${right} of ${steps.length} agree; ${rivalRight} with ${rival.join(' ')}`);
  console.log(`# ${product}, seed ${SEED}: ${['hit', 'revalidated', 'miss'].map(count).join(', ')}`);
  const firsts = wrong.filter((step) => step === wrong.find(({ url }) => url === step.url));
  for (const step of passed ? [] : firsts.slice(0, 8)) explain(steps, step);
  return passed;
}

const names = chosen.length > 0 ? chosen : Object.keys(TESTS);
let failed = 0;
console.log(`1..${names.length}`);
setTimeout(() => {
  console.log('Bail out! no result after 10 minutes');
  process.exit(1);
}, 600e3).unref();
// Side by side, as they mostly wait.
const recordings = await Promise.all(names.map(record));
for (const [index, name] of names.entries()) {
  // A machine that stalls for seconds can upset one recording. A wrong rule fails the second too.
  const passed = judge(name, recordings[index]) || judge(name, await record(name));
  console.log(`${passed ? 'ok' : 'not ok'} ${index + 1} - ${name}`);
  failed += !passed;
}
console.log(`${names.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
