// The keys. Lessons name the terminal's keys, so those do the same here.

import type { App } from "./app";
import type { Controls } from "./controls";
import { byId, notify } from "./dom";
import { predict, turnTo } from "./lesson";
import { unpick } from "./pick";
import { showFrame } from "./verdict";

/** Undoes one thing at a time, the latest first. */
function unwind(app: App): void {
  const { lesson, pick } = app.view;

  if (document.activeElement === byId("address")) byId("address").blur();
  else if (!byId("notice").hidden) notify("");
  else if (pick) unpick(app);
  else if (app.link.get("frame")) app.go(app.link.without("frame"), { history: "replace" });
  else if (lesson && app.link.hasActions()) turnTo(app, lesson.place);
}

/** What a key does now, if anything. */
function actionOf(app: App, controls: Controls, key: string): (() => void) | undefined {
  const { lesson, play, verdict } = app.view;
  const choice = key.length === 1 ? (lesson?.question?.keys.indexOf(key) ?? -1) : -1;
  const frame = verdict?.frame ?? 0;

  if (!lesson && !play) return undefined;
  if (lesson && choice >= 0) return () => predict(app, lesson, choice);
  switch (key) {
    case "ArrowLeft":
      return () => (lesson ? turnTo(app, lesson.before) : controls.step(-1));
    case "ArrowRight":
      return () => (lesson ? turnTo(app, lesson.after) : controls.step(1));
    case " ":
      return () => (lesson ? turnTo(app, lesson.after) : controls.toggle());
    case "u":
      return () => byId("address").focus();
    case "r":
      return () => showFrame(app, frame === verdict?.frames ? 0 : frame + 1);
    default:
      return undefined;
  }
}

export function watchKeys(app: App, controls: Controls): void {
  addEventListener("keydown", (event) => {
    const within = (selector: string) =>
      event.target instanceof Element && event.target.closest(selector) !== null;

    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") unwind(app);
    if (within("input, select, pre") || (event.key === " " && within("button, summary"))) return;

    const action = actionOf(app, controls, event.key);
    if (action === undefined) return;
    event.preventDefault();
    action();
  });
}
