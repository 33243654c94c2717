// The Analyse tab: the program's reports on a log or a HAR.

import { button, byId, chooser, download, fill, html, labelled, setAttributes } from "./dom";
import { Jobs, named } from "./jobs";
import type { Inputs } from "./messages";
import { controlFor, readControl } from "./settings";
import type { Menu, Setting } from "./view";
import { titleOf } from "./wording";

interface Command {
  name: string;
  question: string;
  /** Its own options, each with an example. */
  options: Record<string, string>;
  /** The endings of the files that it can give, beside its report. */
  gives: string[];
}

const COMMANDS: Command[] = [
  { name: "describe", question: "What is in it?", options: {}, gives: ["json"] },
  {
    name: "compare",
    question: "Which policy and size?",
    options: { policy: "lru,sieve,arc", capacity: "10MB,100MB", ttl: "10m" },
    gives: ["csv", "json", "svg"],
  },
  {
    name: "curve",
    question: "How big must it be?",
    options: { target: "80%", ttl: "10m" },
    gives: ["csv", "json", "svg"],
  },
  {
    name: "revisit",
    question: "What does a returning visitor fetch?",
    options: { versioned: "/assets/*" },
    gives: ["json"],
  },
];

export class Analyse {
  private readonly jobs = new Jobs();
  private readonly names = html("b");
  private readonly questions = html("p", { class: "row" });
  private readonly options = html("div", { class: "fields" });
  private readonly reading: HTMLElement;
  private readonly result = html("div");
  private files: Inputs = {};
  private command = COMMANDS[0] as Command;

  constructor(menu: Menu) {
    const field = (setting: Setting) => labelled(titleOf(setting.name), controlFor(setting));

    this.reading = html(
      "div",
      { class: "fields" },
      ...menu.settings.filter(({ reads }) => reads).map(field),
    );
    for (const fields of [this.options, this.reading])
      fields.addEventListener("change", () => this.report());
    fill(
      byId("analyse"),
      html("h1", {}, "Analyse a log or a HAR"),
      html(
        "p",
        { class: "faint" },
        "Drop a server's log, a table of requests or a browser's HAR here, gzipped or not. It is read in this tab, and nothing leaves your machine.",
      ),
      html(
        "p",
        { class: "row" },
        chooser("Choose files", (files) => this.take(files)),
        this.names,
      ),
      html(
        "div",
        { class: "card", id: "analyse-asks", hidden: true },
        this.questions,
        this.options,
        html("details", {}, html("summary", {}, "Reading this file"), this.reading),
      ),
      this.jobs.element,
      this.result,
    );
  }

  take(files: File[]): void {
    if (files.length === 0) return;
    this.files = named(files, ["report.html", "plot.svg"]);
    this.names.textContent = files.map(({ name }) => name).join(", ");
    for (const control of this.reading.querySelectorAll<HTMLInputElement>("[name]"))
      Object.assign(control, { value: "", checked: false });
    setAttributes(byId("analyse-asks"), { hidden: false });
    this.ask(COMMANDS[0] as Command);
  }

  private ask(command: Command): void {
    const field = ([name, example]: [string, string]) =>
      labelled(
        titleOf(name),
        html("input", { type: "text", name, placeholder: `such as ${example}` }),
      );

    this.command = command;
    fill(
      this.questions,
      ...COMMANDS.map((other) =>
        button(
          { "aria-pressed": String(other === command), "data-key": other.name },
          () => this.ask(other),
          other.question,
        ),
      ),
    );
    fill(this.options, ...Object.entries(command.options).map(field));
    this.report();
  }

  private words(): string[] {
    const options = [...byId("analyse-asks").querySelectorAll<HTMLInputElement>("[name]")].flatMap(
      (control) => {
        const value = readControl(control);
        return value === undefined
          ? []
          : [control.type === "checkbox" ? `--${control.name}` : `--${control.name}=${value}`];
      },
    );
    return [this.command.name, ...Object.keys(this.files), ...options];
  }

  private async save(words: string[], ending: string): Promise<void> {
    const result = await this.jobs.run(
      [...words, ending === "svg" ? "--plot=plot.svg" : `--${ending}`],
      this.files,
    );
    if (result) download(`${words[0]}.${ending}`, result.files["plot.svg"] ?? result.stdout);
  }

  private async report(): Promise<void> {
    const words = this.words();
    const { gives } = this.command;

    fill(this.result);

    const report = (await this.jobs.run([...words, "--report=report.html"], this.files))?.files[
      "report.html"
    ];
    if (this.jobs.element.querySelector(".problem")?.textContent?.includes("“"))
      this.reading.parentElement?.setAttribute("open", "");
    if (report === undefined) return;
    fill(
      this.result,
      html(
        "p",
        { class: "row" },
        "Download",
        button({}, () => download(`${words[0]}.html`, report), "Report"),
        ...gives.map((ending) =>
          button(
            {},
            () => this.save(words, ending),
            ending === "svg" ? "Plot" : ending.toUpperCase(),
          ),
        ),
      ),
      html("iframe", { title: "The report", sandbox: "", srcdoc: String(report) }),
    );
  }
}
