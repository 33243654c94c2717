// Runs the recipe of docs/revisit.md, as it is written there, against two sites on loopback.
// Usage: node recipe.mjs SPLAYCACHE FOLDER, where FOLDER has playwright-core in its node_modules.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';

const [program, modules] = process.argv.slice(2).map((path) => resolve(path));
const manual = readFileSync(new URL('../../docs/revisit.md', import.meta.url), 'utf8');
const [, recipe] = /^```bash\n(.*?)^```/ms.exec(manual);
const SCRIPT = '/index-DqWzRtkp.js';
const SCRIPT_SIZE = 80000;

// A page with one script, which is sent with this Cache-Control and no validator.
async function serve(cacheControl) {
  const server = createServer((request, response) => {
    const isScript = request.url === SCRIPT;
    const body = isScript
      ? '//'.padEnd(SCRIPT_SIZE, 'x')
      : `<!DOCTYPE html><link rel="icon" href="data:,"><script src="${SCRIPT}"></script>`;
    response.writeHead(200, {
      'Content-Type': isScript ? 'text/javascript' : 'text/html',
      'Content-Length': body.length,
      ...(isScript ? { 'Cache-Control': cacheControl } : { 'Cache-Control': 'no-cache', ETag: '"1"' }),
    }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function follow(cacheControl) {
  const server = await serve(cacheControl);
  const folder = mkdtempSync(join(modules, 'recipe-'));
  const browser = join(folder, 'chromium');
  // The browser can look up no name, so it reaches nothing but the server.
  writeFileSync(browser, `#!/bin/sh
exec chromium --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --no-proxy-server "$@"
`, { mode: 0o755 });
  const env = {
    ...process.env,
    PATH: `${dirname(program)}:${process.env.PATH}`,
    SITE: `http://127.0.0.1:${server.address().port}/`,
    CHROMIUM: browser,
  };
  try {
    const { code = 0, stdout, stderr } = await promisify(execFile)('bash', ['-ec', recipe], {
      cwd: folder, env, timeout: 120000,
    }).catch((failure) => failure);
    assert.ok(code === 0 || code === 3, stderr);
    return { code, stdout, stderr, report: readFileSync(join(folder, 'revisit.html'), 'utf8') };
  } finally {
    server.close();
    server.closeAllConnections();
    rmSync(folder, { recursive: true, force: true });
  }
}

console.log('1..2');
const good = await follow('max-age=31536000, immutable');
assert.equal(good.code, 0, good.stderr);
assert.match(good.stdout, /back after 1d +1 +1 +0 +1 +0 B/);
assert.ok(good.report.includes(SCRIPT));
console.log('ok 1 - the recipe passes a site whose script is kept');

const bad = await follow('max-age=60');
assert.equal(bad.code, 3, bad.stdout);
assert.match(bad.stderr, new RegExp(`needs 80,000 bytes.*\n.*${SCRIPT}`));
assert.ok(bad.report.includes('Over the budget'));
console.log('ok 2 - the recipe fails a site whose script expires, and names it');
