// The settings in words. The engine knows them by their names on the command line.

import { capitalized } from "./dom";

const TITLES: Record<string, string> = {
  capacity: "Capacity",
  policy: "Who is evicted",
  filter: "Kind of filter",
  browser: "Browser's rules",
  network: "Speed of the network",
  "per-client": "A cache for each client",
  "fp-rate": "False positives to allow",
  "filter-cells": "Cells",
  hashes: "Hashes",
  hash: "Hash function",
  index: "How entries are found",
  sort: "Order of keys",
  admit: "Which misses are stored",
  "no-partition": "Sites share entries",
  seed: "Seed for chance",
  ttl: "Lifetime of an entry",
  inactive: "Drop an entry unused for",
  "warm-up": "Leave out of the figures the first",
  format: "Kind of file",
  "log-format": "The log's format string",
  order: "Order of requests",
  strict: "Stop at a bad line",
  "raw-urls": "Take URLs as written",
  "cache-status": "Statuses that are stored",
  "ignore-query": "Query parameters to ignore",
  "url-column": "Column of URLs",
  "host-column": "Column of hosts",
  "query-column": "Column of queries",
  "size-column": "Column of sizes",
  "time-column": "Column of times",
  "method-column": "Column of methods",
  "status-column": "Column of statuses",
  "client-column": "Column of clients",
  "ttl-column": "Column of lifetimes",
  "id-column": "Column of IDs",
  column: "Column for the marks",
  score: "Your own score",
  "date-order": "Order of day and month",
};

export function titleOf(setting: string): string {
  if (setting === "then") return "A further cache behind"; // as a key it would make a promise
  return TITLES[setting] ?? capitalized(setting.replace(/-/g, " "));
}

/** The engine's message, with the page's controls in place of options. Commands stay as they are. */
export function inWords(message: string): string {
  const named = message
    .replace(/^splaycache: /gm, "")
    .replace(/`[^`]*`|(?<![\w"-])--([a-z-]+)/g, (all, name?: string) =>
      name ? `“${titleOf(name)}”` : all,
    );
  return /^[a-z]+ /.test(named) ? capitalized(named) : named;
}

export function messageOf(error: unknown): string {
  return inWords(error instanceof Error ? error.message : String(error));
}
