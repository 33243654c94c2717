// The card about the node or the cell that was picked.

import type { App } from "./app";
import { button, byId, counted, fill, html, speak, textOf } from "./dom";
import type { Picker } from "./drawing";
import { sharedCells } from "./tables";
import type { Pick } from "./view";

export function unpick(app: App): void {
  app.go(app.link.without("node", "cell"), { history: "replace" });
}

/** Picking the same thing again lets it go. */
export function pickerOf(app: App): Picker {
  return async (field, value) => {
    if (app.link.get(field) === String(value)) return unpick(app);
    if (
      await app.go(app.link.without("node", "cell").with({ [field]: value }), {
        history: "replace",
      })
    )
      speak(textOf(byId("pick")));
  };
}

function aboutNode(app: App, node: NonNullable<Pick["node"]>): HTMLElement[] {
  const act = (action: string) => () =>
    app.go(app.link.acting(action, [String(node.id)]), { glide: Infinity });
  const facts = node.cached
    ? ["Cached", counted(node.visits ?? 0, "visit"), node.size]
    : ["Not cached"];
  return [
    html("p", { class: "mono" }, node.url),
    html(
      "p",
      { class: "row" },
      html("span", { class: "faint" }, facts.filter(Boolean).join(", ")),
      button({ "data-key": "visit" }, act("revisit"), "Visit"),
      node.cached && button({ "data-key": "remove" }, act("remove"), "Remove"),
    ),
  ];
}

export function paintPick(app: App, pick: Pick | undefined): void {
  const card = byId("pick");

  card.hidden = pick === undefined;
  if (pick === undefined) return;
  fill(
    card,
    html(
      "header",
      {},
      html("h2", {}, pick.node ? "This URL and its cells" : "Who shares this cell"),
      button(
        { class: "quiet", "aria-label": "Close", "data-key": "close" },
        () => unpick(app),
        "✕",
      ),
    ),
    ...(pick.node ? aboutNode(app, pick.node) : []),
    ...sharedCells(pick.cells, pickerOf(app)),
  );
}
