// Tests made of fetch() calls. Each is written to a HAR as if there were no cache, so the file
// holds no trace of what the browser did.
import { setTimeout as sleep } from 'node:timers/promises';

import { browse } from './browsers.mjs';
import { randomSequence } from './mixes.mjs';
import { fullResponse, header, startOrigin } from './origin.mjs';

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
        const response = await fetch(url, { method, headers, body, signal: AbortSignal.timeout(20e3) });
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

function lastingStep(url, mark, size) {
  const headers = [['Cache-Control', 'max-age=86400'], ['Access-Control-Allow-Origin', '*']];
  return { url, method: 'GET', headers: [], mark, resource: { status: 200, headers, size } };
}

export async function runRules(origin, tab, random) {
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
  return steps;
}

export async function runPartitioning(origin, tab, random) {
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
  return steps;
}

export async function runEviction(origin, tab, random) {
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
  return steps;
}

export async function recordFetches(browser, run, random, options = {}) {
  const origin = await startOrigin();
  let steps;
  const { product } = await browse(browser, origin, options, [async (tab) => {
    steps = await run(origin, tab, random);
  }]).finally(origin.close);
  steps.sort((a, b) => a.time - b.time);
  return [{ product, har: { log: { entries: steps.map(harEntry) } }, seen: steps.map(observed) }];
}
