// Puts the page together.

import { readAddress, watchAddress } from "./address";
import { App, type Manner } from "./app";
import { Controls } from "./controls";
import { byId, fill, html, notify, setAttributes, speak, textOf } from "./dom";
import { readMenu, replay } from "./engine";
import { acceptFiles, restoreFiles } from "./files";
import { watchKeys } from "./keys";
import { paintLesson } from "./lesson";
import { paintList } from "./list";
import { measureRoom, Panes } from "./panes";
import { paintPick, pickerOf } from "./pick";
import { paintQuiz } from "./quiz";
import { Settings } from "./settings";
import { paintVerdict, spokenVerdict } from "./verdict";
import type { Menu, Play, View } from "./view";

/** The style sheet shows the parts of the page that belong to the mode. */
function setMode(mode: string): void {
  if (document.body.getAttribute("data-mode") === mode) return;
  document.body.setAttribute("data-mode", mode);
  byId(mode === "lesson" ? "lesson-address" : "play-address").append(byId("address-form"));
  scrollTo(0, 0);
}

class Page {
  readonly app: App;
  private readonly controls: Controls;
  private readonly settings: Settings;
  private readonly panes: Panes;

  constructor(menu: Menu) {
    this.app = new App(menu, {
      room: measureRoom,
      paint: (view, manner) => this.paint(view, manner),
    });
    this.controls = new Controls(this.app);
    this.settings = new Settings(this.app);
    this.panes = new Panes(this.app, pickerOf(this.app));

    acceptFiles(this.app, () => this.settings.build());
    watchAddress(() => this.follow());
    watchKeys(this.app, this.controls);
    addEventListener("resize", () => this.app.refit());
    byId("notice-close").addEventListener("click", () => notify(""));
    byId("copy").addEventListener("click", () => this.copyLink());
    byId("tab-lessons").setAttribute("href", `#${this.app.linkTo({ lesson: "" }).text}`);
    byId("tab-quiz").setAttribute("href", `#${this.app.linkTo({ quiz: "" }).text}`);
    byId("tab-play").setAttribute("href", `#${this.app.linkTo({}).text}`);
    byId<HTMLDetailsElement>("settings").open = matchMedia("(min-width: 60em)").matches;
  }

  /** Shows what the browser's address says. A broken link stays there, to be mended. */
  async follow(): Promise<void> {
    const link = readAddress();
    const refused = (message: string) => {
      this.app.refused = link;
      notify(`This link cannot be opened: ${message}`);
    };

    this.controls.pause();
    this.app.refused = undefined;
    notify("");
    // With the layout in place, the first drawing is made for the right room.
    if (link.get("quiz") === undefined && link.get("lesson") !== "")
      setMode(link.get("lesson") ? "lesson" : "play");
    await this.app.go(link, { history: "keep", refused });
    if (this.app.refused) await this.app.go(this.app.link, { history: "keep" });
  }

  private async copyLink(): Promise<void> {
    const address = new URL(
      `#${this.app.link.withVersion(this.app.menu.linkVersion).text}`,
      location.href,
    ).href;
    try {
      await navigator.clipboard.writeText(address);
      notify("The link to this moment is on the clipboard.");
    } catch {
      notify("The browser's address bar holds the link to this moment; copy it from there.");
    }
  }

  private paintWelcome(play: Play): void {
    const { app } = this;
    const start = (text: string, fields: Record<string, string | undefined>) =>
      html("a", { class: "button", href: `#${app.linkTo(fields).text}` }, text);
    const [lesson] = app.menu.lessons;

    byId("welcome-text").textContent =
      play.length > 0
        ? `${play.trace ?? "Your visits"}: press Play, or Step for one request at a time.`
        : "The cache is empty. Type a URL above and press Enter: the first visit is a miss. Then visit it again.";
    fill(
      byId("welcome-links"),
      play.length === 0 && start("Open the demo", { demo: app.menu.demos[0]?.name }),
      ...(play.length === 0 ? app.menu.files.map((file) => start(`Open ${file}`, { file })) : []),
      lesson &&
        start(lesson.own ? lesson.title : "Start the first lesson", { lesson: lesson.name }),
    );
  }

  private paint(view: View, manner: Manner): void {
    const { app } = this;
    const mode = view.play ? "play" : view.lesson ? "lesson" : view.quiz ? "quiz" : "list";
    const tab = view.play ? "play" : view.lesson || view.list === "lessons" ? "lessons" : "quiz";
    const title = view.lesson?.title ?? view.quiz?.title;

    setMode(mode);
    document.title = title ? `${title} · splaycache` : "splaycache";
    for (const name of ["play", "lessons", "quiz"])
      setAttributes(byId(`tab-${name}`), { "aria-current": name === tab && "page" });

    byId("welcome").hidden = !view.play || view.verdict !== undefined;
    if (view.play) {
      // The tab leads back to where free play was left.
      byId("tab-play").setAttribute("href", `#${app.link.withVersion(app.menu.linkVersion).text}`);
      this.controls.paint(view.play);
      if (!manner.passing) this.settings.paint(view.play);
      this.paintWelcome(view.play);
    }
    if (view.lesson) paintLesson(app, view.lesson);
    if (view.quiz) paintQuiz(app, view.quiz);
    if (view.list) paintList(app, view.list);
    paintVerdict(app, view.verdict);
    paintPick(app, view.pick);
    this.panes.paint(view, manner);

    if (manner.passing) return;
    const words =
      view.lesson && !app.link.hasActions() && !app.link.get("frame")
        ? textOf(byId("lesson-page"))
        : "";
    if (words !== "" || view.verdict)
      speak(words || (view.verdict ? spokenVerdict(view.verdict, view.play) : ""));
  }
}

function followTheme(): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const use = (on: boolean) =>
    byId("theme").setAttribute(
      "aria-pressed",
      String(document.documentElement.classList.toggle("dark", on)),
    );

  use(dark.matches);
  dark.addEventListener("change", () => use(dark.matches));
  byId("theme").addEventListener("click", () =>
    use(!document.documentElement.classList.contains("dark")),
  );
}

async function start(): Promise<void> {
  followTheme();
  await restoreFiles();
  await new Page(await readMenu()).follow();
}

const ready = start();
ready.catch((error: Error) =>
  notify(`The page could not start, and may need a newer browser: ${error.message}`),
);
Object.assign(window, { splaycache: { ready, replay } });
