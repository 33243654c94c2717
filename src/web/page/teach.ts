// The Teach tab: from a roster to sheets, and from submissions to a gradebook. Each button is a
// `homework` command on the assignment's folder, which is one zip.

import { button, byId, type Child, chooser, download, fill, html, labelled } from "./dom";
import { Jobs, named } from "./jobs";
import { type Marks, marksTable } from "./marks";
import type { Content, Inputs, Result } from "./messages";
import type { Menu } from "./view";

const FOLDER = "assignment.zip";

/** What `homework export` can make: the option, the file, and what it is for. */
const HANDOUTS = [
  ["page", "class.html", "One page for the class"],
  ["sheets", "sheets.zip", "A sheet for each student"],
  ["moodle", "moodle.xml", "Questions for Moodle"],
  ["qti", "canvas.zip", "Questions for Canvas"],
] as const;

function step(title: string, ...children: Child[]): HTMLElement {
  return html("section", { class: "card" }, html("h2", {}, title), ...children);
}

function note(text: string): HTMLElement {
  return html("p", { class: "faint" }, text);
}

export class Teach {
  private readonly jobs = new Jobs();
  private readonly rosterName = html("b");
  private readonly topics: HTMLInputElement[];
  private readonly details = {
    title: html("input", { type: "text" }),
    due: html("input", { type: "datetime-local" }),
    policy: html("input", { type: "text", placeholder: "such as lru,clock" }),
    "id-column": html("input", { type: "text", placeholder: "found by itself" }),
  };
  private readonly late = html("input", { type: "checkbox" });
  private readonly column = html("input", { type: "text", placeholder: "found by itself" });
  private readonly saver = button(
    { class: "primary" },
    () => this.saveFolder(),
    "Download the assignment",
  );
  private readonly made = html("p", { role: "status" });
  private readonly table = html("div");
  private readonly later: HTMLElement;
  private roster: File | undefined;
  private gradebook: File | undefined;
  private folder: Content | undefined;

  constructor(menu: Menu) {
    const { title, due, policy } = this.details;

    this.topics = menu.topics.map(({ name }, i) =>
      html("input", { type: "checkbox", value: name, checked: i === 0 }),
    );
    this.later = html(
      "div",
      { hidden: true },
      this.handOutStep(),
      this.markStep(),
      this.giveBackStep(),
    );
    this.column.addEventListener("change", () => this.fillGradebook(this.gradebook));
    fill(
      byId("teach"),
      html("h1", {}, "Set and mark homework"),
      note(
        "Each student gets a different sheet. It all happens in this tab: no name, answer or mark leaves your machine.",
      ),
      step(
        "1. Set",
        html(
          "p",
          { class: "row" },
          chooser("Choose the roster", ([file]) => this.takeRoster(file)),
          this.rosterName,
        ),
        note("A CSV from your course system, or a list with an ID on each line."),
        html(
          "div",
          { class: "fields" },
          ...this.topics.map((box, i) => labelled(menu.topics[i]?.title ?? "", box)),
        ),
        html(
          "div",
          { class: "fields" },
          labelled("Title", title),
          labelled("Due", due),
          labelled("Policies, for eviction", policy),
          labelled("Column of IDs", this.details["id-column"]),
        ),
        html(
          "p",
          { class: "row" },
          button({ class: "primary" }, () => this.set(), "Make the assignment"),
          "or",
          chooser("Open an earlier assignment", ([file]) => this.openFolder(file)),
        ),
      ),
      this.later,
      this.jobs.element,
    );
    addEventListener("beforeunload", (event) => {
      if (this.saver.classList.contains("primary") && this.folder) event.preventDefault();
    });
  }

  private handOutStep(): HTMLElement {
    return step(
      "2. Hand out",
      this.made,
      html(
        "p",
        { class: "row" },
        this.saver,
        chooser(
          "Add late students",
          ([file]) => file && this.homework(["set", "--add"], [file], "--roster="),
        ),
      ),
      note(
        "The assignment's zip holds its secret and, later, the marks. This page forgets it when it is closed, so download it now, and again after marking. Keep it to yourself.",
      ),
      html(
        "p",
        { class: "row" },
        ...HANDOUTS.map(([option, name, text]) =>
          button({}, () => this.export(option, name), text),
        ),
      ),
      note(
        "The page and the sheets are for students, and hold no key. The other two hold the answers.",
      ),
    );
  }

  private markStep(): HTMLElement {
    return step(
      "3. Mark",
      html(
        "p",
        { class: "row" },
        chooser("Choose submissions", (files) => this.mark(files)),
        labelled("These came late", this.late),
      ),
      note("The course system's zip, or single files. What has been marked stays marked."),
      this.table,
    );
  }

  private giveBackStep(): HTMLElement {
    const saveMarks = async () => {
      const result = await this.homework(["mark"]);
      if (result) download("marks.csv", result.stdout);
    };

    return step(
      "4. Give back",
      html(
        "p",
        { class: "row" },
        chooser("Fill in a gradebook", ([file]) => this.fillGradebook(file)),
        labelled("Its column for the marks", this.column),
      ),
      note(
        "Choose the CSV that Canvas or Moodle exported. It comes back with the marks in it, ready to upload.",
      ),
      html(
        "p",
        { class: "row" },
        button({}, () => this.export("feedback", "feedback.zip"), "Feedback"),
        button({}, saveMarks, "Marks as a table"),
      ),
    );
  }

  /** Runs a command on the folder, and keeps what it makes of that. Each file's name follows `prefix`. */
  private async homework(
    [command = "", ...options]: string[],
    files: File[] = [],
    prefix = "",
    folder = this.folder,
  ): Promise<Result | undefined> {
    const inputs: Inputs = named(files, [FOLDER]);
    const words = [
      "homework",
      command,
      FOLDER,
      ...Object.keys(inputs).map((name) => prefix + name),
      ...options,
    ];
    const result = await this.jobs.run(words, folder ? { ...inputs, [FOLDER]: folder } : inputs);

    if (result === undefined) return undefined;
    if (command === "set" || command === "settle" || (files.length > 0 && prefix === ""))
      this.saver.classList.add("primary");
    this.folder = result.files[FOLDER];
    this.later.hidden = false;
    return result;
  }

  private saveFolder(): void {
    if (this.folder) download(FOLDER, this.folder);
    this.saver.classList.remove("primary");
  }

  private takeRoster(file: File | undefined): void {
    this.roster = file;
    this.rosterName.textContent = file?.name ?? "";
  }

  private mayReplaceFolder(): boolean {
    return (
      !this.folder ||
      !this.saver.classList.contains("primary") ||
      confirm("The open assignment has not been downloaded since it changed. Replace it?")
    );
  }

  private async set(): Promise<void> {
    const topics = this.topics.filter(({ checked }) => checked).map(({ value }) => value);
    const details = Object.entries(this.details).flatMap(([name, { value }]) =>
      value.trim() ? [`--${name}=${value.trim()}`] : [],
    );

    if (!this.roster || topics.length === 0)
      return this.jobs.say("Choose the roster, and at least one topic.", true);
    if (!this.mayReplaceFolder()) return;

    const result = await this.homework(
      ["set", `--topic=${topics}`, ...details],
      [this.roster],
      "--roster=",
      "",
    );
    if (result === undefined) return;
    this.made.textContent = String(result.stdout).split("\n")[0] ?? "";
    fill(this.table);
    this.saver.focus();
  }

  private async openFolder(file: File | undefined): Promise<void> {
    if (!file || !this.mayReplaceFolder()) return;

    const result = await this.homework(
      ["mark", "--json"],
      [],
      "",
      new Uint8Array(await file.arrayBuffer()),
    );
    if (result) this.saver.classList.remove("primary");
    this.showMarks(result);
  }

  private async export(option: string, name: string): Promise<void> {
    const made = (await this.homework(["export", `--${option}=${name}`]))?.files[name];
    if (made === undefined) return;
    // Without the secret, what is handed out could never be marked.
    if (this.saver.classList.contains("primary") && option !== "feedback") this.saveFolder();
    download(name, made);
  }

  private async mark(files: File[]): Promise<void> {
    this.showMarks(
      await this.homework(["mark", "--json", ...(this.late.checked ? ["--late"] : [])], files),
    );
  }

  private showMarks(result: Result | undefined): void {
    const settle = async (id: string, options: string[]) =>
      this.showMarks(await this.homework(["settle", ...options, "--json", "--", id]));
    if (result) fill(this.table, ...marksTable(JSON.parse(String(result.stdout)) as Marks, settle));
  }

  private async fillGradebook(file: File | undefined): Promise<void> {
    const column = this.column.value.trim();

    this.gradebook = file;
    if (file === undefined) return;

    const result = await this.homework(
      ["mark", ...(column ? [`--column=${column}`] : [])],
      [file],
      "--into=",
    );
    if (result) download(`marked-${file.name}`, result.stdout);
  }

  /** Dropped files are whatever is due next. An assignment's own zip is known by its name. */
  async take(files: File[]): Promise<void> {
    const folder = files.find(
      ({ name }) =>
        /\.zip$/i.test(name) && (/^assignment/.test(name) || (!this.folder && files.length === 1)),
    );
    const rest = files.filter((file) => file !== folder);

    await this.openFolder(folder);
    if (rest.length === 0) return;
    if (!this.folder) this.takeRoster(rest[0]);
    else if (rest.length === 1 && /\.csv$/i.test(rest[0]?.name ?? ""))
      await this.fillGradebook(rest[0]);
    else await this.mark(rest);
  }
}
