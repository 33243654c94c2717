// A lesson's words: its text, its question, and the way on.

import type { App } from "./app";
import { badge, button, byId, type Child, fill, html, setAttributes, setMarkup } from "./dom";
import type { Link } from "./link";
import { remember } from "./memory";
import type { Lesson, Place } from "./view";

export function turnTo(app: App, place: Place | undefined, link: Link = app.link): void {
  if (place === undefined) return;
  scrollTo(0, 0);
  app.go(
    link
      .atStart()
      .without(app.view.lesson?.slider?.name ?? "")
      .with({ step: place.step, reveal: place.reveal ? 1 : undefined, lane: undefined }),
  );
}

/** Makes a prediction, if the page asks for one, and goes on to the answer. The first one stands. */
export function predict(app: App, { question, place, after }: Lesson, choice: number): void {
  if (question === undefined || place.reveal || question.choices[choice] === undefined) return;
  turnTo(
    app,
    after,
    question.chosen >= 0 ? app.link : app.link.withAnswer(place.step, question.keys.charAt(choice)),
  );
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
      ? badge("ANSWER", "accent")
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

/** On a page that asks, Next stays where it was and does nothing, so that a double tap is harmless. */
function buttons(app: App, lesson: Lesson, asking: boolean): Child[] {
  const strayed = app.link.hasActions() || app.link.get("frame") !== undefined;
  const next = () => turnTo(app, lesson.after);

  return [
    lesson.before && button({ "data-key": "back" }, () => turnTo(app, lesson.before), "‹ Back"),
    strayed && button({ title: "Esc" }, () => turnTo(app, lesson.place), "Resume"),
    asking && button({ class: "quiet" }, next, "Skip the question"),
    lesson.after &&
      button(
        { class: "next primary", "data-key": "next", "aria-disabled": asking && "true" },
        () => asking || next(),
        "Next ›",
      ),
  ];
}

export function paintLesson(app: App, lesson: Lesson): void {
  const { place, steps } = lesson;
  const name = app.link.get("lesson");

  remember(`lesson ${name}`, app.link.atStart().sealed().text);
  remember(`ended ${name}`, lesson.score ? "1" : "");
  if (lesson.score) remember(`done ${name}`, `${lesson.score.right} of ${lesson.score.asked}`);
  byId("lesson-title").textContent = lesson.title;
  byId("lesson-step").textContent = place.step > steps ? "Done" : `Step ${place.step} of ${steps}`;
  byId("lesson-progress").style.width = `${(100 * Math.min(place.step, steps)) / steps}%`;
  byId("lesson-heading").textContent = lesson.heading ?? "The end";
  fill(
    byId("lesson-page"),
    lesson.question?.words &&
      html(
        "details",
        {},
        html("summary", {}, "The question"),
        setMarkup(html("div"), lesson.question.words),
      ),
    reveal(lesson),
    setMarkup(html("div"), lesson.words),
    ...(lesson.score ? closing(app, lesson.score) : []),
  );
  fill(byId("lesson-choices"), choices(app, lesson));
  fill(
    byId("lesson-buttons"),
    ...buttons(app, lesson, lesson.question !== undefined && !place.reveal),
  );
  setAttributes(byId("transport"), { hidden: !lesson.hasSteps || !app.view.scene?.steps.count });
}
