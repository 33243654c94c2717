// Puts the page together.

import { readAddress, watchAddress } from "./address";
import { Analyse } from "./analyse";
import { App, type Manner } from "./app";
import { Bench } from "./bench";
import { byId, notify, onClick, onFiles, setAttributes } from "./dom";
import { replay, rereadMenu, run } from "./engine";
import { openFiles, restoreFiles, watchDrops } from "./files";
import type { Link } from "./link";
import { paintList } from "./list";
import { recall, remember } from "./memory";
import { paintQuiz } from "./quiz";
import { watchSaving } from "./save";
import { Teach } from "./teach";
import type { Menu, View } from "./view";
import { messageOf } from "./wording";

/** Each tab, with the fields of its first link. */
const TABS: Record<string, Record<string, string>> = {
  play: {},
  lessons: { lesson: "" },
  topics: { quiz: "" },
  analyse: { tab: "analyse" },
  teach: { tab: "teach" },
};

function tabOf(view: View): string {
  return view.play ? "play" : view.lesson ? "lessons" : view.quiz ? "topics" : (view.tab ?? "");
}

class Page {
  private readonly app: App;
  private readonly bench: Bench;
  private readonly analyse: Analyse;
  private readonly teach: Teach;

  constructor(menu: Menu) {
    this.app = new App(menu, (view, manner) => this.paint(view, manner));
    this.bench = new Bench(this.app);
    this.analyse = new Analyse(menu);
    this.teach = new Teach(menu);

    watchDrops((files) => this.take(files));
    watchAddress(() => this.follow());
    addEventListener("resize", () => this.app.redraw());
    watchSaving(this.app);
    onFiles("open-file", (files) => this.take(files));
    onClick("notice-close", () => notify(""));
    onClick("copy", () => this.copyLink());
  }

  private async take(files: File[]): Promise<void> {
    const { tab } = this.app.view;

    this.bench.transport.pause();
    try {
      await (tab === "analyse"
        ? this.analyse.take(files)
        : tab === "teach"
          ? this.teach.take(files)
          : openFiles(this.app, files));
    } catch (error) {
      notify(messageOf(error));
    }
  }

  /** Shows what the browser's address says. A broken link stays there, to be mended. */
  async follow(): Promise<void> {
    const { app } = this;
    const link = readAddress().text === "" ? app.linkTo({}) : readAddress();
    const refused = (message: string) => {
      app.refused = link;
      notify(`This link cannot be opened. ${message}`);
    };

    this.bench.transport.pause();
    app.refused = undefined;
    scrollTo(0, 0);
    notify("");
    if (!(await app.go(link, { history: "keep", refused })))
      await app.go(app.link.text === "" ? app.linkTo({}) : app.link, { history: "keep" });
  }

  private async copyLink(): Promise<void> {
    try {
      await navigator.clipboard.writeText(
        new URL(`#${this.app.link.sealed().text}`, location.href).href,
      );
      notify("The link to this moment is on the clipboard.");
    } catch {
      notify("The browser's address bar holds the link to this moment; copy it from there.");
    }
  }

  /** Another tab leads back to where it was left, and the present one to its list. */
  private paintTabs(present: string, link: Link): void {
    remember(`tab ${present}`, link.sealed().text, true);
    for (const [tab, fields] of Object.entries(TABS)) {
      const left = tab !== present || tab === "play" ? recall(`tab ${tab}`, true) : undefined;
      setAttributes(byId(`tab-${tab}`), {
        href: `#${left ?? this.app.linkTo(fields).text}`,
        "aria-current": tab === present && "page",
      });
    }
  }

  /** The style sheet shows the parts of the page that belong to the mode. */
  private setMode(mode: string): void {
    if (document.body.getAttribute("data-mode") === mode) return;
    document.body.setAttribute("data-mode", mode);
    scrollTo(0, 0);
    if (mode === "play" && matchMedia("(pointer: fine)").matches) byId("address").focus();
    else byId("address").blur();
  }

  private async paint(view: View, manner: Manner): Promise<void> {
    const { app } = this;
    const tab = tabOf(view);
    const isList = view.tab === "lessons" || view.tab === "topics";
    const title = view.lesson?.title ?? view.quiz?.title;

    if (!(tab in TABS)) throw new Error(`the page has no tab "${tab}"`);
    this.setMode(view.lesson ? "lesson" : view.quiz ? "quiz" : isList ? "list" : tab);
    document.title = title ? `${title} · splaycache` : "splaycache";
    this.paintTabs(tab, app.link);
    if (view.quiz) paintQuiz(app, view.quiz);
    if (isList) paintList(app, view.tab === "lessons" ? "lessons" : "topics");
    if (view.scene) await this.bench.paint(view, view.scene, manner);

    // A control that has gone must not take the keyboard's place with it.
    const focused = document.activeElement;
    if (focused === document.body || focused?.getClientRects().length === 0)
      byId(view.lesson ? "lesson-heading" : "main").focus({ preventScroll: true });
  }
}

function followTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const use = (dark = (recall("colours") ?? (system.matches ? "dark" : "")) === "dark") =>
    byId("theme").setAttribute(
      "aria-pressed",
      String(document.documentElement.classList.toggle("dark", dark)),
    );

  use();
  system.addEventListener("change", () => use());
  onClick("theme", () => {
    const dark = !document.documentElement.classList.contains("dark");
    remember("colours", dark ? "dark" : "light");
    use(dark);
  });
}

async function start(): Promise<void> {
  followTheme();
  await restoreFiles();
  await new Page(await rereadMenu()).follow();
}

const ready = start();
ready.catch((error: Error) =>
  notify(`The page could not start, and may need a newer browser: ${error.message}`),
);
Object.assign(window, { splaycache: { ready, replay, run } });
