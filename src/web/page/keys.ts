// The keys.

import type { App } from "./app";
import { byId, notify } from "./dom";
import { predict, turnTo } from "./lesson";
import type { Transport } from "./transport";

/** Undoes one thing at a time, the latest first. */
function unwind(app: App, transport: Transport): void {
  const { lesson } = app.view;

  if (!byId("notice").hidden) notify("");
  else if (app.link.get("node") ?? app.link.get("cell"))
    app.go(app.link.without("node", "cell"), { history: "replace" });
  else if (transport.isInSteps) transport.toggleSteps();
  else if (lesson && app.link.hasActions()) turnTo(app, lesson.place);
}

/** What a key does now, if anything. Lessons of format 1 name the terminal's u and r. */
function actionOf(app: App, transport: Transport, key: string): (() => void) | undefined {
  const { lesson, play } = app.view;
  const byRemote = lesson && { PageUp: -1, PageDown: 1 }[key]; // a presenter's remote sends these
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key] ?? byRemote;

  if (by && (play || (lesson && transport.isInSteps))) return () => transport.step(by);
  if (play && key === " ") return () => transport.toggle();
  if (!lesson) return undefined;

  const keys = lesson.place.reveal ? "" : (lesson.question?.keys ?? "");
  if (key.length === 1 && keys.includes(key)) return () => predict(app, lesson, keys.indexOf(key));
  if (by || (key === " " && keys === ""))
    return () => turnTo(app, by === -1 ? lesson.before : lesson.after);
  if (key === "u") return () => byId("address").focus();
  if (key === "r")
    return () =>
      transport.isInSteps && app.view.scene?.steps.after
        ? transport.step(1)
        : transport.toggleSteps();
  return undefined;
}

export function watchKeys(app: App, transport: Transport): void {
  const address = byId<HTMLInputElement>("address");

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const within = (selector: string) =>
      target instanceof Element && target.closest(selector) !== null;
    const inEmptyAddress =
      target === address && address.value === "" && app.view.play !== undefined;

    if (
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      within("dialog")
    )
      return;
    if (key === "Escape" && target === address && app.view.lesson) byId("lesson-heading").focus();
    else if (key === "Escape") unwind(app, transport);
    if (
      (within("input, select, pre") && !inEmptyAddress) ||
      (key === " " && within("button, summary"))
    )
      return;

    const action = actionOf(app, transport, key);
    if (action) {
      event.preventDefault();
      action();
    } else if (app.view.play && key.length === 1) {
      address.focus(); // and so the letter lands there
    }
  });
}
