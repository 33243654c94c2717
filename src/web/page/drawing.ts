// What the SVG drawings share: their scale, their keys, and figures that glide from place to place.

import { lessMotion } from "./app";
import { type Child, fill, setAttributes, svg } from "./dom";

/** Drawings are laid out as if a rem were 16 units, and so grow with the text on a projector. */
export function widthOf(element: Element): number {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return Math.floor((element.clientWidth * 16) / rem);
}

/** The width of a character of a label. */
export const CHARACTER = 7.8;

export interface Point {
  x: number;
  y: number;
}

/** Something in a drawing that can be picked. */
export interface Figure extends Point {
  key: string;
  /** The link's field and value that pick it. */
  field: "node" | "cell";
  value: number;
  name: string;
  classes: string;
  parts: Child[];
}

export type Picker = (field: "node" | "cell", value: number) => void;

interface Sprite extends Point {
  element: SVGGElement;
  figure: Figure;
}

/** An SVG that is one stop for Tab. The arrows move between its figures, and Enter picks one. */
export class Drawing {
  readonly element = svg("svg", { role: "group" });
  /** For whatever is not a figure. */
  readonly backdrop = svg("g", { "aria-hidden": "true" });
  private readonly sprites = new Map<string, Sprite>();
  private order: Sprite[] = [];
  private animation = 0;

  constructor(
    label: string,
    private readonly pick: Picker,
  ) {
    this.element.setAttribute("aria-label", `${label}. The arrow keys move, and Enter picks.`);
    this.element.append(this.backdrop);
  }

  resize(width: number, height: number): void {
    setAttributes(this.element, { viewBox: `0 0 ${width} ${height}` });
  }

  placeOf(key: string): Point | undefined {
    return this.sprites.get(key);
  }

  /** Moves to these figures in `ms`, and calls `moved` at each instant on the way. */
  show(figures: Figure[], ms: number, moved?: () => void): void {
    const keys = new Set(figures.map((figure) => figure.key));
    for (const [key, sprite] of this.sprites) {
      if (keys.has(key)) continue;
      sprite.element.remove();
      this.sprites.delete(key);
    }
    this.order = figures.map((figure) => this.dress(figure));
    // A screen reader follows the elements' order, but moving one would take its focus.
    const elements = this.order.map(({ element }) => element);
    if (
      !this.element.contains(document.activeElement) &&
      elements.some((element, i) => element !== this.element.children[i + 1])
    )
      this.element.append(...elements);
    if (!this.order.some(({ element }) => element.tabIndex === 0)) this.offer(this.order[0]);

    const starts = this.order.map((sprite) => ({ sprite, x: sprite.x, y: sprite.y }));
    const began = performance.now();
    const step = () => {
      const time =
        ms > 0 && !lessMotion.matches ? Math.min((performance.now() - began) / ms, 1) : 1;
      const eased = time * time * (3 - 2 * time);
      for (const { sprite, x, y } of starts) {
        sprite.x = x + (sprite.figure.x - x) * eased;
        sprite.y = y + (sprite.figure.y - y) * eased;
        sprite.element.setAttribute("transform", `translate(${sprite.x} ${sprite.y})`);
      }
      moved?.();
      if (time < 1) this.animation = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.animation);
    step();
  }

  private dress(figure: Figure): Sprite {
    const sprite = this.sprites.get(figure.key) ?? this.add(figure);
    sprite.figure = figure;
    sprite.element.setAttribute("class", figure.classes);
    // The title is both the tooltip and what a screen reader says.
    fill(sprite.element, svg("title", {}, figure.name), ...figure.parts);
    return sprite;
  }

  private add(figure: Figure): Sprite {
    const element = svg("g", { role: "button", tabindex: -1 });
    const sprite = { element, figure, x: figure.x, y: figure.y };
    const pick = () => this.pick(sprite.figure.field, sprite.figure.value);

    element.addEventListener("click", pick);
    element.addEventListener("focus", () => this.offer(sprite));
    element.addEventListener("keydown", (event) => {
      const next = this.neighbour(sprite, event.key);
      if (event.key === "Enter" || event.key === " ") pick();
      else if (next !== undefined) next.element.focus();
      else return;
      event.preventDefault();
    });
    this.sprites.set(figure.key, sprite);
    this.element.append(element);
    return sprite;
  }

  /** Makes this the figure that Tab stops at. */
  private offer(sprite: Sprite | undefined): void {
    for (const other of this.order) other.element.tabIndex = other === sprite ? 0 : -1;
  }

  private neighbour(from: Sprite, key: string): Sprite | undefined {
    const at = this.order.indexOf(from);
    const distance = ({ x, y }: Point) => Math.abs(x - from.x) + 100 * Math.abs(y - from.y);
    const nearest = (side: number) =>
      this.order
        .filter((other) => Math.sign(other.y - from.y) === side)
        .sort((one, other) => distance(one) - distance(other))[0];

    if (key === "ArrowLeft") return this.order[at - 1] ?? from;
    if (key === "ArrowRight") return this.order[at + 1] ?? from;
    if (key === "ArrowUp") return nearest(-1) ?? from;
    if (key === "ArrowDown") return nearest(1) ?? from;
    if (key === "Home") return this.order[0];
    return key === "End" ? this.order[this.order.length - 1] : undefined;
  }
}
