// The panes that are tables and lists.

import { button, type Child, counted, formatCount, html, svg } from "./dom";
import type { Picker } from "./drawing";
import type { Bodies, Lane, Named, Row, SharedCell, Tone } from "./view";

export function badge(word: string, tone: Tone): HTMLElement {
  return html("span", { class: `badge ${tone}` }, word);
}

/** `place` tells apart the buttons for one URL, so that each keeps the focus when redrawn. */
function urlButton(named: Named, place: string, pick: Picker): HTMLElement {
  const attributes = { class: "url", title: named.url, "data-key": `${place} ${named.id}` };
  return button(attributes, () => pick("node", named.id), named.label);
}

function table(classes: string, headings: string[], rows: Child[][]): HTMLElement {
  const cells = (row: Child[]) => row.map((cell) => html("td", {}, cell));
  const heads = headings.map((text) =>
    text === "" ? html("td") : html("th", { scope: "col" }, text),
  );
  return html(
    "table",
    { class: classes },
    html("thead", {}, html("tr", {}, ...heads)),
    html("tbody", {}, ...rows.map((row) => html("tr", {}, ...cells(row)))),
  );
}

export function empty(text: string): HTMLElement {
  return html("p", { class: "faint" }, text);
}

export function entriesTable({ count, entries }: Bodies["entries"], pick: Picker): Child[] {
  if (count === 0) return [empty("Empty.")];

  const sized = entries.some((entry) => entry.size !== "");
  const rows = entries.map((entry) => [
    html(
      "span",
      { class: entry.current ? "strong" : undefined },
      urlButton(entry, "entry", pick),
      entry.victim && html("span", { class: "out" }, "× next out"),
    ),
    ...(sized ? [entry.size] : []),
    formatCount(entry.visits),
  ]);
  return [
    table("figures", ["URL", ...(sized ? ["Size"] : []), "Visits"], rows),
    count > entries.length && empty(`and ${formatCount(count - entries.length)} more`),
  ];
}

function sparkline(ratios: number[]): Child {
  if (ratios.length < 2) return false;
  const bars = ratios.map((ratio, x) => `M${x} 20v${-20 * ratio}h0.8V20z`).join("");
  const box = { viewBox: `0 0 ${Math.max(ratios.length, 30)} 20`, preserveAspectRatio: "none" };
  return html(
    "figure",
    { class: "sparkline" },
    svg("svg", { ...box, "aria-hidden": "true" }, svg("path", { d: bars })),
    html("figcaption", {}, "hit ratio over time"),
  );
}

export function statsList({ figures, overTime }: Bodies["stats"]): Child[] {
  const rows = figures.map(([name, value]) =>
    html(
      "div",
      { class: name.startsWith(" ") && "detail" },
      html("dt", {}, name.trim()),
      html("dd", {}, value),
    ),
  );
  return [html("dl", { class: "stats" }, ...rows), sparkline(overTime)];
}

export function logTable({ turns }: Bodies["log"]): Child[] {
  if (turns.length === 0) return [empty("None yet.")];

  const rows = turns.map((turn) => [
    turn.number,
    html("span", { class: `word ${turn.tone}` }, turn.word),
    html("span", { class: "mono", title: turn.url }, turn.label),
    html(
      "span",
      { class: "faint" },
      turn.evicted !== "" && `evicted ${turn.evicted} `,
      turn.reason,
    ),
  ]);
  return [table("log", ["No.", "Outcome", "URL", "Notes"], rows)];
}

function laneRow(lane: Lane, index: number, show: (lane: number) => void): HTMLElement {
  const marks = lane.outcomes.map(({ outcome, differs }) => {
    const letter = outcome.charAt(0);
    const text = differs ? letter.toUpperCase() : outcome === "miss" ? "·" : letter;
    return html(
      "span",
      { class: `${outcome === "miss" ? "bad" : "good"}${differs ? " differs" : ""}` },
      text,
    );
  });
  const attributes = { "aria-pressed": String(lane.shown), "data-key": `lane ${index}` };
  return html(
    "div",
    { class: "lane" },
    button(attributes, () => show(index + 1), lane.policy),
    html("span", { class: "tally" }, html("b", {}, lane.ratio), ` ${counted(lane.hits, "hit")}`),
    html("span", { class: "outcomes", "aria-hidden": "true" }, html("span", {}, ...marks)),
    html(
      "span",
      { class: "unseen" },
      lane.outcomes
        .slice(-1)
        .map(({ outcome }) => `last: ${outcome}`)
        .join(),
    ),
  );
}

export function raceRows({ lanes }: Bodies["race"], show: (lane: number) => void): Child[] {
  return lanes.map((lane, index) => laneRow(lane, index, show));
}

function barredTable([headings, ...rows]: Row[]): HTMLElement {
  const most = Math.max(...rows.map((row) => row.amount ?? 0));
  const barred = most > 0 && rows.every((row) => row.amount !== null);
  const bar = (amount: number) =>
    html("span", { class: "bar", style: `width: ${Math.max((100 * amount) / most, 0)}%` });
  const body = rows.map(({ fields, tone, amount }) => [
    ...fields.map((text) =>
      tone === "plain" ? text : html("span", { class: `word ${tone}` }, text),
    ),
    ...(barred ? [bar(amount ?? 0)] : []),
  ]);
  return table(
    barred ? "barred" : "",
    [...(headings?.fields ?? []), ...(barred ? [""] : [])],
    body,
  );
}

export function tablesAndNotes({ tables, notes }: Bodies["table"]): Child[] {
  return [
    html("div", { class: "abreast" }, ...tables.map(barredTable)),
    ...notes.map((note) => html("p", { class: "strong" }, note)),
  ];
}

export function sharedCells(cells: SharedCell[], pick: Picker): Child[] {
  if (cells.length === 0) return [];

  const rows = cells.map(({ cell, value, count, owners }, i) => [
    button({ class: "url", "data-key": `cell ${i}` }, () => pick("cell", cell), String(cell)),
    String(value),
    html(
      "span",
      { class: "owners" },
      ...owners.map((owner) =>
        html("span", {}, urlButton(owner, `owner ${i}`, pick), owner.evicted && " (evicted)"),
      ),
      count > owners.length && `and ${formatCount(count - owners.length)} more`,
      count === 0 && "nobody",
    ),
  ]);
  return [table("shared", ["Cell", "Value", "Set by"], rows)];
}
