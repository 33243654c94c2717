// The built-in sites and portal.site as a real server has them. This shares no code with
// splaycache: it follows docs/browsing.md.
import { readFileSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import { PIXEL, TYPES, tag } from './site.mjs';

const FOLDER = new URL('../../data/sites/', import.meta.url);
export const PORTAL = fileURLToPath(new URL('portal.site', import.meta.url));
const START_OF_BROWSING = Date.UTC(2025, 0, 1);

// Returns {url, isPage, headers, uses, links} for each file.
export function readSites() {
  const files = [];
  const resolve = (reference) => decodeURI(new URL(reference, files.at(-1)?.url).href);
  const paths = [...readdirSync(FOLDER).map((name) => new URL(name, FOLDER)), PORTAL];
  for (const line of paths.flatMap((path) => readFileSync(path, 'utf8').split('\n'))) {
    const [word, ...rest] = line.trim().split(/\s+/);
    if (word === 'page' || word === 'file')
      files.push({ url: resolve(rest[0]), isPage: word === 'page', headers: {}, uses: [], links: [] });
    else if (word === 'uses') files.at(-1).uses.push(...rest.map(resolve));
    else if (word === 'link') files.at(-1).links.push(resolve(rest[0]));
    else if (word.endsWith(':')) files.at(-1).headers[word.slice(0, -1).toLowerCase()] = rest.join(' ');
  }
  return files;
}

// A link to a file loads it into the page. `settled` tells the driver to go on.
const SCRIPT = `<script>
  const settle = () => (document.documentElement.dataset.settled = Date.now());
  const load = (src) =>
    document.head.append(Object.assign(document.createElement('script'), { src, onload: settle, onerror: settle }));
  onpageshow = () => setTimeout(settle);
</script>`;

export function hostSites(clock) {
  const files = new Map(readSites().map((file) => [file.url, { ...file, release: 0 }]));
  const nameOf = (url) => url.replace('{hash}', `000${files.get(url).release}`.slice(-4));
  const matching = (pattern) => {
    const glob = new RegExp(`(^|/)${pattern.replaceAll('.', '\\.').replaceAll('*', '.*')}(/.*)?$`);
    return [...files.values()].filter(({ url }) => glob.test(url));
  };
  const link = (url) => files.get(url).isPage
    ? `<a href="${nameOf(url)}">page</a>`
    : `<a href="${nameOf(url)}" onclick="load(href); return false">file</a>`;
  const page = ({ uses, links }) => '<!doctype html><meta charset=utf-8><link rel=icon href="data:,">' +
    [...uses.map(nameOf).map(tag), ...links.map(link), SCRIPT].join('');

  // The dates that the files give are moved from their calendar to the browser's.
  const moved = (date) => new Date(Date.parse(date) - START_OF_BROWSING + clock.start).toUTCString();
  function headersOf({ headers, release, deployedAt }) {
    const sent = { ...headers };
    if (sent.etag) sent.etag = sent.etag.replace(/"$/, `-${release}"`);
    if (sent.expires) sent.expires = moved(sent.expires);
    if (sent['last-modified'])
      sent['last-modified'] = release > 0 ? new Date(deployedAt).toUTCString() : moved(sent['last-modified']);
    return sent;
  }

  return {
    respond(url) {
      const file = [...files.values()].find((candidate) => nameOf(candidate.url) === url);
      const date = new Date(clock.now()).toUTCString();
      if (!file) return { status: 404, headers: { date }, body: 'no' };
      const type = TYPES[file.isPage ? 'html' : url.split('.').at(-1)];
      const body = { 'text/html': page(file), 'image/png': PIXEL }[type] ??
        file.uses.map((used) => `@import "${nameOf(used)}";`).join('') + `/* ${file.release} */`;
      return { status: 200, headers: { date, 'content-type': type, ...headersOf(file) }, body };
    },
    deploy(pattern) {
      const changed = new Set(matching(pattern));
      for (const file of changed) {
        for (const other of file.url.includes('{hash}') ? files.values() : [])
          if ([...other.uses, ...other.links].includes(file.url)) changed.add(other);
        file.release++;
        file.deployedAt = Math.max(clock.now(), (file.deployedAt ?? 0) + 1000);
      }
    },
    header(pattern, name, ...value) {
      for (const { headers } of matching(pattern)) {
        headers[name.slice(0, -1).toLowerCase()] = value.join(' ');
        if (value.length === 0) delete headers[name.slice(0, -1).toLowerCase()];
      }
    },
  };
}
