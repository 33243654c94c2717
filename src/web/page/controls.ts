// The address field, and the buttons that move through the requests.

import type { App, Manner } from "./app";
import { byId, formatCount, notify, speak } from "./dom";
import { spokenVerdict } from "./verdict";
import type { Play } from "./view";

/** At higher speeds, several requests are taken at a time. */
const SHORTEST_TICK_MS = 60;

/** Requests that come faster than this do not glide, and are not read out. */
const SHORTEST_WATCHED_MS = 500;

export class Controls {
  private readonly slider = byId<HTMLInputElement>("position");
  private playing: object | undefined;

  constructor(private readonly app: App) {
    const press = (id: string, action: () => void) => byId(id).addEventListener("click", action);
    const find = byId<HTMLSelectElement>("find");

    press("start", () => this.seek(0));
    press("back", () => this.step(-1));
    press("play", () => this.toggle());
    press("step", () => this.step(1));
    press("end", () => this.seek(Infinity));
    press("clear", () => app.go(app.link.acting("clear", ["1"])));
    press("restart", () => app.go(app.link.atStart()));
    press("find-next", () => this.find(find.value, find.selectedOptions[0]?.text ?? ""));
    this.slider.addEventListener("input", () =>
      this.seek(this.slider.valueAsNumber, { passing: true }),
    );
    this.slider.addEventListener("change", () => this.seek(this.slider.valueAsNumber));
    this.wireAddress();
  }

  private wireAddress(): void {
    const field = byId<HTMLInputElement>("address");
    let last = "";
    const visit = async (text: string) => {
      const urls = text.split(/[\r\n]+/).map((line) => line.trim());
      this.pause();
      if (!urls.some(Boolean)) return;
      last = urls[urls.length - 1] ?? "";
      if (
        await this.app.go(this.app.link.acting("visit", urls.filter(Boolean)), { glide: Infinity })
      )
        field.value = "";
    };

    byId("address-form").addEventListener("submit", (event) => {
      event.preventDefault();
      visit(field.value);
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
      visit(text);
    });
  }

  private move(position: number, manner: Manner): Promise<boolean> {
    const at = Math.max(0, Math.min(position, this.app.view.play?.length ?? 0));
    return this.app.go(this.app.link.moving(at), { history: "replace", ...manner });
  }

  seek(position: number, manner: Manner = {}): void {
    this.pause();
    this.move(position, manner);
  }

  step(by: number): void {
    const play = this.app.view.play;
    if (play) this.seek(play.at + by, by > 0 && play.at < play.length ? { glide: Infinity } : {});
  }

  private async find(event: string, name: string): Promise<void> {
    this.pause();
    if (
      !(await this.app.go(
        this.app.link.moving(this.app.view.play?.at ?? 0).acting("until", [event]),
      ))
    )
      return;

    const play = this.app.view.play;
    await this.move(play?.at ?? 0, {});
    if (!play?.found) notify(`There is no further ${name} in these requests.`);
  }

  pause(): void {
    this.playing = undefined;
    byId("play").classList.remove("playing");
    byId("play-label").textContent = "Play";
  }

  async toggle(): Promise<void> {
    if (this.playing) return this.seek(this.app.view.play?.at ?? 0);

    const run = {};
    this.playing = run;
    byId("play").classList.add("playing");
    byId("play-label").textContent = "Pause";
    if (this.app.view.play?.at === this.app.view.play?.length) await this.move(0, {});
    for (let play = this.app.view.play; play && this.playing === run; play = this.app.view.play) {
      const rate = Number(byId<HTMLSelectElement>("speed").value);
      const ms = Math.max(1000 / rate, SHORTEST_TICK_MS);
      const next = play.at + Math.round((rate * ms) / 1000);
      const due = new Promise((resume) => setTimeout(resume, ms));
      const watched = ms >= SHORTEST_WATCHED_MS;

      if (next >= play.length) return this.seek(next, watched ? { glide: ms } : {});
      await this.move(next, watched ? { passing: true, glide: ms } : { passing: true });
      if (watched && this.app.view.verdict)
        speak(spokenVerdict(this.app.view.verdict, this.app.view.play));
      await due;
    }
    if (this.playing === run) this.pause();
  }

  paint({ at, length, lanes }: Play): void {
    // These stay focusable when there is nothing to do, so that the keyboard keeps its place.
    const idle = {
      start: at === 0,
      back: at === 0,
      play: length === 0,
      step: at === length,
      end: at === length,
    };
    for (const [id, isIdle] of Object.entries(idle))
      byId(id).setAttribute("aria-disabled", String(isIdle));

    const find = byId<HTMLSelectElement>("find");
    byId<HTMLOptionElement>("find-disagreement").disabled = lanes < 2;
    if (find.selectedOptions[0]?.disabled) find.selectedIndex = 0;
    this.slider.max = String(length);
    this.slider.value = String(at);
    byId("counter").textContent = `${formatCount(at)} / ${formatCount(length)}`;
  }
}
