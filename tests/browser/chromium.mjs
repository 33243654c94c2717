// A headless Chromium with a fresh profile, driven over its DevTools pipe.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const QUIET = [
  '--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--no-proxy-server',
  '--disable-background-networking', '--disable-component-update', '--disable-sync',
  '--disable-extensions', '--disable-component-extensions-with-background-pages',
  '--disable-site-isolation-trials', // a process for each site costs time, and changes no key
  '--disable-features=HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,BackForwardCache',
];

class Connection {
  #waiting = new Map();
  #nextId = 1;
  #child;

  constructor(child) {
    this.#child = child;
    let pending = '';
    child.stdio[4].setEncoding('utf8').on('data', (chunk) => {
      const messages = (pending + chunk).split('\0');
      pending = messages.pop();
      for (const message of messages.map((text) => JSON.parse(text))) {
        this.#waiting.get(message.id ?? message.method)?.(message);
        this.#waiting.delete(message.id ?? message.method);
      }
    });
    const abandon = (cause) => {
      for (const settle of this.#waiting.values()) settle({ error: { message: cause } });
    };
    child.on('error', (error) => abandon(`cannot start chromium: ${error.message}`));
    child.on('exit', () => abandon('chromium has ended'));
    child.stdio[3].on('error', () => {});
  }

  // The reply with this id, or the next event of this name.
  async next(key) {
    const message = await new Promise((resolve) => this.#waiting.set(key, resolve));
    if (message.error) throw new Error(message.error.message);
    return message.result;
  }

  send(method, params = {}, sessionId = undefined) {
    const id = this.#nextId++;
    this.#child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    return this.next(id);
  }
}

async function openTab(connection) {
  const { targetId } = await connection.send('Target.createTarget', { url: 'about:blank' });
  const { sessionId } = await connection.send('Target.attachToTarget', { targetId, flatten: true });
  const send = (method, params) => connection.send(method, params, sessionId);
  await send('Page.enable');
  return {
    async visit(url) {
      const loaded = connection.next('Page.loadEventFired');
      const [{ errorText }] = await Promise.all([send('Page.navigate', { url }), loaded]);
      if (errorText) throw new Error(`${url}: ${errorText}`);
    },
    // Runs a function in the page.
    async call(action, argument) {
      const { result, exceptionDetails } = await send('Runtime.evaluate', {
        expression: `(${action})(${JSON.stringify(argument)})`,
        awaitPromise: true,
        returnByValue: true,
      });
      if (exceptionDetails) throw new Error(result.description);
      return result.value;
    },
  };
}

// Calls use(tab). Whatever host and port the browser asks for, it reaches only this loopback port.
export async function withChromium(port, flags, use) {
  const profile = mkdtempSync(join(tmpdir(), 'splaycache-chromium-'));
  const child = spawn('chromium', [
    ...QUIET, ...flags, ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
    `--host-resolver-rules=MAP * 127.0.0.1:${port}`, `--user-data-dir=${profile}`,
    '--remote-debugging-pipe',
  ], { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
  const ended = once(child, 'exit').catch(() => {});
  const connection = new Connection(child);
  try {
    const { product } = await connection.send('Browser.getVersion');
    return { product, ...(await use(await openTab(connection))) };
  } finally {
    connection.send('Browser.close').catch(() => {});
    const timer = setTimeout(() => child.kill('SIGKILL'), 10000);
    await ended;
    clearTimeout(timer);
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
