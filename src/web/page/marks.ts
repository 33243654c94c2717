// A class's marks, and the work that the teacher must look at. The shapes are `homework mark --json`.

import { badge, button, type Child, html, labelled, select } from "./dom";

interface Answer {
  number: number;
  prompt: string;
  given: string | null;
  answer: string;
  mark: string;
}

interface Student {
  id: string;
  name: string;
  status: string;
  score: number | null;
  late: boolean;
  note: string;
  lines?: string[];
  answers?: Answer[];
}

export interface Marks {
  title: string;
  out_of: number;
  strangers: { file: string; note: string }[];
  students: Student[];
}

/** Takes a student's ID, and options of `homework settle`. */
type Settle = (id: string, options: string[]) => void;

const INKS: Record<string, string> = {
  marked: "good",
  review: "odd",
  unreadable: "bad",
  missing: "faint",
};

function table(titles: string[], rows: Child[][]): HTMLElement {
  const row = (tag: "th" | "td", cells: Child[]) =>
    html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  return html(
    "div",
    { class: "scrolls", tabindex: 0 },
    html("table", {}, row("th", titles), ...rows.map((cells) => row("td", cells))),
  );
}

function review(student: Student, settle: Settle): HTMLElement {
  const doubtful = (student.answers ?? []).filter(({ mark }) => mark !== "right");
  const boxes = doubtful.map(({ number }) =>
    html("input", {
      type: "checkbox",
      value: number,
      "aria-label": `Count question ${number} as right`,
    }),
  );
  const score = html("input", { type: "text", inputmode: "decimal", size: 4 });
  const decide = () => {
    const right = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    settle(
      student.id,
      score.value.trim()
        ? [`--score=${score.value.trim()}`]
        : right.length > 0
          ? [`--right=${right}`]
          : [],
    );
  };

  return html(
    "section",
    { class: "review", "aria-label": `Review of ${student.id}` },
    html("h3", {}, `${student.name || student.id}: ${student.note}`),
    doubtful.length > 0 &&
      table(
        ["Question", "Given", "Key", "Right after all"],
        doubtful.map(({ number, prompt, given, answer }, i) => [
          `${number}. ${prompt}`,
          given ?? "(nothing)",
          answer,
          boxes[i],
        ]),
      ),
    !!student.lines?.length &&
      html(
        "details",
        {},
        html("summary", {}, "The whole file"),
        html("pre", { tabindex: 0 }, student.lines.join("\n")),
      ),
    html("p", { class: "row" }, labelled("Or a score of", score), button({}, decide, "Settle")),
  );
}

/** For work done on paper, and for second thoughts. */
function ownScore(students: Student[], settle: Settle): HTMLElement {
  const who = select(students.map(({ id, name }) => [id, name ? `${name} (${id})` : id]));
  const score = html("input", { type: "text", inputmode: "decimal", size: 4 });
  const give = () => settle(who.value, [`--score=${score.value.trim()}`]);

  return html(
    "p",
    { class: "row" },
    labelled("Any student", who),
    labelled("Your own score", score),
    button({}, give, "Give the score"),
  );
}

export function marksTable({ students, strangers, out_of }: Marks, settle: Settle): Child[] {
  const counts = Object.keys(INKS).map(
    (kind) => `${students.filter(({ status }) => status === kind).length} ${kind}`,
  );

  return [
    html("p", { id: "marks-counts" }, html("b", {}, counts.join(", "))),
    ...strangers.map(({ file, note }) => html("p", { class: "remark" }, `${file}: ${note}`)),
    ...students
      .filter(({ status }) => status === "review" || status === "unreadable")
      .map((student) => review(student, settle)),
    table(
      ["ID", "Name", `Of ${out_of}`, "Status", "Note"],
      students.map(({ id, name, score, status, late, note }) => [
        id,
        name,
        String(score ?? ""),
        badge(late ? `${status}, late` : status, INKS[status] ?? "faint"),
        note,
      ]),
    ),
    ownScore(students, settle),
  ];
}
