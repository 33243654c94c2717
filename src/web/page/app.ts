// The page is a picture of one link. To change anything is to go to another link.

import { writeAddress } from "./address";
import { byId, formatCount, notify } from "./dom";
import { readView } from "./engine";
import { Link } from "./link";
import type { Menu, View } from "./view";
import { messageOf } from "./wording";

export interface Manner {
  /** What becomes of the address: a new entry for Back (the default), a changed one, or none. */
  history?: "push" | "replace" | "keep";
  /** More moves are about to follow, as when playing. */
  passing?: boolean;
  /** Where the link adds several requests, such as a page's files, they are shown in turn. */
  unfolds?: boolean;
  /** Takes the engine's refusal, in place of the usual notice. */
  refused?: (message: string) => void;
}

export const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The time for each request that unfolds, and for all of them; and how many may. */
const UNFOLD_MS = 900;
const UNFOLD_ALL_MS = 5000;
const MOST_UNFOLDED = 30;

export class App {
  /** The link that is shown, or that is being worked towards. */
  link = new Link();
  view: View = {};
  /** The browser's address, while it is one that the engine refused. */
  refused: Link | undefined;
  private shown = this.link;
  private errand = {};
  private working = 0;

  constructor(
    public menu: Menu,
    private readonly paint: (view: View, manner: Manner) => Promise<void>,
  ) {}

  /** A link with nothing but these fields. */
  linkTo(fields: Record<string, string | undefined>): Link {
    return new Link().with({ v: this.menu.linkVersion, ...fields }).sealed();
  }

  /** False when the engine refused the link. */
  async go(to: Link, manner: Manner = {}): Promise<boolean> {
    const link = manner.history === "keep" ? to : to.sealed();
    const errand = {};
    const from = this.view.play?.at ?? 0;

    this.link = link;
    this.errand = errand;
    this.setWorking(1);
    try {
      const view = await this.reach(link, errand);
      if (view === undefined) return true;
      this.shown = link;
      if (manner.history !== "keep") {
        this.refused = undefined;
        notify("");
        writeAddress(link, manner.history !== "replace", manner.passing ?? false);
      }

      const added = (view.play?.at ?? 0) - from;
      if (manner.unfolds && added > 1 && added <= MOST_UNFOLDED && !lessMotion.matches)
        await this.unfold(from, added, errand);
      else await this.show(view, manner);
      return true;
    } catch (error) {
      if (this.errand === errand) this.link = this.shown;
      // The engine must be where the page is, for the next drawing.
      await this.reach(this.link, this.errand).catch(() => {});
      (manner.refused ?? notify)(messageOf(error));
      return false;
    } finally {
      this.setWorking(-1);
    }
  }

  /** Draws again, as when the room has changed. */
  async redraw(): Promise<void> {
    if (this.working === 0) await this.go(this.link, { history: "keep", passing: true });
  }

  private show(view: View, manner: Manner): Promise<void> {
    this.view = view;
    return this.paint(view, manner);
  }

  private async unfold(from: number, count: number, errand: object): Promise<void> {
    for (let done = 1; done <= count; done++) {
      const view = await this.reach(
        done < count ? this.link.moving(from + done) : this.link,
        errand,
      );
      if (view === undefined) return;
      await this.show(view, { passing: done < count });
      if (done < count)
        await new Promise((resume) =>
          setTimeout(resume, Math.min(UNFOLD_MS, UNFOLD_ALL_MS / count)),
        );
    }
  }

  private setWorking(change: number): void {
    this.working += change;
    document.querySelector("main")?.setAttribute("aria-busy", String(this.working > 0));
    if (this.working === 0) byId("working").hidden = true;
  }

  /** The engine works a few milliseconds at a time, so that a later errand can take over. */
  private async reach(link: Link, errand: object): Promise<View | undefined> {
    const timer = setTimeout(() => byId("working").removeAttribute("hidden"), 300);

    byId("working").textContent = "Reading…";
    try {
      while (this.errand === errand) {
        const view = await readView(link.text);
        if (view.busy === undefined) return this.errand === errand ? view : undefined;
        byId("working").textContent = `Working: request ${formatCount(view.busy)}`;
      }
      return undefined;
    } finally {
      clearTimeout(timer);
      byId("working").hidden = true;
    }
  }
}
