// The real browsers, under the names that --browser gives them.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { startChromium } from './chromium.mjs';
import { startFirefox } from './firefox.mjs';

const BROWSERS = { chromium: startChromium, firefox: startFirefox };

// Calls each of `sittings` with a tab, restarting the browser between them on one new profile.
// Returns the browser's name and version and, with options.record, the logs of each sitting.
export async function browse(browser, origin, options, sittings) {
  const profile = mkdtempSync(join(tmpdir(), 'splaycache-profile-'));
  const result = { logs: [] };
  try {
    for (const sitting of sittings) {
      const tab = await BROWSERS[browser](profile, origin, options);
      result.product = tab.product;
      await sitting(tab).finally(async () => result.logs.push(await tab.close()));
    }
    return result;
  } finally {
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
