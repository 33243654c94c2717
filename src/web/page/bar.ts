// The browser's own bar: the address field, Back, Forward, reload and the other moves.

import type { App } from "./app";
import { byId, fill, html, onClick, setAttributes } from "./dom";
import type { Play } from "./view";

export class Bar {
  private readonly field = byId<HTMLInputElement>("address");
  private readonly moves = byId<HTMLSelectElement>("moves");

  /** `acting` is called before each action. */
  constructor(
    private readonly app: App,
    private readonly acting: () => void,
  ) {
    for (const move of ["back", "forward", "reload"])
      onClick(move, () => {
        if (byId(move).getAttribute("aria-disabled") !== "true") this.act("do", [move]);
      });
    this.moves.addEventListener("change", () => this.choose(this.moves.value));
    this.wireField();
  }

  private act(field: string, values: string[]): Promise<boolean> {
    this.acting();
    return this.app.go(this.app.link.acting(field, values), { unfolds: true });
  }

  /** A move with a part in brackets is for the user to finish, in the field. */
  private choose(move: string): void {
    const [before = "", blank = "", after = ""] = move.split(/[[\]]/);

    this.moves.value = "";
    if (move === "again") this.app.go(this.app.link.atStart());
    else if (blank === "") this.act("do", [move]);
    else {
      this.field.value = before + blank + after;
      this.field.focus();
      this.field.setSelectionRange(before.length, before.length + blank.length);
    }
  }

  private wireField(): void {
    const { field } = this;
    let last = "";
    const enter = async (text: string) => {
      const lines = text
        .split(/[\r\n]+/)
        .map((line) => line.trim())
        .filter(Boolean);
      if (lines.length === 0) return;
      last = lines[lines.length - 1] ?? "";
      field.value = "";
      if (!(await this.act("type", lines))) field.value ||= last;
    };

    byId("address-form").addEventListener("submit", (event) => {
      event.preventDefault();
      enter(field.value);
    });
    field.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowUp") return;
      event.preventDefault();
      field.value = last;
    });
    // A field would run pasted lines together.
    field.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text").trim() ?? "";
      if (!/[\r\n]/.test(text)) return;
      event.preventDefault();
      enter(text);
    });
  }

  paint(play: Play): void {
    const can = { back: play.canGoBack, forward: play.canGoForward, reload: play.page !== null };
    const opener = (url: string) =>
      html("option", { value: `open ${url}` }, url.replace(/^\w+:\/\/|\/$/g, ""));

    for (const [id, able] of Object.entries(can))
      byId(id).setAttribute("aria-disabled", String(!able));
    this.field.placeholder = play.page?.replace(/^https:\/\//, "") ?? "Type an address";
    byId("moves-title").textContent = play.browses && innerWidth > 600 ? "Wait, deploy…" : "More";
    byId("load").textContent = play.load ?? "";
    fill(byId("moves-sites"), ...play.sites.map(opener));
    for (const group of this.moves.querySelectorAll(".browsing"))
      setAttributes(group, { hidden: !play.browses, disabled: !play.browses });
  }
}
