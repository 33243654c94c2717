// Serves sites on loopback, as an ordinary server would, and logs each answer.
import { execFileSync } from 'node:child_process';
import { X509Certificate, createHash } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import http2 from 'node:http2';
import https from 'node:https';
import { gzipSync } from 'node:zlib';

function makeCertificate() {
  const pem = execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '2',
    '-subj', '/CN=test', '-keyout', '-', '-out', '-'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const key = new X509Certificate(pem).publicKey.export({ type: 'spki', format: 'der' });
  return { key: pem, cert: pem, keyHash: createHash('sha256').update(key).digest('base64') };
}

export const PROTOCOLS = {
  'http1-plain': { scheme: 'http', createServer: (_, answer) => http.createServer(answer) },
  http1: { scheme: 'https', createServer: https.createServer },
  http2: { scheme: 'https', createServer: http2.createSecureServer },
};

const NOT_FOUND = { status: 404, type: 'text/plain', headers: {}, validators: [], body: Buffer.from('no') };
const MONTH_AGO = Math.floor(Date.now() / 1000) * 1000 - 30 * 86400e3;

// The response to a request with no conditions.
function fullResponse(resource, cookie, version) {
  const personal = resource.headers.vary === 'Cookie' && cookie;
  const validators = {
    etag: `"${version}${personal ? '-known' : ''}"`,
    'last-modified': new Date(MONTH_AGO + version * 1000).toUTCString(),
  };
  const headers = {
    date: new Date().toUTCString(),
    'content-type': resource.type,
    'access-control-allow-origin': '*',
    ...resource.headers,
    ...Object.fromEntries(resource.validators.map((name) => [name, validators[name]])),
  };
  if (resource.setsCookie && !cookie) headers['set-cookie'] = 'visitor=1; Max-Age=86400; Path=/';
  if (resource.compressed) {
    headers['content-encoding'] = 'gzip';
    headers.vary = [headers.vary ?? [], 'Accept-Encoding'].flat().join(', ');
  }
  const body = resource.compressed ? gzipSync(resource.body) : resource.body;
  if (!resource.chunked) headers['content-length'] = String(body.length);
  return { status: resource.status, headers, body };
}

function isUnchanged({ 'if-none-match': tag, 'if-modified-since': since }, { status, headers }) {
  return status === 200 && (tag ? tag === headers.etag : since && since === headers['last-modified']);
}

// respond(url, request's headers) gives the response to a request with no conditions.
export async function startServer(protocol, respond) {
  const { scheme, createServer } = PROTOCOLS[protocol];
  const certificate = scheme === 'https' ? makeCertificate() : {};
  const sockets = new Set();
  const origin = { keyHash: certificate.keyHash, log: [] };
  const server = createServer(certificate, (request, response) => {
    const url = `${scheme}://${request.headers.host ?? request.authority}${request.url}`;
    const full = respond(url, request.headers);
    const unchanged = isUnchanged(request.headers, full);
    // The number lets a recorded response be traced to its line of the log.
    const headers = { ...full.headers, 'x-answer': origin.log.length };
    origin.log.push({ url, time: Date.now(), outcome: unchanged ? 'revalidated' : 'miss' });
    if (unchanged)
      for (const name of ['content-type', 'content-length', 'content-encoding']) delete headers[name];
    response.writeHead(unchanged ? 304 : full.status, headers).end(unchanged ? undefined : full.body);
  });
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(origin, {
    port: server.address().port,
    close() {
      server.close();
      sockets.forEach((socket) => socket.destroy());
    },
  });
}

// For a site of site.mjs.
export async function startSiteOrigin(site, protocol) {
  const origin = await startServer(protocol, (url, { cookie }) => {
    const resource = site.resources.get(url) ?? site.resources.get(url.split('?')[0]) ?? NOT_FOUND;
    const version = { 'on deploy': origin.deploys, always: origin.log.length }[resource.changes] ?? 0;
    return fullResponse(resource, cookie, version);
  });
  return Object.assign(origin, { deploys: 0 });
}
