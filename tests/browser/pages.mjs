// Browses a seeded site twice, with a deploy and a restart between, and returns each recorder's
// HAR together with what the origin saw of each of its requests.
import { setTimeout as sleep } from 'node:timers/promises';

import { browse } from './browsers.mjs';
import { PROTOCOLS, startSiteOrigin } from './site-origin.mjs';
import { randomSite, randomVisit } from './site.mjs';

// These two run in the page.
function click(url) {
  const link = Object.assign(document.createElement('a'), { href: url });
  setTimeout(() => document.body.appendChild(link).click());
}
const settledAt = () => Number(document.documentElement.dataset.settled ?? 0);

const ACTIONS = {
  type: (tab, url) => tab.visit(url),
  link: (tab, url) => tab.call(click, url),
  reload: (tab) => tab.reload(false),
  'hard reload': (tab) => tab.reload(true),
  back: (tab) => tab.go(-1),
  forward: (tab) => tab.go(1),
};

// Until the page has settled after the time `began`, and what it left running has been asked for.
export async function untilSettled(tab, began) {
  const deadline = Date.now() + 30e3;
  // A call fails if the page is replaced meanwhile.
  while (!(await tab.call(settledAt).catch(() => 0) > began)) {
    if (Date.now() > deadline) throw new Error('no page has loaded');
    await sleep(30);
  }
  await sleep(100);
}

async function perform(tab, step) {
  step.time = Date.now();
  await ACTIONS[step.action](tab, step.url);
  await untilSettled(tab, step.time);
}

const startOf = (entry) => Date.parse(entry.startedDateTime);

// One log of all the sittings, with the entries that splaycache takes as requests, in its order.
function join(logs) {
  const rename = (id, sitting) => id && `${sitting}-${id}`;
  return {
    ...logs[0],
    pages: logs.flatMap(({ pages }, at) => pages.map((page) => ({ ...page, id: rename(page.id, at) }))),
    entries: logs
      .flatMap(({ entries }, at) => entries.map((entry) => ({ ...entry, pageref: rename(entry.pageref, at) })))
      .filter(({ request, response }) => /^https?:/.test(request.url) && response.status > 0)
      .sort((a, b) => startOf(a) - startOf(b)),
  };
}

// An entry reached the origin if the origin gave its answer during that step, and to no entry
// before it. Otherwise it repeats an old answer, and is a hit.
function outcomes(entries, log, steps) {
  const stepAt = (time) => steps.findLast((step) => step.time <= time + 20);
  const claimed = new Set();
  return entries.map((entry) => {
    const number = entry.response.headers.find(({ name }) => name.toLowerCase() === 'x-answer');
    const answer = log[number?.value];
    if (!answer || claimed.has(answer) || stepAt(answer.time) !== stepAt(startOf(entry))) return 'hit';
    claimed.add(answer);
    return answer.outcome;
  });
}

export async function recordPages(browser, protocol, random) {
  const site = randomSite(random, PROTOCOLS[protocol].scheme);
  const visits = [randomVisit(random, site, 12), randomVisit(random, site, 6)];
  const origin = await startSiteOrigin(site, protocol);
  const options = { record: true, keepsPages: random.chance(0.25) };
  const { product, logs } = await browse(browser, origin, options, visits.map((visit) => async (tab) => {
    for (const step of visit) await perform(tab, step);
    origin.deploys++;
  })).finally(origin.close);
  return Object.keys(logs[0]).map((recorder) => {
    const log = join(logs.map((sitting) => sitting[recorder]));
    const seen = outcomes(log.entries, origin.log, visits.flat());
    return { product, recorder, protocol, har: { log }, seen, steps: visits.flat(), answers: origin.log };
  });
}
