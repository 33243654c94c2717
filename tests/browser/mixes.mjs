// Seeded random requests and responses. Every lifetime ends within two seconds or lasts for
// minutes more, so no outcome depends on how busy the machine is.

export function randomSource(seed) {
  let state = seed >>> 0;
  const next = () => {
    state = (state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
  return {
    next,
    chance: (share) => next() < share,
    pick: (choices) => choices[Math.floor(next() * choices.length)],
  };
}

const DAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const standard = (date) => date.toUTCString();
const words = (date) => standard(date).replace(',', '').split(' ');
const shifted = (date, hours) => standard(new Date(date.getTime() + hours * 3600e3));

const ODD_DATES = [
  (date, [, day, month, year, clock] = words(date)) =>
    `${DAYS[date.getUTCDay()]}, ${day}-${month}-${year.slice(2)} ${clock} GMT`,
  (date, [name, day, month, year, clock] = words(date)) =>
    `${name} ${month} ${day.replace(/^0/, ' ')} ${clock} ${year}`,
  (date, [name, day, month, year, clock] = words(date)) =>
    `${name}, ${day}-${month}-${year} ${clock} GMT`,
  (date) => standard(date).toLowerCase(),
  (date) => standard(date).toUpperCase(),
  (date) => standard(date).replace('GMT', 'UTC'),
  (date) => standard(date).replace(' GMT', ''),
  (date) => standard(date).replaceAll(' ', '  '),
  (date) => standard(date).slice(5),
  (date) => `"${standard(date)}"`,
  (date) => `${standard(date)}; length=1000`,
  (date) => `${standard(date)}, ${shifted(date, -48)}`,
  (date) => shifted(date, -5).replace('GMT', 'EST'),
  (date) => shifted(date, 2).replace('GMT', '+0200'),
  (date) => shifted(date, -3).replace('GMT', 'GMT-0300'),
  (date) => date.toISOString(),
  (date) => date.toISOString().replace('T', ' ').slice(0, 19),
  (date) => date.toLocaleString('en-US', { timeZone: 'UTC' }).replace(/\s/g, ' '),
  (date) => String(Math.floor(date / 1000)),
  ...['0', '-1', '00', '', 'never', 'now', '3600', 'Fri, 31 Dec 9999 23:59:59 GMT',
    'Thu, 01 Jan 1970 00:00:00 GMT', 'Mon, 32 Dec 2099 00:00:00 GMT', 'Mon, 30 Feb 2099 25:61:00 GMT',
    '1 January 2099', 'January 2099', 'Mon, 01 Foo 2099 00:00:00 GMT'].map((text) => () => text),
];

const DIRECTIVES = [
  'public', 'private', 'no-cache', 'no-store', 'must-revalidate', 'proxy-revalidate', 'immutable',
  'no-transform', 'must-understand', 's-maxage=0', 's-maxage=3600', 'stale-if-error=3600',
  'stale-while-revalidate=1000', 'stale-while-revalidate=86400', 'stale-while-revalidate=86400',
  'stale-while-revalidate="86400"', 'stale-while-revalidate', 'no-cache="Set-Cookie"',
  'private="X-User"', 'no-store="x"', 'no-cache=', 'ext="a, no-store, b"', 'ext="a\\", no-cache"',
  'ext="open', "ext='a, no-cache, b'", 'no-cache; no-store', 'nocache', '',
  'no-cache="ETag"', 'no-cache="Expires, last-modified"', 'no-cache="Age,Date"', 'no-cache=ETag',
];
const MAX_AGES = ['0', '2', '600', '3600', '3600', '31536000'];
const ODD_MAX_AGES = [
  '=-1', '="3600"', '= 3600', '=\t3600', ' =3600', '=+3600', '=3600.5', '=3600s', '=003600', '=',
  '', '=1e4', '=0x10', '=99999999999999999999999', '=4294967296', '=3600; public', '=36 00', ':3600',
];
const AGES = ['0', '100', '3598', '7200', '7200', '-7200', '7200.0', '"7200"', '7200, 0', '0, 7200',
  'old', '', '+7200', '007200', '99999999999999999999'];
const VARIES = ['X-Theme', 'X-Theme', 'x-theme, X-Lang', 'X-Lang', '*', 'X-Lang, *', '',
  'Accept-Encoding', ' , X-THEME', '"X-Theme"', 'Authorization', 'User-Agent, Origin', 'Pragma'];
const STATUSES = [201, 202, 203, 204, 205, 206, 300, 301, 302, 303, 307, 308, 400, 401, 403, 404,
  405, 410, 412, 414, 416, 429, 451, 500, 501, 502, 503, 504];
const BYSTANDERS = [['Set-Cookie', 'a=b'], ['CDN-Cache-Control', 'no-store'], ['Retry-After', '600'],
  ['Surrogate-Control', 'max-age=3600'], ['Content-Location', '/other'], ['Warning', '110 - "x"']];
const REQUEST_CONTROLS = ['no-cache', 'max-age=0', 'max-age=0', 'no-store', 'max-age=1', 'max-age=00',
  'max-stale', 'min-fresh=99999', 'only-if-cached', 'no-store, max-age=0', 'max-age=0, no-cache'];
const RANGES = ['0-99', '0-99', '0-', '0-499', '50-149', '100-199', '500-', '-100', '900-1999',
  '2000-', '0-9,20-29', '99-0'];

const oddCase = (random, text) => (random.chance(0.1) ? text.toUpperCase() : text);
const dateSpelling = (random, share) => (random.chance(share) ? random.pick(ODD_DATES) : standard);

function cacheControl(random) {
  const members = [];
  const maxAge = () =>
    `max-age${random.chance(0.2) ? random.pick(ODD_MAX_AGES) : `=${random.pick(MAX_AGES)}`}`;
  if (random.chance(0.6)) members.push(maxAge());
  while (random.chance(0.45)) {
    const member = random.chance(0.15) ? maxAge() : random.pick(DIRECTIVES);
    members.splice(random.pick([0, members.length]), 0, member);
  }
  const spelt = members.map((member) => oddCase(random, member));
  if (spelt.length === 0 || random.chance(0.15)) return spelt;
  return [spelt.join(random.pick([', ', ', ', ',', ' ,  ', ',\t', ',,']))];
}

// A function from the time to the headers that say how long a response lasts.
function freshnessHeaders(random) {
  const fixed = cacheControl(random).map((value) => [oddCase(random, 'Cache-Control'), value]);
  const dated = [];
  const addDate = (name, offsets, oddShare) =>
    dated.push([name, random.pick(offsets), dateSpelling(random, oddShare)]);
  for (let share = 0.9; random.chance(share); share = 0.03)
    addDate('Date', [0, 0, 0, 0, 0, -100, -1200, -7200, 3600], 0.1);
  for (let share = 0.35; random.chance(share); share = 0.1)
    addDate('Expires', [-3600, 0, 2, 900, 900, 86400], 0.5);
  for (let share = 0.2; random.chance(share); share = 0.1) fixed.push(['Age', random.pick(AGES)]);
  for (let share = 0.2; random.chance(share); share = 0.1) fixed.push(['Vary', random.pick(VARIES)]);
  if (random.chance(0.06))
    fixed.push(['Pragma', random.pick(['no-cache', 'No-Cache', 'x, no-cache', 'cache'])]);
  if (random.chance(0.04)) fixed.push(['Accept-Ranges', random.pick(['bytes', 'none'])]);
  if (random.chance(0.1)) fixed.push(random.pick(BYSTANDERS));
  return (now) => [
    ...fixed,
    ...dated.map(([name, offset, spell]) => [name, spell(new Date(now + offset * 1000))]),
  ];
}

// A function from the version of a body to its validators.
function validatorHeaders(random, start) {
  const tag = random.pick(['"v#"', '"v#"', '"v#"', 'W/"v#"', 'v#', '"a,#"', null, null]);
  const modified = random.pick([-86400e3, -86400e3, -18000, 86400, null, null, null]);
  const spell = dateSpelling(random, 0.15);
  const repeated = random.chance(0.05)
    ? [random.pick([['ETag', '"second"'], ['ETag', ''], ['Last-Modified', standard(new Date(0))]])]
    : [];
  return (version) => [
    ...(tag ? [['ETag', tag.replace('#', version)]] : []),
    ...(modified ? [['Last-Modified', spell(new Date(start + (modified + version) * 1000))]] : []),
    ...repeated,
  ];
}

function requestHeaders(random, rangeShare, validators) {
  const headers = [];
  const add = (share, name, choices) =>
    random.chance(share) && headers.push([name, random.pick(choices)]);
  add(0.4, 'X-Theme', ['dark', 'dark', 'Dark', 'light', '']);
  add(0.1, 'X-Lang', ['en, fr', 'en,fr']);
  add(0.03, 'Authorization', ['Bearer x']);
  add(0.12, 'Cache-Control', REQUEST_CONTROLS.map((value) => oddCase(random, value)));
  add(0.03, 'Pragma', ['no-cache', 'x']);
  add(0.01, random.pick(['If-Match', 'If-Range']), ['"v0"']);
  add(0.005, 'If-Unmodified-Since', [standard(new Date(0))]);
  add(0.03, 'If-None-Match', ['"v0"', '"other"']);
  add(0.02, 'If-Modified-Since', [validators.find(([name]) => name !== 'ETag')?.[1] ?? 'never']);
  // The browser adds the second header to any request that has the first.
  if (add(rangeShare, 'Range', RANGES.map((range) => `bytes=${range}`)))
    headers.push(['Accept-Encoding', 'identity']);
  return headers;
}

// A function that makes the next step (see origin.mjs) on one URL, given its mark and the time.
export function randomSequence(random, url, start) {
  const wantsRanges = random.chance(0.2);
  const ranges = random.chance(0.9);
  const pickStatus = () => (random.chance(wantsRanges ? 0.05 : 0.3) ? random.pick(STATUSES) : 200);
  const protocol = random.chance(0.04) ? '1.0' : '1.1';
  const size = !wantsRanges && random.chance(0.05) ? 0 : 1000;
  const rangeShare = wantsRanges ? 0.75 : Math.min(size, 0.01); // an empty body has no ranges
  let validators = validatorHeaders(random, start);
  let freshness = freshnessHeaders(random);
  let status = pickStatus();
  let version = 0;
  return (mark, now) => {
    if (random.chance(0.25)) freshness = freshnessHeaders(random);
    if (random.chance(0.03)) validators = validatorHeaders(random, start);
    if (random.chance(0.1)) status = pickStatus();
    if (random.chance(0.15)) version++;
    const method = random.chance(0.85) ? 'GET'
      : random.pick(['HEAD', 'HEAD', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS', 'PURGE']);
    const headers = [['Content-Type', 'text/plain'], ...freshness(now), ...validators(version)];
    if (status > 300 && status < 400) headers.push(['Location', `/elsewhere?${mark}`]);
    const bodiless = status === 204 || status === 205;
    return {
      url, method, mark,
      headers: requestHeaders(random, rangeShare, validators(version)),
      resource: { status, headers, ranges, version: protocol, size: bodiless ? 0 : size },
    };
  };
}
