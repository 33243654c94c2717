// The list of lessons, or of topics to practise.

import type { App } from "./app";
import { byId, capitalized, fill, html } from "./dom";

export function paintList(app: App, list: "lessons" | "topics"): void {
  const tile = (field: string, name: string, title: string, summary: string, note: string) =>
    html(
      "li",
      {},
      html(
        "a",
        { class: "card", href: `#${app.linkTo({ [field]: name }).text}` },
        html("span", { class: "eyebrow" }, note),
        html("h2", {}, title),
        html("p", {}, capitalized(summary)),
      ),
    );
  const builtIn = app.menu.lessons.filter(({ own }) => !own);
  const lessons = app.menu.lessons.map((lesson) => {
    const number = lesson.own ? "From a file" : `Lesson ${builtIn.indexOf(lesson) + 1}`;
    const note = lesson.minutes > 0 ? `${number} · ${lesson.minutes} minutes` : number;
    return tile("lesson", lesson.name, lesson.title, lesson.summary, note);
  });
  const topics = app.menu.topics.map(({ name, title, summary }) =>
    tile("quiz", name, title, summary, "Worksheet"),
  );
  const [title, lead] =
    list === "lessons"
      ? ["Lessons", "Predict what the cache will do, and then watch it happen."]
      : ["Practice", "Work each sheet by hand. Your answers are marked as you go."];

  fill(
    byId("list"),
    html("h1", {}, title),
    html("p", { class: "faint" }, lead),
    html("ul", {}, ...(list === "lessons" ? lessons : topics)),
  );
}
