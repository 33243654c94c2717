// Headless Chromium, driven by Playwright. Both recorders watch the same tab: Playwright writes
// its own HAR, and the DevTools front end, open in a second tab, exports the other.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

// Unlike import, require() looks in NODE_PATH, which `make check-browser` sets.
const { chromium } = createRequire(import.meta.url)('playwright-core');

// Runs in the DevTools front end.
async function preserveLog() {
  const { Settings } = await import('./core/common/common.js');
  const { NetworkLog } = await import('./models/logs/logs.js');
  const { ResourceTreeModel, TargetManager } = await import('./core/sdk/sdk.js');
  const isConnected = () => {
    try {
      const tab = TargetManager.TargetManager.instance().primaryPageTarget();
      return tab.model(ResourceTreeModel.ResourceTreeModel).cachedResourcesLoaded();
    } catch {
      return false;
    }
  };
  while (!globalThis.document.querySelector('.root-view') || !isConnected())
    await new Promise((resolve) => setTimeout(resolve, 100));
  Settings.Settings.instance().moduleSetting('network-log.preserve-log').set(true);
  NetworkLog.NetworkLog.instance();
  await TargetManager.TargetManager.instance().primaryPageTarget().networkAgent().invoke_getCookies({});
}

// Runs in the DevTools front end.
async function exportLog() {
  const { Log } = await import('./models/har/har.js');
  const { NetworkLog } = await import('./models/logs/logs.js');
  const requests = NetworkLog.NetworkLog.instance().requests();
  return JSON.stringify(await Log.Log.build(requests, { sanitize: false }));
}

async function openDevTools(context, session, profile) {
  const [port] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n');
  const { targetInfo } = await session.send('Target.getTargetInfo');
  const tools = await context.newPage();
  await tools.goto('devtools://devtools/bundled/devtools_app.html?panel=console' +
    `&ws=127.0.0.1:${port}/devtools/page/${targetInfo.targetId}`);
  await tools.evaluate(preserveLog);
  return tools;
}

// Whatever host and port the browser asks for, it reaches only the origin's loopback port.
export async function startChromium(profile, origin, { record, keepsPages, cacheBytes, env }) {
  const harPath = join(profile, 'playwright.har');
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    env: { ...process.env, ...env },
    ignoreDefaultArgs: keepsPages ? ['--disable-back-forward-cache'] : [],
    args: [
      '--disable-gpu', '--disable-quic', '--no-proxy-server',
      `--host-resolver-rules=MAP * 127.0.0.1:${origin.port}, EXCLUDE 127.0.0.1`,
      // Chromium caches nothing from a certificate whose errors are merely ignored.
      ...(origin.keyHash ? [`--ignore-certificate-errors-spki-list=${origin.keyHash}`] : []),
      ...(cacheBytes ? [`--disk-cache-size=${cacheBytes}`] : []),
      ...(record ? ['--remote-debugging-port=0', '--remote-allow-origins=devtools://devtools'] : []),
    ],
    recordHar: record ? { path: harPath, content: 'omit' } : undefined,
  });
  try {
    const [page] = context.pages();
    const session = await context.newCDPSession(page);
    const tools = record && await openDevTools(context, session, profile);
    await page.bringToFront();
    return {
      product: (await session.send('Browser.getVersion')).product,
      visit: (url) => page.goto(url),
      reload: (hard) => session.send('Page.reload', { ignoreCache: hard }),
      async go(distance) {
        const { currentIndex, entries } = await session.send('Page.getNavigationHistory');
        await session.send('Page.navigateToHistoryEntry', { entryId: entries[currentIndex + distance].id });
      },
      // Runs a function in the page.
      async call(action, argument) {
        const { result, exceptionDetails } = await session.send('Runtime.evaluate', {
          expression: `(${action})(${JSON.stringify(argument)})`,
          awaitPromise: true, returnByValue: true, userGesture: true,
        });
        if (exceptionDetails) throw new Error(result.description);
        return result.value;
      },
      // Returns the log of each recorder.
      async close() {
        const devtools = record && await tools.evaluate(exportLog).finally(() => context.close());
        await context.close();
        return record && {
          devtools: JSON.parse(devtools),
          playwright: JSON.parse(readFileSync(harPath, 'utf8')).log,
        };
      },
    };
  } catch (error) {
    await context.close();
    throw error;
  }
}
