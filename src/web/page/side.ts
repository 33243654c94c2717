// The panes beside the main picture. Those that have something to say come first, and are open.

import type { App } from "./app";
import { button, byId, capitalized, fill, html, setAttributes } from "./dom";
import { paintPicture } from "./pictures";
import type { Item, Play, Scene } from "./view";

/** These have places of their own, or repeat another. */
const NOT_HERE = ["verdict", "page", "owners", "summary"];
const MOST_HEIGHT = 380;

export class Side {
  /** The user's own choices, which outweigh what is due. */
  private readonly chosen = new Map<string, boolean>();
  private readonly cards = new Map<string, HTMLElement>();

  constructor(private readonly app: App) {}

  private card({ name, summary }: Item): HTMLElement {
    const { app } = this;
    const enlarge = () => {
      scrollTo(0, 0);
      app.go(app.link.with({ pane: name }), { history: "replace" });
    };
    const card =
      this.cards.get(name) ??
      html(
        "section",
        { class: "card", "data-pane": name, "aria-label": capitalized(summary) },
        html("div", { class: "picture" }),
        button(
          {
            class: "quiet enlarge",
            title: "Make this the main picture",
            "aria-label": `Enlarge ${name}`,
          },
          enlarge,
          "⤢",
        ),
      );

    this.cards.set(name, card);
    return card;
  }

  private chip({ name, title, summary }: Item, isOpen: boolean): HTMLElement {
    const toggle = () => {
      this.chosen.set(name, !isOpen);
      this.app.redraw();
    };
    return button(
      { "aria-pressed": String(isOpen), title: summary, "data-key": name },
      toggle,
      capitalized(title),
    );
  }

  async paint(play: Play, scene: Scene): Promise<void> {
    const panes = this.app.menu.panes.filter(
      ({ name }) => !NOT_HERE.includes(name) && !scene.pictures.includes(name),
    );
    const due = [
      ...play.due,
      ...(this.app.link.hasReferenceString() ? ["frames"] : []),
      ...(scene.pictures.includes("story") ? [] : ["story"]),
      ...(play.at > 0 ? ["stats"] : []),
    ];
    const rank = ({ name }: Item) => (due.includes(name) ? due.indexOf(name) : -1);
    const open = panes
      .filter(({ name }) => this.chosen.get(name) ?? due.includes(name))
      .sort((a, b) => rank(a) - rank(b));
    const cards = open.map((pane) => this.card(pane));
    const list = byId("cards");

    if (cards.length !== list.children.length || cards.some((card, i) => card !== list.children[i]))
      fill(list, ...cards);
    fill(byId("chips"), ...panes.map((pane) => this.chip(pane, open.includes(pane))));
    setAttributes(byId("panes"), { hidden: play.length === 0 });
    await Promise.all(
      open.map(({ name }, i) =>
        paintPicture(cards[i]?.firstElementChild as HTMLElement, [name], 1.1, MOST_HEIGHT),
      ),
    );
  }
}
