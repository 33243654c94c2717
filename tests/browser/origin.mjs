// An origin server on loopback that sends headers byte for byte as given, and logs its answers.
// A step is {url, method, headers, mark, resource: {status, headers, size, ranges}}, where
// headers are lists of [name, value] and mark is a letter that stamps the step's responses.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

export const header = (headers, name) =>
  headers.find(([key]) => key.toLowerCase() === name)?.[1].trim();

function partOf(range, size) {
  const [, from, to] = /^bytes\s*=\s*(\d*)\s*-\s*(\d*)$/i.exec(range ?? '') ?? [];
  if (!from && !to) return null;
  if (!from) return [Math.max(size - Number(to), 0), size - 1];
  if (to && Number(to) < Number(from)) return null;
  return [Number(from), Math.min(to ? Number(to) : size, size - 1)];
}

// The response to a request with no conditions.
export function fullResponse({ resource }, range) {
  const part = resource.status === 200 && resource.ranges ? partOf(range, resource.size) : null;
  if (!part) return resource;
  const [first, last] = part;
  const fits = first <= last;
  const bounds = fits ? `${first}-${last}` : '*';
  return {
    ...resource,
    status: fits ? 206 : 416,
    headers: [...resource.headers, ['Content-Range', `bytes ${bounds}/${resource.size}`]],
    size: fits ? last - first + 1 : 0,
  };
}

function respond(step, request) {
  const { 'if-none-match': tag, 'if-modified-since': since, 'if-range': part } = request.headers;
  const etag = header(step.resource.headers, 'etag');
  const modified = header(step.resource.headers, 'last-modified');
  const opaque = (text) => text?.replace(/^W\//, '');
  const unchanged = tag ? opaque(tag) === opaque(etag) : since && since === modified;
  if (unchanged && ['GET', 'HEAD'].includes(request.method))
    return { ...step.resource, status: 304, size: 0 };
  const rangeHolds = !part || opaque(part) === opaque(etag) || part === modified;
  return fullResponse(step, rangeHolds ? request.headers.range : undefined);
}

const BLANK_PAGE = {
  status: 200,
  headers: [['Content-Type', 'text/html'], ['Cache-Control', 'no-store']],
  size: 0,
};

export async function startOrigin() {
  const steps = new Map();
  let lastAsked = 0;
  const server = createServer((request) => {
    const step = steps.get(`http://${request.headers.host}${request.url}`);
    const { status, headers, size, version = '1.1' } = step ? respond(step, request) : BLANK_PAGE;
    step?.answers.push(status);
    if (step) lastAsked = Date.now();
    const lines = [
      `HTTP/${version} ${status} Status`, ...headers.map(([name, value]) => `${name}: ${value}`),
      `Content-Length: ${size}`, `X-Mark: ${step?.mark}`, 'Connection: close', '', '',
    ];
    const body = step && request.method !== 'HEAD' ? step.mark.repeat(size) : '';
    request.resume().on('end', () => request.socket.end(lines.join('\r\n') + body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: server.address().port,
    // From now on the step's URL is answered by it, and step.answers lists the statuses sent.
    serve(step) {
      step.answers = [];
      steps.set(step.url, step);
    },
    // Until no step's URL has been asked for in this many milliseconds.
    async quiet(span) {
      for (lastAsked = Date.now(); Date.now() < lastAsked + span;) await sleep(100);
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
