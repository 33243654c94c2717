// The Teach tab: from a roster to sheets, and from submissions to a gradebook. Each button is a
// `homework` command on the assignment's folder, which is one zip.

import { byId, download, fill, html, labelled, onClick, onFiles } from "./dom";
import { Jobs, named, optionsIn } from "./jobs";
import { type Marks, marksTable } from "./marks";
import type { Content, Inputs, Result } from "./messages";
import type { Menu } from "./view";

const FOLDER = "assignment.zip";

/** The options of `homework export`, each with the file that it makes. */
const EXPORTS = {
  page: "class.html",
  sheets: "sheets.zip",
  moodle: "moodle.xml",
  qti: "canvas.zip",
  feedback: "feedback.zip",
};

export class Teach {
  private readonly jobs = new Jobs(byId("teach-job"));
  private readonly column = byId<HTMLInputElement>("teach-column");
  private readonly saver = byId("teach-save");
  private readonly table = byId("teach-marks");
  private roster: File | undefined;
  private gradebook: File | undefined;
  private folder: Content | undefined;

  constructor(menu: Menu) {
    const topics = menu.topics.map(({ name, title }, i) =>
      labelled(title, html("input", { type: "checkbox", value: name, checked: i === 0 })),
    );

    fill(byId("teach-topics"), ...topics);
    onFiles("teach-roster", ([file]) => this.takeRoster(file));
    onClick("teach-set", () => this.set());
    onFiles("teach-open", ([file]) => this.openFolder(file));
    onClick("teach-save", () => this.saveFolder());
    onFiles("teach-add", ([file]) => file && this.homework(["set", "--add"], [file], "--roster="));
    onFiles("teach-submissions", (files) => this.mark(files));
    onFiles("teach-gradebook", ([file]) => this.fillGradebook(file));
    onClick("teach-table", async () => {
      const result = await this.homework(["mark"]);
      if (result) download("marks.csv", result.stdout);
    });
    for (const [option, name] of Object.entries(EXPORTS))
      onClick(`teach-${option}`, () => this.export(option, name));
    this.column.addEventListener("change", () => this.fillGradebook(this.gradebook));
    addEventListener("beforeunload", (event) => this.isUnsaved && event.preventDefault());
  }

  /** The button stands out while the folder has changes that were not downloaded. */
  private get isUnsaved(): boolean {
    return this.saver.classList.contains("primary");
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
    byId("teach-later").hidden = false;
    return result;
  }

  private saveFolder(): void {
    if (this.folder) download(FOLDER, this.folder);
    this.saver.classList.remove("primary");
  }

  private takeRoster(file: File | undefined): void {
    this.roster = file;
    byId("teach-roster-name").textContent = file?.name ?? "";
  }

  private mayReplaceFolder(): boolean {
    return (
      !this.isUnsaved ||
      confirm("The open assignment has not been downloaded since it changed. Replace it?")
    );
  }

  private async set(): Promise<void> {
    const boxes = byId("teach-topics").querySelectorAll<HTMLInputElement>(":checked");
    const topics = [...boxes].map(({ value }) => value);

    if (!this.roster || topics.length === 0)
      return this.jobs.say("Choose the roster, and at least one topic.", true);
    if (!this.mayReplaceFolder()) return;

    const result = await this.homework(
      ["set", `--topic=${topics}`, ...optionsIn(byId("teach-details"))],
      [this.roster],
      "--roster=",
      "",
    );
    if (result === undefined) return;
    byId("teach-made").textContent = String(result.stdout).split("\n")[0] ?? "";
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
    if (result === undefined) return;

    const { title, students } = JSON.parse(String(result.stdout)) as Marks;
    byId("teach-made").textContent = `“${title}” is open, with ${students.length} on its roster.`;
    this.takeRoster(undefined);
    this.saver.classList.remove("primary");
    this.showMarks(result);
  }

  private async export(option: string, name: string): Promise<void> {
    const made = (await this.homework(["export", `--${option}=${name}`]))?.files[name];
    if (made === undefined) return;
    // Without the secret, what is handed out could never be marked.
    if (this.isUnsaved && option !== "feedback") this.saveFolder();
    download(name, made);
  }

  private async mark(files: File[]): Promise<void> {
    const late = byId<HTMLInputElement>("teach-late").checked ? ["--late"] : [];
    this.showMarks(await this.homework(["mark", "--json", ...late], files));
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
