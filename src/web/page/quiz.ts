// A practice sheet. Each answer is marked when it has been typed.

import type { App } from "./app";
import { badge, button, byId, fill, html, setMarkup, speak } from "./dom";
import type { Link } from "./link";
import { remember } from "./memory";
import type { Question, Quiz } from "./view";

const MARKS: Partial<Record<string, [text: string, ink: string]>> = {
  right: ["✓ right", "good"],
  wrong: ["✗ wrong", "bad"],
  unclear: ["? not understood", "odd"],
};

function questionsOf(quiz: Quiz | undefined): Question[] {
  return quiz?.tasks.flatMap(({ questions }) => questions) ?? [];
}

/** The questions that no longer score: they were answered wrongly, or their answer was looked at. */
function missed(link: Link): string[] {
  return link.get("missed")?.split(",") ?? [];
}

async function miss(app: App, number: number): Promise<void> {
  const numbers = new Set([...missed(app.link), String(number)]);
  await app.go(app.link.with({ missed: [...numbers].join() }), { history: "replace" });
}

function questionItem(
  app: App,
  { number, prompt, choices, answer, working }: Question,
): HTMLElement {
  const id = `answer-${number}`;
  const input = html("input", {
    id,
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    placeholder: choices.join(" / "),
    "aria-describedby": `${id}-result`,
  });
  const result = html("span", { class: "result", id: `${id}-result` });
  const mark = () => questionsOf(app.view.quiz)[number - 1]?.mark;
  const key = html(
    "details",
    {},
    html("summary", { id: `${id}-key`, "aria-label": `Answer to question ${number}` }, "Answer"),
    html("p", {}, html("b", {}, answer)),
    setMarkup(html("div"), working),
  );

  input.addEventListener("change", async () => {
    if (mark() === "wrong")
      app.link = app.link.with({ missed: [...missed(app.link), number].join() });
    await app.go(app.link.withAnswer(number, input.value.trim()), { history: "replace" });
    speak(`Question ${number}: ${result.textContent}`);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") document.getElementById(`answer-${number + 1}`)?.focus();
  });
  key.addEventListener("toggle", () => key.open && mark() !== "right" && miss(app, number));
  return html("li", { value: number }, html("label", { for: id }, prompt), input, result, key);
}

function toolbar(app: App, quiz: Quiz): HTMLElement {
  const open = (seed: string, policy = quiz.policy ?? undefined) =>
    app.go(app.linkTo({ quiz: quiz.topic, policy, seed }));
  const policies = app.menu.topics.find(({ name }) => name === quiz.topic)?.policies ?? [];
  const options = policies.map((name) => html("option", { selected: name === quiz.policy }, name));
  const policy = html("select", { "data-key": "policy" }, ...options);
  const seed = html("input", { type: "text", value: quiz.seed, size: 8, "data-key": "seed" });

  policy.addEventListener("change", () => open(quiz.seed, policy.value));
  seed.addEventListener("change", () => open(seed.value));
  return html(
    "div",
    { class: "row" },
    policies.length > 0 && html("label", {}, "Policy ", policy),
    html("label", {}, "Sheet ", seed),
    button(
      { "data-key": "another" },
      () => open(String(2 + Math.floor(Math.random() * 9998))),
      "Another sheet",
    ),
  );
}

export function paintQuiz(app: App, quiz: Quiz): void {
  const section = byId("quiz");
  const identity = JSON.stringify([quiz.topic, quiz.policy, quiz.seed]);

  if (section.getAttribute("data-sheet") !== identity) {
    section.setAttribute("data-sheet", identity);
    fill(
      section,
      html("header", {}, html("h1", {}, quiz.title), toolbar(app, quiz)),
      ...quiz.tasks.map((task) =>
        html(
          "section",
          { class: "card task" },
          html(
            "div",
            { class: "givens", tabindex: -1 },
            task.title && html("h2", {}, task.title),
            setMarkup(html("div"), task.html),
          ),
          html("ol", {}, ...task.questions.map((question) => questionItem(app, question))),
        ),
      ),
      html("p", { id: "score" }),
    );
  }

  const questions = questionsOf(quiz);
  for (const { number, mark, hint } of questions) {
    const input = byId<HTMLInputElement>(`answer-${number}`);
    const shown = MARKS[mark];

    if (input !== document.activeElement) input.value = app.link.answer(number);
    fill(
      byId(`${input.id}-result`),
      shown && badge(...shown),
      mark === "unclear" && ` Write ${hint}.`,
    );
    // Tab goes from field to field, and stops at an answer only where one is likely to be wanted.
    byId(`${input.id}-key`).tabIndex = mark === "wrong" || mark === "unclear" ? 0 : -1;
  }

  const right = questions.filter(
    ({ number, mark }) => mark === "right" && !missed(app.link).includes(String(number)),
  );
  byId("score").textContent = `${right.length} of ${questions.length} right at the first try`;
  remember(`quiz ${quiz.topic}`, app.link.sealed().text);
}
