// Places the engine's drawings, and moves what is in them from one drawing to the next.

import { type App, lessMotion } from "./app";
import { setAttributes, setMarkup } from "./dom";
import { draw } from "./engine";

const GLIDE = { duration: 450, easing: "ease-in-out" };
const THINGS = "g[data-name]";
const BUTTONS = "g[data-action]";

function placesIn(box: Element): Map<string | null, DOMRect> {
  const things = [...box.querySelectorAll(THINGS)];
  return new Map(
    things.map((thing) => [thing.getAttribute("data-name"), thing.getBoundingClientRect()]),
  );
}

/** What was there before glides to its new place, and the lines between come in afterwards. */
function glide(box: Element, before: Map<string | null, DOMRect>): void {
  const things = [...box.querySelectorAll(THINGS)];
  const names = things.map((thing) => thing.getAttribute("data-name"));
  const moves = things.flatMap((thing, i) => {
    const [from, to] = [before.get(names[i] ?? null), thing.getBoundingClientRect()];
    if (
      from === undefined ||
      names.indexOf(names[i] ?? null) !== names.lastIndexOf(names[i] ?? null)
    )
      return [];
    const [x, y] = [from.x + from.width / 2 - to.x - to.width / 2, from.y - to.y];
    return Math.hypot(x, y) > 8 ? [{ thing, transform: `translate(${x}px, ${y}px)` }] : [];
  });

  for (const { thing, transform } of moves)
    thing.animate([{ transform }, { transform: "none" }], GLIDE);
  for (const line of moves.length > 0 ? box.querySelectorAll("svg > path") : [])
    line.animate([{ opacity: 0 }, { opacity: 0, offset: 0.6 }, {}], GLIDE);
}

/** Draws the panes to fit the box. One with no height of its own gets up to `height`. */
export async function paintPicture(
  box: HTMLElement,
  panes: string[],
  zoom: number,
  height = box.clientHeight,
): Promise<void> {
  box.classList.add("stale");

  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const markup = await draw(
    panes,
    Math.max(box.clientWidth, 200),
    Math.max(height, 100),
    (zoom * rem) / 16,
  );
  const before = lessMotion.matches ? undefined : placesIn(box);

  box.classList.remove("stale");
  setMarkup(box, [markup]);
  box.querySelectorAll(BUTTONS).forEach((thing, i) => {
    // Tab stops once in a picture, and the arrows go on from there.
    const stops = box.contains(document.activeElement) ? thing === document.activeElement : i === 0;
    setAttributes(thing, {
      role: "button",
      tabindex: stops ? 0 : -1,
      "aria-label": thing.textContent?.trim() || thing.getAttribute("data-action") || "",
    });
  });
  if (before) glide(box, before);
}

/** An action is a field of a link, such as "node=3" or "do=click 1". */
function act(app: App, action: string): void {
  const [name = "", value = ""] = action.split(/=(.*)/);
  const isPick = name === "node" || name === "cell";

  if (name === "do") app.go(app.link.acting(name, [value]), { unfolds: true });
  else if (name === "quiz") app.go(app.linkTo({ quiz: value }));
  else if (isPick && app.link.get(name) === value)
    app.go(app.link.without(name), { history: "replace" });
  else app.go(app.link.without("node", "cell").with({ [name]: value }), { history: "replace" });
}

export function watchActions(app: App, acting: () => void): void {
  const thingAt = ({ target }: Event) =>
    target instanceof Element ? target.closest("[data-action]") : null;
  const take = (thing: Element | null) => {
    if (thing === null) return;
    acting();
    act(app, thing.getAttribute("data-action") ?? "");
  };

  document.addEventListener("click", (event) => take(thingAt(event)));
  document.addEventListener("keydown", (event) => {
    const thing = thingAt(event);
    const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Enter: 0, " ": 0 }[
      event.key
    ];
    if (!(thing instanceof SVGElement) || by === undefined) return;

    const all = [...(thing.ownerSVGElement?.querySelectorAll<SVGElement>(BUTTONS) ?? [])];
    event.preventDefault();
    if (by === 0) take(thing);
    else all[all.indexOf(thing) + by]?.focus();
  });
}
