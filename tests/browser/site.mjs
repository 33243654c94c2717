// A seeded web site of several pages, and a visitor's way through it. The headers are ones that
// servers, frameworks and CDNs commonly send; mixes.mjs has the awkward ones.

const YEAR = { 'cache-control': 'public, max-age=31536000, immutable' };
const HOUR = { 'cache-control': 'max-age=3600' };
const POLICIES = [
  YEAR, YEAR, HOUR, HOUR, {}, {},
  { 'cache-control': 'no-cache' },
  { 'cache-control': 'no-cache' },
  { 'cache-control': 'public, max-age=0, must-revalidate' },
  { 'cache-control': 'private, max-age=0' },
  { 'cache-control': 'max-age=600', age: '700' },
  { 'cache-control': 'max-age=600', age: '30' },
  { 'cache-control': 'max-age=10' },
  { 'cache-control': 'max-age=0, stale-while-revalidate=600' },
  { 'cache-control': 'no-store' },
  { 'cache-control': 'no-cache, no-store, must-revalidate', pragma: 'no-cache', expires: '0' },
  { 'cache-control': 'private, max-age=3600', vary: 'Cookie' },
  { expires: 'Thu, 31 Dec 2037 23:55:55 GMT' },
  { expires: 'Thu, 01 Jan 1970 00:00:01 GMT' },
];
export const TYPES = {
  html: 'text/html', css: 'text/css', js: 'text/javascript', json: 'application/json',
  png: 'image/png', jpg: 'image/png', ico: 'image/png',
};
export const PIXEL = Buffer.from('iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9' +
  'awAAAABJRU5ErkJggg==', 'base64');

export function tag(url) {
  if (url.includes('.css')) return `<link rel=stylesheet href="${url}">`;
  if (url.includes('.js')) return `<script src="${url}"></script>`;
  return url.includes('.html') ? `<iframe src="${url}"></iframe>` : `<img src="${url}">`;
}

// One request while the page loads and one well after. `settled` then tells the driver to go on.
const script = (early, late) => `<script>
  const get = (url) => fetch(url).then((response) => response.text());
  const early = get('${early}');
  onpageshow = () => setTimeout(async () => {
    await Promise.all([early, get('${late}')]);
    document.documentElement.dataset.settled = Date.now();
  }, 300);
</script>`;

// Returns the resources by URL, the pages with their links, and the URL to start at.
export function randomSite(random, scheme) {
  const [www, assets, other, cdn, embed] =
    ['www.shop.test', 'static.shop.test', 'blog.test', 'cdn.test', 'embed.test']
      .map((host) => `${scheme}://${host}`);
  const resources = new Map();
  const some = (list, share) => list.filter(() => random.chance(share));
  const add = (url, body = '', traits = {}) => {
    const ending = /\.(\w+)$/.exec(new URL(url).pathname)?.[1] ?? 'html';
    const isImage = TYPES[ending] === 'image/png';
    resources.set(url, {
      status: 200,
      type: TYPES[ending],
      headers: random.pick(POLICIES),
      validators: random.pick([['etag'], ['last-modified'], ['etag', 'last-modified'],
        ['etag', 'last-modified'], []]),
      changes: random.pick(['never', 'never', 'never', 'never', 'on deploy', 'on deploy', 'always']),
      compressed: !isImage && random.chance(0.6),
      chunked: random.chance(0.3),
      body: Buffer.concat([Buffer.from(isImage ? PIXEL : body), Buffer.alloc(random.pick([0, 900, 9000]), ' ')]),
      ...traits,
    });
    return url;
  };
  const redirect = (url, location) => add(url, '', {
    status: random.pick([301, 302, 307, 308]),
    headers: { ...random.pick([{}, {}, HOUR]), location },
    validators: [],
  });
  const several = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const host = () => random.pick([www, www, assets]);

  const libraries = several(3, (index) => add(`${cdn}/lib${index}.js`));
  const parts = [
    ...libraries,
    ...several(3, (index) => add(`${host()}/style${index}.css`)),
    add(`${www}/theme.css?v=2`,
      `@import "${add(`${www}/base.css`)}"; body { background: url(${add(`${assets}/paper.png`)}) }`),
    ...several(5, (index) => add(`${host()}/code${index}.js`)),
    ...several(5, (index) => add(`${host()}/photo${index}.png`)),
    add(`${www}/lost.png`, '', { status: 404, validators: [], headers: random.pick([{}, HOUR]) }),
    redirect(`${www}/latest.js`, add(`${assets}/release.js`)),
  ];
  const frames = [embed, www].map((owner) => add(`${owner}/frame.html`,
    [...some(libraries, 0.7), add(`${owner}/widget.png`)].map(tag).join('')));
  const data = several(4, (index) => add(`${www}/data${index}.json`));
  // Any query is answered alike, which the response may or may not say.
  const search = add(`${www}/search.json`, '', {
    headers: { ...HOUR, 'no-vary-search': random.pick(['params=("from")', 'params', 'key-order']) },
  });
  [www, other].forEach((owner) => add(`${owner}/favicon.ico`));

  const urls = [`${www}/`, ...several(4, (index) => `${www}/page${index}`), `${other}/`, `${www}/logout`];
  const pages = new Map(urls.map((url, index) => {
    const isOwn = url.startsWith(www);
    const early = random.chance(0.5) ? `${search}?q=1&from=${index}` : random.pick(data.slice(0, 2));
    const uses = [...some(isOwn ? parts : libraries, 0.7), ...some(isOwn ? frames : [], 0.35)];
    add(url, `<!doctype html>${script(early, random.pick(data.slice(2)))}${uses.map(tag).join('')}`,
      { setsCookie: isOwn && random.chance(0.4) });
    return [url, urls.filter((link) => link !== url)];
  }));
  resources.get(`${www}/logout`).headers = { 'cache-control': 'no-store', 'clear-site-data': '"cache"' };
  const moved = redirect(`${www}/moved`, urls[1]);
  return { resources, pages, home: urls[0], moved: { from: moved, to: urls[1] } };
}

// What a visitor does in one sitting: {action, url}, where only "type" and "link" have a URL.
export function randomVisit(random, { pages, home, moved }, length) {
  const steps = [{ action: 'type', url: home }];
  let history = [home];
  let at = 0;
  while (steps.length < length) {
    const action = random.pick(['link', 'link', 'link', 'link', 'link', 'link', 'type', 'back', 'back',
      'back', 'forward', 'forward', 'reload', 'reload', 'hard reload']);
    if (action === 'link' || action === 'type') {
      const url = random.pick(pages.get(history[at]));
      history = [...history.slice(0, ++at), url];
      steps.push({ action, url: url === moved.to && random.chance(0.5) ? moved.from : url });
      continue;
    }
    const next = at + ({ back: -1, forward: 1 }[action] ?? 0);
    if (history[next] === undefined) continue;
    at = next;
    steps.push({ action });
  }
  return steps;
}
