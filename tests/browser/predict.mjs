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
