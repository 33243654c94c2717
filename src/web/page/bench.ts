// The simulator and the lessons: a main picture, with its words and controls around it.

import type { App, Manner } from "./app";
import { Bar } from "./bar";
import { button, byId, fill, html, onClick, setAttributes, setMarkup, speak, textOf } from "./dom";
import { switchTo } from "./files";
import { watchKeys } from "./keys";
import { paintLesson } from "./lesson";
import { paintPicture, watchActions } from "./pictures";
import { Settings } from "./settings";
import { Side } from "./side";
import { paintSliders } from "./sliders";
import { Transport } from "./transport";
import type { Play, Scene, View, Words } from "./view";
import { inWords } from "./wording";

/** A picture is enlarged by 1 for each 700 pixels of its width, within these bounds. */
const ZOOM = { pixels: 700, least: 1.15, most: 1.6 };

/** The most that a picture gets where the page scrolls, as a lesson's does on a phone. */
const FLOWING_HEIGHT = 380;

function paintWords(id: string, words: Words | undefined): void {
  const box = byId(id);

  box.hidden = words === undefined;
  setMarkup(box.querySelector(".words") ?? box, words?.html);
  fill(box.querySelector(".note") ?? box, words?.note);
}

export class Bench {
  readonly transport: Transport;
  private readonly bar: Bar;
  private readonly settings: Settings;
  private readonly side: Side;

  constructor(private readonly app: App) {
    const pause = () => this.transport.pause();

    this.transport = new Transport(app);
    this.bar = new Bar(app, pause);
    this.settings = new Settings(app);
    this.side = new Side(app);
    watchActions(app, pause);
    watchKeys(app, this.transport);
    for (const field of ["revisit", "remove"])
      onClick(`pick-${field}`, () =>
        app.go(app.link.acting(field, [app.link.get("node") ?? ""]).without("node")),
      );
    onClick("pick-close", () => app.go(app.link.without("node", "cell"), { history: "replace" }));
  }

  private paintWelcome(play: Play): void {
    const { app } = this;
    const opener = (text: string, source: Record<string, string | undefined>) =>
      button({}, () => app.go(switchTo(app, source)), text);
    const [lesson] = app.menu.lessons;

    byId("welcome").hidden = play.at > 0 && !play.browses;
    fill(
      byId("welcome-links"),
      lesson &&
        html(
          "a",
          { class: "button", href: `#${app.linkTo({ lesson: lesson.name }).text}` },
          lesson.own ? lesson.title : "Start the first lesson",
        ),
      play.browses && opener("Open the demo", { demo: app.menu.demos[0]?.name }),
      ...(play.browses ? app.menu.files.map((file) => opener(`Open ${file}`, { file })) : []),
    );
  }

  private paintPlay(view: View, play: Play, manner: Manner): void {
    const { link, menu } = this.app;
    const source =
      link.get("file") ?? menu.demos.find(({ name }) => name === link.get("demo"))?.title;

    document.body.classList.toggle("browsing", play.browses);
    setAttributes(byId("transport"), { hidden: false });
    fill(
      byId("notes"),
      source &&
        html(
          "p",
          { class: "card" },
          play.browses ? "Browsing " : "Playing ",
          html("b", {}, source),
        ),
      ...play.notes.map((note) => html("p", { class: "remark" }, inWords(note))),
    );
    byId("finder").hidden = play.browses && play.at === play.length && play.lanes === 1;
    this.bar.paint(play);
    this.paintWelcome(play);
    if (!manner.passing) this.settings.paint(view);
  }

  async paint(view: View, scene: Scene, manner: Manner): Promise<void> {
    const { app } = this;
    const { play, lesson } = view;
    const picture = byId("picture");

    if (play) this.paintPlay(view, play, manner);
    if (lesson) paintLesson(app, lesson);
    if (lesson) byId<HTMLInputElement>("address").placeholder = "Try a URL of your own";
    this.transport.paint(view);
    paintSliders(app, view);
    paintWords("tab", scene.page);
    paintWords("verdict", scene.verdict);
    paintWords("pick", scene.owners);
    byId("pick-moves").hidden = app.link.get("node") === undefined;
    picture.hidden = scene.pictures.length === 0;

    const byWidth = Math.min(Math.max(picture.clientWidth / ZOOM.pixels, ZOOM.least), ZOOM.most);
    const zoom = lesson && picture.clientWidth > ZOOM.pixels ? ZOOM.most : byWidth;
    const height =
      getComputedStyle(picture).flexGrow === "0" ? FLOWING_HEIGHT : picture.clientHeight;
    // The words come first, as the pictures get the room that they leave.
    await Promise.all([
      paintPicture(picture, scene.pictures, zoom, height),
      play && this.side.paint(play, scene),
    ]);

    const reads = lesson && !app.link.hasActions() && !this.transport.isInSteps;
    if (!manner.passing)
      speak(
        textOf(byId(reads ? "lesson-page" : "verdict"))
          .replace(/\s+/g, " ")
          .trim(),
      );
  }
}
