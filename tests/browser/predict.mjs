// What splaycache predicts for each entry of a HAR.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

// The entries must be in order of time. No URL of these tests has a comma.
export function predict(splaycache, har, flags) {
  const folder = mkdtempSync(join(tmpdir(), 'splaycache-predict-'));
  try {
    const file = join(folder, 'test.har');
    writeFileSync(file, JSON.stringify(har));
    const events = execFileSync(splaycache, ['replay', file, '--events', '-', ...flags],
      { encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' });
    const [names, ...rows] = events.trimEnd().split(/\r?\n/).map((row) => row.split(','));
    if (rows.length !== har.log.entries.length) throw new Error('some entries were skipped');
    return rows.map((row) => ({
      outcome: row[names.indexOf('outcome')],
      reason: row.slice(names.indexOf('reason')).join(','),
    }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

// The hashes in names are each server's own.
const plain = (url) => url.replace(/\.[0-9a-f]{4}\./, '.{hash}.');

// A hit that is refreshed behind the page reaches the origin all the same.
function atOrigin({ outcome, reason, network_bytes: bytes }) {
  if (outcome !== 'hit' || !reason.includes('and refreshed')) return outcome;
  return bytes > 0 ? 'miss' : 'revalidated';
}

// Each request that `browse` predicts for the moves, or that the origin saw in `loads`.
export function predictMoves(splaycache, { site, moves, loads }, flags) {
  const output = execFileSync(splaycache, ['browse', site, '--json', '--do', moves, ...flags],
    { encoding: 'utf8', maxBuffer: 2 ** 28 });
  const predicted = JSON.parse(output).loads;
  if (predicted.length !== loads.length) throw new Error('some loads were skipped');
  return predicted.flatMap(({ move, requests }, index) => {
    const place = `load ${index + 1} (${move})`;
    const answers = [...loads[index]];
    const listed = requests.map((request) => {
      const at = answers.findIndex(({ url }) => plain(url) === plain(request.url));
      const seen = at < 0 ? 'hit' : answers.splice(at, 1)[0].outcome;
      return { url: `${place} ${request.url}`, seen, outcome: atOrigin(request), reason: request.reason };
    });
    return [...listed, ...answers.map(({ url, outcome }) =>
      ({ url: `${place} ${url}`, seen: outcome, outcome: 'no request', reason: 'not of this page' }))];
  });
}
