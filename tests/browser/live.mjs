// Compares what real browsers do with what `splaycache replay` and `browse` predict.
// usage: node live.mjs SPLAYCACHE [WORD]... runs the tests whose names contain every WORD.
// SEED, URLS and MOVES vary the run. KEEP names a folder for the HARs and what the origin saw.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { recordFetches, runEviction, runPartitioning, runRules } from './fetches.mjs';
import { randomSource } from './mixes.mjs';
import { recordMoves } from './moves.mjs';
import { recordPages } from './pages.mjs';
import { predict, predictMoves } from './predict.mjs';
import { PROTOCOLS } from './site-origin.mjs';

const [splaycache, ...words] = process.argv.slice(2);
const SEED = Number(process.env.SEED ?? 1);
const SMALL = 4_000_000;

// A site of its own for each protocol.
const sites = (browser) => Object.keys(PROTOCOLS).map((protocol, index) => () =>
  recordPages(browser, protocol, randomSource(SEED * 3 + index)));
const moves = (browser) => [() => recordMoves(browser, randomSource(SEED))];
const fetches = (browser, run, options) => [() => recordFetches(browser, run, randomSource(SEED), options)];

// What docs/browser.md lists as not modelled. Each is a test of an entry; once it has held for a
// URL, a later difference there is named and counted, but does not fail the check.
const values = ({ headers }, wanted) =>
  headers.filter(({ name }) => name.toLowerCase() === wanted).map(({ value }) => value);
const CHROMIUM_ODDITIES = {
  'a range of a redirect': ({ request, response }) =>
    values(request, 'range').length > 0 && values(response, 'location').length > 0,
};
const FIREFOX_ODDITIES = {
  'a repeated date or validator': ({ response }) =>
    ['date', 'expires', 'last-modified', 'etag'].some((name) => values(response, name).length > 1),
  "a request's own limit on age": ({ request }) =>
    /max-age=1|max-stale|min-fresh/i.test(values(request, 'cache-control')),
};

// Each prediction must reach `needed`, and beat the `rival`, which leaves out the part under test.
const TESTS = [
  { name: 'firefox pages', jobs: sites('firefox'), needed: 0.97, rival: ['--browser', 'chromium'] },
  { name: 'chromium pages', jobs: sites('chromium'), needed: 0.99, rival: ['--browser', 'firefox'] },
  { name: 'firefox moves', jobs: moves('firefox'), needed: 0.99, rival: ['--browser', 'none'] },
  { name: 'chromium moves', jobs: moves('chromium'), needed: 0.99, rival: ['--browser', 'none'] },
  { name: 'firefox rules', jobs: fetches('firefox', runRules), needed: 0.99, known: FIREFOX_ODDITIES, rival: ['--browser', 'chromium'] },
  { name: 'chromium rules', jobs: fetches('chromium', runRules), needed: 1, known: CHROMIUM_ODDITIES, rival: ['--browser', 'rfc9111'] },
  { name: 'chromium partitioning', jobs: fetches('chromium', runPartitioning), needed: 1, rival: ['--no-partition'] },
  {
    name: 'chromium eviction',
    jobs: fetches('chromium', runEviction, { cacheBytes: SMALL }),
    needed: 0.85,
    flags: ['--capacity', `${SMALL}B`],
    rival: ['--policy', 'lru'],
  },
].filter(({ name }) => words.every((word) => name.includes(word)));

// Two browsers at a time. Returns the recordings of each test.
async function record(tests) {
  const queue = tests.flatMap((test, index) => test.jobs.map((job) => ({ job, index })));
  const recordings = tests.map(() => []);
  const work = async () => {
    for (let next; (next = queue.shift());) recordings[next.index].push(...await next.job());
  };
  await Promise.all([work(), work()]);
  return recordings;
}

// A page's own conditional request can get a 304 with no entry behind it, which we call a miss.
function agrees(recorder, { entry, seen, outcome }) {
  const isOwn = !recorder && entry.request.headers.some(({ name }) => /^If-(None|Mod)/.test(name));
  return seen === outcome || (isOwn && seen === 'revalidated' && outcome === 'miss');
}

function oddity(known, entries, entry) {
  const history = entries.slice(0, entries.indexOf(entry) + 1)
    .filter(({ request }) => request.url === entry.request.url);
  return Object.keys(known).find((name) => history.some(known[name]));
}

// Each request, with what was `seen`, the predicted `outcome`, and whether that is `wrong`.
function compare(recording, flags, known = {}) {
  const { recorder, har, seen } = recording;
  if (recording.moves)
    return predictMoves(splaycache, recording, flags)
      .map((request) => ({ ...request, wrong: request.seen !== request.outcome }));
  return predict(splaycache, har, flags).map((prediction, index) => {
    const entry = har.log.entries[index];
    const request = { ...prediction, entry, url: entry.request.url, seen: seen[index] };
    const wrong = !agrees(recorder, request);
    return { ...request, wrong, excuse: wrong && oddity(known, har.log.entries, entry) };
  });
}

// Prints what it finds as TAP comments, and returns whether that is good enough.
function judge({ name, needed, rival, known, flags = [] }, recordings) {
  const own = ['--browser', name.split(' ')[0], ...flags];
  const recorders = [...new Set(recordings.map(({ recorder }) => recorder))];
  return recorders.map((recorder) => {
    const chosen = recordings.filter((recording) => recording.recorder === recorder);
    const requests = chosen.flatMap((recording) => compare(recording, own, known));
    const total = requests.length;
    const wrong = requests.filter((request) => request.wrong);
    const rivalWrong = chosen.flatMap((recording) => compare(recording, [...own, ...rival]))
      .filter((request) => request.wrong);
    console.log(`# ${name}${recorder ? ` by ${recorder}` : ''}, ${chosen[0].product}, seed ${SEED}: ` +
      `${total - wrong.length} of ${total} agree; ${total - rivalWrong.length} with ${rival.join(' ')}`);
    for (const { url, seen, outcome, reason, excuse } of wrong)
      console.log(`#   ${url}: really ${seen}; predicted ${outcome}: ${reason}` +
        (excuse ? ` (known: ${excuse})` : ''));
    const faults = wrong.filter(({ excuse }) => !excuse).length;
    return total - faults >= needed * total && wrong.length < rivalWrong.length;
  }).every(Boolean);
}

function keep({ name }, recordings) {
  for (const { recorder, protocol, har, ...rest } of process.env.KEEP ? recordings : []) {
    const file = join(process.env.KEEP, [...name.split(' '), SEED, protocol, recorder].filter(Boolean).join('-'));
    if (har) writeFileSync(`${file}.har`, JSON.stringify(har));
    writeFileSync(`${file}.json`, JSON.stringify(rest));
  }
}

console.log(`1..${TESTS.length}`);
setTimeout(() => {
  console.log('Bail out! no result after 15 minutes');
  process.exit(1);
}, 900e3).unref();
const recordings = await record(TESTS);
let failed = 0;
for (const [index, test] of TESTS.entries()) {
  keep(test, recordings[index]);
  // A machine that stalls for seconds can upset one recording. A wrong rule fails the second too.
  const passed = judge(test, recordings[index]) || judge(test, (await record([test]))[0]);
  console.log(`${passed ? 'ok' : 'not ok'} ${index + 1} - ${test.name}`);
  failed += !passed;
}
console.log(`${TESTS.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
