// What the browser keeps for the page: the colours, and where each lesson and sheet was left.
// Where storage is refused or full, the page only forgets.

const PREFIX = "splaycache 1 ";

/** With `briefly` it is this tab's, and goes when the tab is closed. */
export function recall(key: string, briefly = false): string | undefined {
  try {
    return (briefly ? sessionStorage : localStorage).getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string, briefly = false): void {
  try {
    const storage = briefly ? sessionStorage : localStorage;
    storage.removeItem(PREFIX + key);
    storage.setItem(PREFIX + key, value);
  } catch {}
}
