// A lesson's words: its text, its question, and the way on.

import type { App } from "./app";
import { button, byId, type Child, fill, html } from "./dom";
import type { Link } from "./link";
import { badge } from "./tables";
import { showFrame } from "./verdict";
import type { Lesson, Place } from "./view";

export function turnTo(app: App, place: Place | undefined, link: Link = app.link): void {
  if (place === undefined) return;
  scrollTo(0, 0);
  app.go(
    link
      .atStart()
      .with({ step: place.step, reveal: place.reveal ? 1 : undefined, lane: undefined }),
  );
}

/** Makes a prediction, if the page asks for one, and goes on to the answer. */
export function predict(app: App, { question, place, after }: Lesson, choice: number): void {
  if (question === undefined || place.reveal || question.choices[choice] === undefined) return;
  turnTo(app, after, app.link.withAnswer(place.step, question.keys.charAt(choice)));
}

function choices(app: App, lesson: Lesson): Child {
  if (lesson.question === undefined || lesson.place.reveal) return false;

  const { chosen, keys } = lesson.question;
  const buttons = lesson.question.choices.map((text, i) =>
    button(
      { class: "choice", "aria-pressed": String(i === chosen) },
      () => predict(app, lesson, i),
      html("kbd", {}, keys.charAt(i)),
      html("span", {}, text),
    ),
  );
  return html(
    "div",
    { class: "choices", role: "group", "aria-label": "Your prediction" },
    ...buttons,
  );
}

function reveal({ question }: Lesson): Child {
  if (question?.right === undefined) return false;

  const { choices, chosen, right } = question;
  const wrong = chosen >= 0 && chosen !== right;
  const mark = wrong
    ? badge("NOT QUITE", "bad")
    : chosen < 0
      ? badge("ANSWER", "current")
      : badge("RIGHT", "good");
  return html(
    "p",
    { class: "reveal" },
    mark,
    wrong ? ` You chose “${choices[chosen]}”. The answer: ` : " ",
    html("b", {}, choices[right]),
  );
}

function closing(app: App, { asked, right }: NonNullable<Lesson["score"]>): Child[] {
  const { lessons } = app.menu;
  const at = lessons.findIndex(({ name }) => name === app.link.get("lesson"));
  const next = at < 0 ? undefined : lessons[at + 1];
  const anchor = (name: string, text: string, classes: string) =>
    html("a", { class: classes, href: `#${app.linkTo({ lesson: name }).text}` }, text);

  return [
    asked > 0 && html("p", {}, `Your predictions: ${right} of ${asked} right.`),
    html(
      "p",
      { class: "row" },
      next && anchor(next.name, `Next: ${next.title}`, "button primary"),
      anchor("", "All lessons", "button"),
    ),
  ];
}

export function paintLesson(app: App, lesson: Lesson): void {
  const { place, steps } = lesson;
  const asking = lesson.question !== undefined && !place.reveal;
  const hadFocus = byId("words").contains(document.activeElement);
  const heading = html("h2", { tabindex: -1 }, lesson.heading ?? "The end");

  byId("lesson-title").textContent = lesson.title;
  byId("lesson-step").textContent = place.step > steps ? "Done" : `Step ${place.step} of ${steps}`;
  byId("lesson-progress").style.width = `${(100 * Math.min(place.step, steps)) / steps}%`;
  fill(
    byId("lesson-page"),
    heading,
    reveal(lesson),
    ...(lesson.paragraphs ?? []).map((text) => html("p", {}, text)),
    choices(app, lesson),
    ...(lesson.score ? closing(app, lesson.score) : []),
  );
  fill(
    byId("lesson-buttons"),
    lesson.before && button({ "data-key": "back" }, () => turnTo(app, lesson.before), "‹ Back"),
    (app.link.hasActions() || app.link.get("frame") !== undefined) &&
      button({ title: "Esc" }, () => turnTo(app, place), "Resume"),
    lesson.after &&
      button(
        { class: asking ? "next" : "next primary", "data-key": "next" },
        () => turnTo(app, lesson.after),
        asking ? "Skip ›" : "Next ›",
      ),
  );
  fill(
    byId("lesson-steps"),
    lesson.hasSteps &&
      !app.view.verdict &&
      button(
        { "data-key": "steps" },
        () => showFrame(app, 1),
        html("kbd", { "aria-hidden": "true" }, "r"),
        "Step by step",
      ),
  );
  // A button that has gone, such as a choice, must not take the keyboard's place with it.
  if (hadFocus && !byId("words").contains(document.activeElement))
    (byId("words").querySelector<HTMLElement>(".next") ?? heading).focus({ preventScroll: true });
}
