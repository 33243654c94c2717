// The buttons that move through the requests, and through the steps of one.

import type { App, Manner } from "./app";
import { byId, formatCount, notify, onClick } from "./dom";
import type { View } from "./view";

/** At higher speeds, several requests are taken at a time. */
const SHORTEST_TICK_MS = 60;

export class Transport {
  private readonly slider = byId<HTMLInputElement>("position");
  private playing: object | undefined;

  constructor(private readonly app: App) {
    const find = byId<HTMLSelectElement>("find");

    onClick("start", () => this.seek(0));
    onClick("earlier", () => this.step(-1));
    onClick("play", () => this.toggle());
    onClick("later", () => this.step(1));
    onClick("end", () => this.seek(Infinity));
    onClick("steps", () => this.toggleSteps());
    onClick("find-next", () => this.find(find.value, find.selectedOptions[0]?.text ?? ""));
    this.slider.addEventListener("input", () =>
      this.seek(this.slider.valueAsNumber, { passing: true }),
    );
    this.slider.addEventListener("change", () => this.seek(this.slider.valueAsNumber));
  }

  private move(position: number, manner: Manner): Promise<boolean> {
    const at = Math.max(0, Math.min(position, this.app.view.play?.length ?? 0));
    return this.app.go(this.app.link.moving(at), { history: "replace", ...manner });
  }

  private seek(position: number, manner: Manner = {}): void {
    this.pause();
    this.move(position, manner);
  }

  /** Stays at the request that is on view, even if the link has gone further. */
  private showStep(frame: number): void {
    const { link, view } = this.app;

    this.pause();
    this.app.go((view.play ? link.moving(view.play.at) : link).with({ frame }), {
      history: "replace",
    });
  }

  get isInSteps(): boolean {
    return Number(this.app.link.get("frame") ?? 0) > 0;
  }

  toggleSteps(): void {
    const steps = this.app.view.scene?.steps;

    if (this.isInSteps) this.app.go(this.app.link.without("frame"), { history: "replace" });
    else if (steps && steps.count > 0) this.showStep(steps.after);
  }

  /** By one step while those are shown, where the first and the last are ends; else by one request. */
  step(by: number): void {
    const { play, scene } = this.app.view;
    const next = by > 0 ? scene?.steps.after : scene?.steps.before;

    if (this.isInSteps && next) this.showStep(next);
    else if (!this.isInSteps && play) this.seek(play.at + by);
  }

  private async find(event: string, name: string): Promise<void> {
    const from = this.app.view.play?.at ?? 0;

    this.pause();
    if (!(await this.app.go(this.app.link.moving(from).acting("until", [event])))) return;

    const play = this.app.view.play;
    await this.move(play?.found ? play.at : from, {});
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

      if (next >= play.length) return this.seek(next);
      await this.move(next, { passing: rate > 1 });
      await due;
    }
    if (this.playing === run) this.pause();
  }

  paint({ play, scene }: View): void {
    const { at = 0, length = 0, lanes = 1 } = play ?? {};
    const { isInSteps } = this;
    // These stay focusable when there is nothing to do, so that the keyboard keeps its place.
    const idle = {
      start: at === 0,
      earlier: isInSteps ? !scene?.steps.before : at === 0,
      play: length === 0,
      later: isInSteps ? !scene?.steps.after : at === length,
      end: at === length,
      steps: !scene?.steps.count,
    };
    const find = byId<HTMLSelectElement>("find");

    for (const [id, isIdle] of Object.entries(idle))
      byId(id).setAttribute("aria-disabled", String(isIdle));
    byId("transport").classList.toggle("in-steps", isInSteps);
    byId("earlier-label").textContent = isInSteps ? "Earlier" : "Rewind";
    byId("later-label").textContent = isInSteps ? "Later" : "Next";
    byId("steps").textContent = isInSteps ? "Leave the steps" : "Step by step";
    byId<HTMLOptionElement>("find-disagreement").disabled = lanes < 2;
    if (find.selectedOptions[0]?.disabled) find.selectedIndex = 0;
    this.slider.max = String(length);
    this.slider.value = String(at);
    byId("counter").textContent = `${formatCount(at)} / ${formatCount(length)}`;
  }
}
