// Compares the predictions with what real browsers did in the http-tests/cache-tests suite.
// usage: node cache-tests.mjs SPLAYCACHE SUITE-FOLDER BROWSER
// Prints a line for each case that differs, and then the counts.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

import { predict } from './predict.mjs';

const [splaycache, suite, browser] = process.argv.slice(2);
const load = (path) => import(pathToFileURL(resolve(suite, path)));
const { default: groups } = await load('tests/index.mjs');
const { fixupHeader } = await load('test-engine/lib/header-fixup.mjs');
const results = JSON.parse(readFileSync(
  resolve(suite, 'results', `${browser === 'chromium' ? 'chrome' : browser}.json`)));

const START = Date.UTC(2026, 0, 1);
const PAUSE = 3000;
const has = (headers, name) => headers.some(([key]) => key.toLowerCase() === name);
const pairs = (headers) => headers.map(([name, value]) => ({ name, value: String(value) }));

// The case as a HAR shows it when there is no cache: each request with the origin's full answer.
function entriesOf({ id, requests }) {
  const path = `/${id}`;
  let time = START;
  let validators = [];
  return requests.map((request) => {
    const wait = (request.response_pause ?? 0) * 1000;
    const started = time;
    const spell = (header) =>
      fixupHeader([...header], { 'server-now': started + wait, 'server-base-url': path }, request);
    time += wait + (request.pause_after ? PAUSE : 10);

    let headers = (request.response_headers ?? []).map(spell);
    // The suite's origin answers 304 only where it expects to, and by the validators sent before.
    const isValidator = ([name]) => /^(etag|last-modified)$/i.test(name);
    if (request.expected_type?.endsWith('validated'))
      headers = [...headers.filter((header) => !isValidator(header)), ...validators];
    validators = headers.filter(isValidator);
    if (!has(headers, 'date')) headers.push(spell(['Date', 0]));

    // Headers joins repeated names, as fetch() does before the cache sees them.
    const sent = [...new Headers((request.request_headers ?? []).map(spell))];
    if (request.cache === 'no-cache') sent.push(['Cache-Control', 'max-age=0']);
    const file = request.filename ? `/${request.filename}` : '';
    const query = request.query_arg ? `?${request.query_arg}` : '';
    return {
      startedDateTime: new Date(started).toISOString(),
      time: wait,
      timings: { wait },
      request: {
        method: request.request_method ?? 'GET',
        url: `https://suite.test${path}${file}${query}`,
        headers: pairs(sent),
      },
      response: {
        status: request.response_status?.[0] ?? 200,
        headers: pairs(headers),
        bodySize: request.response_body?.length ?? 36,
      },
    };
  });
}

function meets(expected, { outcome }) {
  if (expected === 'cached') return outcome === 'hit';
  return expected === 'not_cached' ? outcome !== 'hit' : outcome === 'revalidated';
}

// For each request, whether the real browser met its expected_type; undefined where the case has
// no such expectation, or the result does not tell. A case stops at its first failure.
function metByBrowser({ requests }, result) {
  const [, number, complaint] = /^Re\w+ (\d+) (.*)/.exec(result[1] ?? '') ?? [];
  return requests.map(({ expected_type: expected }, index) => {
    if (expected === undefined) return undefined;
    if (result === true || index + 1 < number) return true;
    return index + 1 === Number(number) ? !/from cache|conditional/.test(complaint) : undefined;
  });
}

const cases = groups.flatMap(({ tests }) => tests).filter(({ id }) => id in results)
  .map((test) => ({ ...test, entries: entriesOf(test), met: metByBrowser(test, results[test.id]) }));
const entries = cases.flatMap((test) => test.entries)
  .sort((a, b) => a.startedDateTime.localeCompare(b.startedDateTime));
predict(splaycache, { log: { entries } }, ['--browser', browser])
  .forEach((prediction, index) => Object.assign(entries[index], prediction));

const judged = cases.filter(({ met }) => met.some((answer) => answer !== undefined));
let agreed = 0;
for (const { id, requests, entries: predictions, met } of judged) {
  const wrong = met.findIndex((answer, index) =>
    answer !== undefined && answer !== meets(requests[index].expected_type, predictions[index]));
  if (wrong < 0) agreed++;
  else console.log(`differs: ${id}: predicted ${predictions[wrong].outcome}: ${predictions[wrong].reason}`);
}
console.log(`${agreed} of ${judged.length} agree; ${cases.length - judged.length} more show no outcome`);
