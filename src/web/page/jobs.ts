// Runs a tab's commands one at a time, with their progress, a way to stop, and what they say.

import { button, fill, formatCount, html } from "./dom";
import { run } from "./engine";
import type { Inputs, Result } from "./messages";
import { readControl } from "./settings";
import { inWords, messageOf } from "./wording";

export class Jobs {
  private running: AbortController | undefined;

  constructor(readonly element: HTMLElement) {}

  say(text: string, isProblem: boolean): void {
    if (text === "") fill(this.element);
    else
      fill(
        this.element,
        html("p", { class: isProblem ? "problem" : "remark" }, text),
        button({ class: "closes" }, () => fill(this.element), "Close"),
      );
  }

  /** Undefined if it failed, which has then been said, or was stopped. A check that fails has a result. */
  async run(words: string[], files: Inputs): Promise<Result | undefined> {
    const job = new AbortController();
    const bar = html("progress", { "aria-label": "Progress" });
    const count = html("span", { "aria-hidden": "true" }, "Working…");

    this.running?.abort();
    this.running = job;
    this.element.setAttribute("aria-busy", "true");
    fill(
      this.element,
      html(
        "p",
        { class: "row" },
        bar,
        count,
        button({}, () => job.abort(), "Stop"),
      ),
    );
    try {
      const result = await run(words, files, {
        signal: job.signal,
        onProgress: ({ share, requests }) => {
          if (share >= 0) bar.value = share;
          count.textContent = `${formatCount(requests)} requests`;
        },
      });
      const failed = result.status === 1 || result.status === 2;

      this.say(inWords(result.stderr.trim()), failed);
      return failed ? undefined : result;
    } catch (error) {
      if (this.running === job) this.say(messageOf(error), !job.signal.aborted);
      return undefined;
    } finally {
      if (this.running === job) this.element.removeAttribute("aria-busy");
    }
  }
}

/** Files by their names, each of which is safe as a word of a command and differs from the others. */
export function named(files: File[], taken: string[] = []): Inputs {
  const inputs: Inputs = {};

  for (const file of files) {
    let name = file.name.replace(/^-/, "_");
    while (taken.includes(name) || name in inputs) name = `_${name}`;
    inputs[name] = file;
  }
  return inputs;
}

/** What the controls in the box say, as options of a command. */
export function optionsIn(box: HTMLElement): string[] {
  return [...box.querySelectorAll<HTMLInputElement>("[name]")]
    .filter((control) => readControl(control) !== undefined)
    .map(({ type, name, value }) =>
      type === "checkbox" ? `--${name}` : `--${name}=${value.trim()}`,
    );
}
