// The list of lessons, or of topics to practise.

import type { App } from "./app";
import { byId, capitalized, fill, html } from "./dom";
import { Link } from "./link";
import { recall } from "./memory";

/** Where a lesson or a sheet was left. A lesson that was left at its end starts afresh. */
function resumed(field: string, name: string): string | undefined {
  return field === "lesson" && recall(`ended ${name}`) ? undefined : recall(`${field} ${name}`);
}

function progress(name: string): string | undefined {
  const [score, left] = [recall(`done ${name}`), resumed("lesson", name)];

  if (score !== undefined) return `✓ done, ${score} right`;
  return left && `left at step ${new Link(left).get("step") ?? 1}`;
}

export function paintList(app: App, list: "lessons" | "topics"): void {
  const tile = (field: string, name: string, title: string, summary: string, note: string) =>
    html(
      "li",
      {},
      html(
        "a",
        { class: "card", href: `#${resumed(field, name) ?? app.linkTo({ [field]: name }).text}` },
        html("span", { class: "eyebrow" }, note),
        html("h2", {}, title),
        html("p", {}, capitalized(summary)),
      ),
    );
  const builtIn = app.menu.lessons.filter(({ own }) => !own);
  const lessons = app.menu.lessons.map((lesson) => {
    const number = lesson.own ? "From a file" : `Lesson ${builtIn.indexOf(lesson) + 1}`;
    const note = [
      number,
      progress(lesson.name) ?? (lesson.minutes > 0 && `${lesson.minutes} minutes`),
    ]
      .filter(Boolean)
      .join(" · ");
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
