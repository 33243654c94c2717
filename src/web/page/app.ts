// The page is a picture of one link. To change anything is to go to another link.

import { writeAddress } from "./address";
import { byId, capitalized, formatCount, notify } from "./dom";
import { readView } from "./engine";
import { Link } from "./link";
import type { Menu, Room, View } from "./view";

export interface Manner {
  /** What becomes of the address: a new entry for Back (the default), a changed one, or none. */
  history?: "push" | "replace" | "keep";
  /** More moves are about to follow, as when playing. */
  passing?: boolean;
  /** The milliseconds in which to play the last request's steps; without it they are skipped. */
  glide?: number;
  /** Takes the engine's refusal, in place of the usual notice. */
  refused?: (message: string) => void;
}

export interface Painter {
  room(): Room;
  paint(view: View, manner: Manner): void;
}

export const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class App {
  /** The link that is shown, or that is being worked towards. */
  link = new Link();
  view: View = {};
  /** The browser's address, while it is one that the engine refused. */
  refused: Link | undefined;
  private shown = this.link;
  private working = 0;
  private room = "";

  constructor(
    public menu: Menu,
    private readonly painter: Painter,
  ) {}

  /** A link with nothing but these fields. */
  linkTo(fields: Record<string, string | undefined>): Link {
    return new Link().with(fields).withVersion(this.menu.linkVersion);
  }

  /** False when the engine refused the link, or a later call took over. */
  async go(to: Link, manner: Manner = {}): Promise<boolean> {
    const link = manner.history === "keep" ? to : to.withVersion(this.menu.linkVersion);

    this.link = link;
    this.setWorking(1);
    try {
      const view = await this.reach(link, manner);
      if (view === undefined) return false;
      this.view = view;
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      this.link = this.shown;
      if (manner.refused) manner.refused(message);
      else notify(capitalized(message));
      return false;
    } finally {
      this.setWorking(-1);
    }
    this.shown = link;
    if (manner.history !== "keep") {
      this.refused = undefined;
      notify("");
      writeAddress(link, manner.history !== "replace", manner.passing ?? false);
    }

    this.room = JSON.stringify(this.painter.room());
    this.painter.paint(this.view, manner);
    await this.refit();
    return true;
  }

  /** Draws again if the room has changed, as with the window's size or the kind of view. */
  async refit(): Promise<void> {
    if (this.working === 0 && this.room !== JSON.stringify(this.painter.room()))
      await this.go(this.link, { history: "keep", passing: true });
  }

  private setWorking(change: number): void {
    this.working += change;
    document.querySelector("main")?.setAttribute("aria-busy", String(this.working > 0));
    byId("working").hidden = true;
  }

  /** The engine works a few milliseconds at a time, so that the page stays alive. */
  private async reach(link: Link, manner: Manner): Promise<View | undefined> {
    const glide = manner.glide !== undefined && !lessMotion.matches;

    for (let calls = 0; this.link === link; calls++) {
      const view = await readView(link.text, this.painter.room(), glide);
      if (view.busy === undefined) return this.link === link ? view : undefined;
      byId("working").hidden = calls < 5;
      byId("working").textContent = `Working: request ${formatCount(view.busy)}`;
      await new Promise((resume) => setTimeout(resume));
    }
    return undefined;
  }
}
