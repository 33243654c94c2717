// Makes seeded moves on site files in a real browser, and notes what the origin saw of each.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { browse } from './browsers.mjs';
import { untilSettled } from './pages.mjs';
import { PORTAL, hostSites, readSites } from './site-files.mjs';
import { startServer } from './site-origin.mjs';

const MOVES = Number(process.env.MOVES ?? 120);
const SITTINGS = 3;

// Moves take a few real seconds, so no sum of these comes close to a lifetime.
const WAITS = { '97s': 97, '7m': 420, '23m': 1380, '130m': 7800, '29h': 104400, '9d': 777600 };
const PATTERNS = ['*', '*.css', '*.js', '*.jpg', '*.png', 'shop.example', 'news.example', 'bank.example',
  'app.example', 'cdn.example', 'ads.example'];
// Not stale-while-revalidate: whether Chromium refreshes depends on how soon the page is left.
const HEADERS = ['Cache-Control: no-cache', 'Cache-Control: no-store', 'Cache-Control: max-age=0',
  'Cache-Control: max-age=600', 'Cache-Control: max-age=86400', 'Cache-Control: max-age=31536000, immutable',
  'Cache-Control: max-age=60, must-revalidate', 'Cache-Control: max-age=60',
  'Cache-Control:', 'ETag:', 'ETag: "new"', 'Last-Modified: Mon, 02 Dec 2024 00:00:00 GMT',
  'Expires: Thu, 02 Jan 2025 00:00:00 GMT', 'Age: 500', 'Vary: Accept-Encoding'];
const KINDS = { open: 6, click: 9, back: 4, forward: 3, reload: 3, 'hard-reload': 1, wait: 4, deploy: 2, header: 2 };

// The moves between two restarts.
function randomSitting(random, files) {
  const kinds = Object.entries(KINDS).flatMap(([kind, weight]) => Array(weight).fill(kind));
  const pages = files.filter(({ isPage }) => isPage);
  const moves = [];
  let history = [];
  let at = -1;
  const arrive = (file) => {
    if (file.isPage && file !== history[at]) history = [...history.slice(0, ++at), file];
  };
  while (moves.length < MOVES / SITTINGS) {
    const kind = at < 0 ? 'open' : random.pick(kinds);
    const distance = { back: -1, forward: 1 }[kind] ?? 0;
    let argument = '';
    if (kind === 'open') {
      arrive(random.pick(pages));
      argument = history[at].url;
    } else if (kind === 'click') {
      const { links } = history[at];
      const url = random.pick(links);
      argument = links.indexOf(url) + 1;
      arrive(files.find((file) => file.url === url));
    } else if (kind === 'wait') {
      argument = random.pick(Object.keys(WAITS));
    } else if (kind === 'deploy' || kind === 'header') {
      argument = `${random.pick(PATTERNS)} ${kind === 'header' ? random.pick(HEADERS) : ''}`;
    } else if (!history[at + distance]) {
      continue;
    }
    at += distance;
    moves.push(`${kind} ${argument}`.trim());
  }
  return moves;
}

// The time of the origin and the browser, which clock.c lets jump.
function startClock(folder) {
  const [library, file] = ['clock.so', 'clock'].map((name) => join(folder, name));
  const ahead = new BigInt64Array(1);
  execFileSync('cc', ['-shared', '-fPIC', '-o', library, fileURLToPath(new URL('clock.c', import.meta.url))]);
  writeFileSync(file, ahead);
  const clock = {
    env: { LD_PRELOAD: library, SC_CLOCK: file },
    start: Date.now(),
    waited: 0,
    now: () => Date.now() + Number(ahead[0]) * 1000,
    // The real time that moves have taken is part of the wait.
    wait(seconds) {
      clock.waited += seconds;
      ahead[0] = BigInt(clock.waited - Math.floor((Date.now() - clock.start) / 1000));
      writeFileSync(file, ahead, { flag: 'r+' });
    },
  };
  return clock;
}

// Runs in the page.
const click = (number) => void setTimeout(() => document.links[number - 1].click());

const LOADS = {
  open: (tab, url) => tab.visit(url),
  click: (tab, number) => tab.call(click, number),
  back: (tab) => tab.go(-1),
  forward: (tab) => tab.go(1),
  reload: (tab) => tab.reload(false),
  'hard-reload': (tab) => tab.reload(true),
};

// Returns the moves, and for each that loads something, the origin's answers. DO gives the moves.
export async function recordMoves(browser, random) {
  const sittings = process.env.DO?.split('; restart; ').map((sitting) => sitting.split('; ')) ??
    Array.from({ length: SITTINGS }, () => randomSitting(random, readSites()));
  const folder = mkdtempSync(join(tmpdir(), 'splaycache-clock-'));
  const clock = startClock(folder);
  const sites = hostSites(clock);
  const origin = await startServer('http2', sites.respond);
  const changes = { wait: (time) => clock.wait(WAITS[time]), deploy: sites.deploy, header: sites.header };
  const loads = [];

  const { product } = await browse(browser, origin, { env: clock.env }, sittings.map((moves) => async (tab) => {
    for (const [kind, ...words] of moves.map((move) => move.split(' '))) {
      if (kind in changes) {
        changes[kind](...words);
        continue;
      }
      const began = clock.now();
      await LOADS[kind](tab, ...words);
      await untilSettled(tab, began);
      loads.push(origin.log.splice(0).filter(({ url }) => new URL(url).host.endsWith('.example')));
    }
  })).finally(() => {
    origin.close();
    rmSync(folder, { recursive: true });
  });
  const moves = sittings.map((sitting) => sitting.join('; ')).join('; restart; ');
  return [{ product, site: PORTAL, moves, loads }];
}
