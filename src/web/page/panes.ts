// A card for each pane. Cards stay from one view to the next, so that their figures can glide.

import type { App, Manner } from "./app";
import { byId, type Child, capitalized, fill, html } from "./dom";
import { CHARACTER, Drawing, type Picker, widthOf } from "./drawing";
import { boxesIn, drawFilter } from "./filter";
import { drawQueues } from "./queues";
import * as tables from "./tables";
import { deepestLevel, heightFor, levelsIn, TreeDrawing } from "./tree";
import type { Bodies, Pane, Picture, Room, View } from "./view";

/** A card's padding and border, on both sides together. */
const CARD_EDGES = 30;
const MOVE_MS = 400;

/** A lesson may speak of any node that a terminal would show. */
const LESSON_LEVELS = 16;
const LESSON_WIDTH = 580;

/** With `sparing`, only the marks that are in use are explained. */
function legendOf(pane: Pane, sparing: boolean): string {
  const join = (marks: [string, boolean][]) =>
    marks
      .flatMap(([text, used]) => (used || !sparing ? [text.replace(/ /g, "\u00a0")] : []))
      .join("   ");

  if (pane.kind === "queues") return pane.legend;
  if (pane.kind === "race") return "h hit   · miss   H M they disagree";
  if (pane.kind === "filter" && pane.exists)
    return join([
      ["▲ probe", pane.boxes.some((box) => box.probed)],
      ["▂ collisions", pane.boxes.some((box) => box.collisions > 0)],
    ]);
  if (pane.kind !== "tree") return "";

  const nodes = pane.pictures.flatMap((picture) => picture.nodes);
  return join([
    ["[ ] this request", nodes.some((node) => node.tone === "current")],
    ["━ searched", nodes.some((node) => node.tone === "path")],
    ["× next out", nodes.some((node) => node.tone === "bad")],
    ["+n folded", nodes.some((node) => node.folded !== "")],
  ]);
}

/** In free play these stand beside the drawings. */
const SIDE_PANES: Pane["kind"][] = ["stats", "entries"];

const inLesson = () => document.body.getAttribute("data-mode") === "lesson";

/** A lesson's drawings are small, and are enlarged where there is room. */
function drawingWidth(): number {
  const width = Math.max(widthOf(byId("panes")) - CARD_EDGES, 200);
  return inLesson() && width > LESSON_WIDTH
    ? Math.max(LESSON_WIDTH, Math.floor(width / 1.35))
    : width;
}

function treeHeight(): number {
  const windowHeight = (innerHeight * widthOf(document.documentElement)) / innerWidth;
  return Math.min(Math.max(Math.round((windowHeight - 760) / 40) * 40, 320), 520);
}

/** Most of a lesson's trees are small, and other panes need the room. */
function lessonTreeHeight(pictures: Picture[]): number {
  const deepest = deepestLevel(pictures);
  return Math.max(Math.min(44 + 46 * Math.max(deepest, 3), treeHeight()), heightFor(deepest + 1));
}

export function measureRoom(): Room {
  const width = drawingWidth();
  return {
    width,
    columns: Math.floor(width / CHARACTER),
    levels: inLesson() ? LESSON_LEVELS : levelsIn(treeHeight()),
    boxes: boxesIn(width),
  };
}

/** Leaves the children alone if they are right already, as moving one would take its focus. */
function arrange(parent: Element, children: Child[]): void {
  const wanted = children.filter(Boolean);
  if (
    wanted.length !== parent.childNodes.length ||
    wanted.some((child, i) => child !== parent.childNodes[i])
  )
    fill(parent, ...wanted);
}

export class Panes {
  private readonly cards = new Map<
    string,
    { card: HTMLElement; head: HTMLElement; body: HTMLElement }
  >();
  private readonly tree: TreeDrawing;
  private readonly rival: TreeDrawing;
  private readonly filter: Drawing;
  private readonly queues: Drawing;
  private readonly story = html("p", { class: "story" });

  constructor(
    private readonly app: App,
    private readonly pick: Picker,
  ) {
    this.tree = new TreeDrawing(pick);
    this.rival = new TreeDrawing(pick);
    this.filter = new Drawing("Cells of the filter", pick);
    this.queues = new Drawing("The policy's lists", pick);
  }

  paint(view: View, manner: Manner): void {
    const panes = view.panes ?? [];
    const beside = (pane: Pane) => view.play !== undefined && SIDE_PANES.includes(pane.kind);
    const cards = (some: Pane[]) => some.map((pane) => this.card(pane, view, manner));

    arrange(byId("panes"), cards(panes.filter((pane) => !beside(pane))));
    arrange(byId("side"), cards(panes.filter(beside)));
  }

  private card(pane: Pane, view: View, manner: Manner): HTMLElement {
    let parts = this.cards.get(pane.name);
    if (parts === undefined) {
      const [head, body] = [html("header"), html("div", { class: "body" })];
      parts = {
        card: html("section", { class: `card pane-${pane.kind}` }, head, body),
        head,
        body,
      };
      this.cards.set(pane.name, parts);
    }

    fill(
      parts.head,
      pane.title !== "" && html("h2", {}, capitalized(pane.title)),
      html("span", { class: "caption" }, pane.caption),
      html("span", { class: "legend" }, legendOf(pane, view.lesson !== undefined)),
    );
    arrange(parts.body, this.contents(pane, view, manner));
    return parts.card;
  }

  private twoTrees({ trees }: Bodies["trees"], width: number, ms: number): HTMLElement {
    const height = lessonTreeHeight(trees);
    const halves = trees.map((tree, i) => {
      const drawing = i === 0 ? this.tree : this.rival;
      drawing.play([tree], Math.floor(width / 2) - 8, height, ms);
      const caption = html("span", { class: "caption" }, ` height ${tree.height}`);
      return html("div", {}, html("h2", {}, tree.name, caption), drawing.element);
    });
    return html("div", { class: "halves" }, ...halves);
  }

  private contents(pane: Pane, view: View, manner: Manner): Child[] {
    const width = drawingWidth();
    const ms = manner.glide ?? (manner.passing ? 0 : MOVE_MS);

    switch (pane.kind) {
      case "tree": {
        if (!pane.exists) return [tables.empty("None: the index is a hash table.")];
        this.tree.play(
          pane.pictures,
          width,
          view.lesson ? lessonTreeHeight(pane.pictures) : treeHeight(),
          ms,
        );
        return [this.tree.element];
      }
      case "trees":
        return [this.twoTrees(pane, width, ms)];
      case "filter":
        if (!pane.exists) return [tables.empty("None: every request is looked up.")];
        drawFilter(this.filter, pane, width);
        return [this.filter.element];
      case "queues":
        drawQueues(this.queues, pane.queues, width, Math.min(ms, MOVE_MS));
        this.story.textContent = pane.story.join(" ");
        return [this.queues.element, this.story];
      case "owners":
        return pane.cells.length > 0
          ? tables.sharedCells(pane.cells, this.pick)
          : [tables.empty("Pick a cell.")];
      case "entries":
        return tables.entriesTable(pane, this.pick);
      case "stats":
        return tables.statsList(pane);
      case "log":
        return tables.logTable(pane);
      case "race":
        return tables.raceRows(pane, (lane) =>
          this.app.go(this.app.link.with({ lane, frame: undefined }), { history: "replace" }),
        );
      case "table":
        return tables.tablesAndNotes(pane);
      case "text":
        return [html("pre", { tabindex: 0 }, pane.lines.join("\n"))];
    }
  }
}
