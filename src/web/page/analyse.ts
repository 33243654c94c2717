// The Analyse tab: the program's reports on a log or a HAR.

import { button, byId, download, fill, html, labelled, onFiles } from "./dom";
import { Jobs, named, optionsIn } from "./jobs";
import type { Inputs } from "./messages";
import { readingFields } from "./settings";
import type { Menu } from "./view";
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
  private readonly jobs = new Jobs(byId("analyse-job"));
  private readonly asks = byId("analyse-asks");
  private readonly reading = byId<HTMLDetailsElement>("analyse-reading");
  private readonly result = byId("analyse-result");
  private files: Inputs = {};
  private command = COMMANDS[0] as Command;

  constructor(private readonly menu: Menu) {
    this.asks.addEventListener("change", () => this.report());
    onFiles("analyse-files", (files) => this.take(files));
  }

  take(files: File[]): void {
    if (files.length === 0) return;
    this.files = named(files, ["report.html", "plot.svg"]);
    byId("analyse-names").textContent = files.map(({ name }) => name).join(", ");
    fill(this.reading, ...readingFields(this.menu));
    this.asks.hidden = false;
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
      byId("analyse-questions"),
      ...COMMANDS.map((other) =>
        button(
          { "aria-pressed": String(other === command), "data-key": other.name },
          () => this.ask(other),
          other.question,
        ),
      ),
    );
    fill(byId("analyse-options"), ...Object.entries(command.options).map(field));
    this.report();
  }

  private async save(words: string[], ending: string): Promise<void> {
    const result = await this.jobs.run(
      [...words, ending === "svg" ? "--plot=plot.svg" : `--${ending}`],
      this.files,
    );
    if (result) download(`${words[0]}.${ending}`, result.files["plot.svg"] ?? result.stdout);
  }

  private async report(): Promise<void> {
    const words = [this.command.name, ...Object.keys(this.files), ...optionsIn(this.asks)];
    const { gives } = this.command;

    fill(this.result);

    const report = (await this.jobs.run([...words, "--report=report.html"], this.files))?.files[
      "report.html"
    ];
    if (this.jobs.element.querySelector(".problem")?.textContent?.includes("“"))
      this.reading.open = true;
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
