// A practice sheet. Each answer is marked when it has been typed.

import type { App } from "./app";
import { button, byId, fill, html, speak } from "./dom";
import { badge } from "./tables";
import type { Question, Quiz, Tone } from "./view";

const MARKS: Partial<Record<string, [string, Tone]>> = {
  right: ["✓ right", "good"],
  wrong: ["✗ wrong", "bad"],
  unclear: ["? not understood", "odd"],
};

/** Prose flows to the window's width. A block that is laid out with spaces keeps its shape. */
function blocks(lines: string[]): HTMLElement[] {
  return lines
    .join("\n")
    .split(/\n{2,}/)
    .map((text) =>
      / {2}|^ /m.test(text) ? html("pre", { tabindex: 0 }, text) : html("p", {}, text),
    );
}

function questionItem(app: App, question: Question, number: number): HTMLElement {
  const id = `answer-${number}`;
  const input = html("input", {
    id,
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const result = html("span", { class: "result", id: `${id}-result` });

  input.setAttribute("aria-describedby", result.id);
  input.addEventListener("change", async () => {
    if (await app.go(app.link.withAnswer(number, input.value.trim()), { history: "replace" }))
      speak(`Question ${number}: ${result.textContent}`);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") document.getElementById(`answer-${number + 1}`)?.focus();
  });
  return html(
    "li",
    {},
    html("label", { for: id }, question.prompt),
    input,
    result,
    html(
      "details",
      {},
      html("summary", { "aria-label": `Answer to question ${number}` }, "Answer"),
      html("p", { class: "strong" }, question.answer),
      ...blocks(question.working),
    ),
  );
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
      html("div", { class: "card givens" }, ...blocks(quiz.text)),
      html(
        "div",
        { class: "card" },
        html(
          "header",
          {},
          html("h2", {}, "Your answers"),
          html("span", { class: "legend", id: "score" }),
        ),
        html("ol", {}, ...quiz.questions.map((question, i) => questionItem(app, question, i + 1))),
      ),
    );
  }
  quiz.questions.forEach(({ mark, hint }, i) => {
    const input = byId<HTMLInputElement>(`answer-${i + 1}`);
    const shown = MARKS[mark];
    if (input.value.trim() !== app.link.answer(i + 1) && input !== document.activeElement)
      input.value = app.link.answer(i + 1);
    fill(
      byId(`${input.id}-result`),
      shown && badge(...shown),
      mark === "unclear" && ` Write ${hint}.`,
    );
  });

  const right = quiz.questions.filter(({ mark }) => mark === "right").length;
  byId("score").textContent = `${right} of ${quiz.questions.length} right`;
}
