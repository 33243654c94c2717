// Headless Firefox, driven by Marionette, its own remote control. Its DevTools export the HAR.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

// Whatever host and port the browser asks for, it reaches only the origin's loopback port.
const preferences = (port, keepsPages) => ({
  'marionette.port': 0,
  'network.dns.forceResolve': '127.0.0.1',
  'network.socket.forcePort': `80=${port};443=${port};8080=${port}`,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'network.http.http3.enable': false,
  'network.lna.enabled': false,
  'network.manage-offline-status': false,
  'dom.security.https_first': false,
  'browser.sessionhistory.max_total_viewers': keepsPages ? -1 : 0,
  'devtools.netmonitor.persistlog': true,
  'devtools.netmonitor.har.multiple-pages': true,
  'devtools.netmonitor.har.includeResponseBodies': false,
});

// Returns a function that sends a command. A message is its length, a colon, and JSON.
function converse(socket) {
  const waiting = new Map();
  let pending = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    for (let colon; (colon = pending.indexOf(':')) > 0;) {
      const end = colon + 1 + Number(pending.subarray(0, colon));
      if (pending.length < end) return;
      const message = JSON.parse(pending.subarray(colon + 1, end));
      pending = pending.subarray(end);
      waiting.get(message[1])?.(message);
    }
  });
  socket.on('error', () => {});
  socket.on('close', () => waiting.forEach((settle) => settle([1, 0, { message: 'Firefox has ended' }])));
  return async (command, parameters = {}) => {
    const id = waiting.size;
    const text = JSON.stringify([0, id, command, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = await new Promise((resolve) => waiting.set(id, resolve));
    if (error) throw new Error(`${command}: ${error.message}`);
    return result;
  };
}

async function readPort(file, child) {
  while (child.exitCode === null) {
    await sleep(100);
    try {
      const port = Number(readFileSync(file, 'utf8'));
      if (port > 0) return port;
    } catch {
      // Not written yet.
    }
  }
  throw new Error('cannot start firefox-esr');
}

// These run in the browser's own window.
async function openDevTools() {
  const { require } = ChromeUtils.importESModule('resource://devtools/shared/loader/Loader.sys.mjs');
  const { gDevTools } = require('devtools/client/framework/devtools');
  window.tools = await gDevTools.showToolboxForTab(gBrowser.selectedTab, { toolId: 'netmonitor' });
  await window.tools.selectTool('options'); // drawing the list of requests is slow
}
const exportLog = async () => JSON.stringify(await window.tools.getHARFromNetMonitor());
// At exit Firefox abandons the entries that it has yet to write.
const flushCache = () => new Promise((resolve) =>
  Services.cache2.QueryInterface(Ci.nsICacheTesting).flush({ observe: () => resolve() }));
const reload = (hard) => (hard ? BrowserCommands.reloadSkipCache() : BrowserCommands.reload());
const go = (distance) => void (distance < 0 ? gBrowser.goBack(false) : gBrowser.goForward(false));

export async function startFirefox(profile, origin, { record, keepsPages, env }) {
  const portFile = join(profile, 'MarionetteActivePort');
  rmSync(portFile, { force: true });
  writeFileSync(join(profile, 'user.js'), Object.entries(preferences(origin.port, keepsPages))
    .map((pair) => `user_pref(${pair.map((part) => JSON.stringify(part))});\n`).join(''));
  const child = spawn('firefox-esr',
    ['--headless', '--marionette', '--remote-allow-system-access', '--no-remote', '--profile', profile],
    { stdio: 'ignore', env: { ...process.env, ...env, HOME: profile } });
  const kill = () => child.kill('SIGKILL');
  process.on('exit', kill);
  const ended = once(child, 'exit').finally(() => process.off('exit', kill));

  const send = converse(connect(await Promise.race([readPort(portFile, child), ended]), '127.0.0.1'));
  const run = async (context, action, argument) => {
    await send('Marionette:SetContext', { value: context });
    const script = `return (${action})(${JSON.stringify(argument)})`;
    return (await send('WebDriver:ExecuteScript', { script, args: [] })).value;
  };
  const { capabilities } = await send('WebDriver:NewSession',
    { acceptInsecureCerts: true, timeouts: { script: 120e3 } });
  if (record) await run('chrome', openDevTools);
  return {
    product: `Firefox/${capabilities.browserVersion}`,
    async visit(url) {
      await send('Marionette:SetContext', { value: 'content' });
      await send('WebDriver:Navigate', { url });
    },
    reload: (hard) => run('chrome', reload, hard),
    go: (distance) => run('chrome', go, distance),
    call: (action, argument) => run('content', action, argument),
    async close() {
      try {
        await run('chrome', flushCache);
        return record && { devtools: JSON.parse(await run('chrome', exportLog)) };
      } finally {
        send('Marionette:Quit').catch(() => {});
        const timer = setTimeout(kill, 20e3);
        await ended;
        clearTimeout(timer);
      }
    },
  };
}
