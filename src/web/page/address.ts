// Keeps the browser's address in step with the page.

import { Link } from "./link";

/** Browsers refuse to change the address more than about 100 times in 30 seconds. */
const WINDOW_MS = 30_000;
const MOST_AT_ONCE = 60;
const DELAY_MS = 1000;

let written: number[] = [];
let waiting: { link: Link; push: boolean } | undefined;
let timer: number | undefined;

function flush(): void {
  clearTimeout(timer);
  timer = undefined;
  if (waiting === undefined) return;

  const { link, push } = waiting;
  waiting = undefined;
  if (link.text === readAddress().text) return;
  written.push(performance.now());
  try {
    if (push) history.pushState(null, "", `#${link.text}`);
    else history.replaceState(null, "", `#${link.text}`);
  } catch {
    writeAddress(link, push, true);
  }
}

export function readAddress(): Link {
  return new Link(location.hash.slice(1));
}

/** With `push`, Back returns to the link before. With `lazily`, more changes are on their way. */
export function writeAddress(link: Link, push: boolean, lazily: boolean): void {
  waiting = { link, push: push || (waiting?.push ?? false) };
  written = written.filter((time) => time > performance.now() - WINDOW_MS);
  if (!lazily && written.length < MOST_AT_ONCE) flush();
  else timer ??= setTimeout(flush, DELAY_MS);
}

/** Calls back when the user has changed the address: by Back, by a link or by typing. */
export function watchAddress(changed: () => void): void {
  addEventListener("hashchange", () => {
    waiting = undefined;
    changed();
  });
}
