// What became of the last request, and its steps one by one.

import type { App } from "./app";
import { button, byId, fill, html } from "./dom";
import { badge } from "./tables";
import type { Play, Verdict } from "./view";

/** The position makes two equal verdicts differ, so that each is read out. */
export function spokenVerdict({ word, url, sentences }: Verdict, play: Play | undefined): string {
  return `${word}: ${url}. ${sentences.join(" ")}${play ? ` At ${play.at} of ${play.length}.` : ""}`;
}

/** Shows that step of the last request, from 1; 0 is its result. */
export function showFrame(app: App, frame: number): void {
  app.go(app.link.with({ frame }), { history: "replace" });
}

function stepButtons(app: App, { frame, frames }: Verdict): HTMLElement[] {
  const to = (next: number) => () => showFrame(app, next);
  const onward = (text: string, next: number) => button({ "data-key": "onward" }, to(next), text);

  if (frame === 0) return frames > 0 ? [onward("Step by step", 1)] : [];
  return [
    button({ "data-key": "earlier" }, to(frame - 1), "‹ Earlier"),
    frame < frames ? onward("Later ›", frame + 1) : onward("Result ›", 0),
  ];
}

export function paintVerdict(app: App, verdict: Verdict | undefined): void {
  const card = byId("verdict");

  card.hidden = verdict === undefined;
  if (verdict === undefined) return;
  card.className = `card ${verdict.tone}`;
  fill(
    card,
    html(
      "div",
      { class: "headline" },
      badge(verdict.word, verdict.tone),
      html("span", { class: "mono strong" }, verdict.url),
      html("span", { class: "faint" }, verdict.note),
    ),
    html("div", { class: "steps" }, ...stepButtons(app, verdict)),
    html("p", {}, verdict.sentences.join(" ")),
  );
}
