// The splay tree. Nodes stand in key order from left to right, so a rotation moves them up and down.

import { counted, fill, setAttributes, svg } from "./dom";
import { CHARACTER, Drawing, type Figure, type Picker } from "./drawing";
import type { Picture, TreeNode } from "./view";

const NODE_HEIGHT = 28;
const MARGIN = 22;
const LEAST_PITCH = 33;
const MOST_PITCH = 64;
const GLIDE_MS = 450;

/** How many levels a drawing of this height holds. */
export function levelsIn(height: number): number {
  return Math.floor((height - 2 * MARGIN) / LEAST_PITCH) + 1;
}

export function heightFor(levels: number): number {
  return 2 * MARGIN + (levels - 1) * LEAST_PITCH;
}

export function deepestLevel(pictures: Picture[]): number {
  return Math.max(1, ...pictures.flatMap(({ nodes }) => nodes.map((node) => node.level)));
}

function widthOfNode(node: TreeNode): number {
  return Math.max(node.columns * CHARACTER + 14, NODE_HEIGHT + 4);
}

function inKeyOrder(nodes: TreeNode[], index = 0): TreeNode[] {
  const node = nodes[index];
  if (node === undefined) return [];
  const side = (child: number) => (child === 0 ? [] : inKeyOrder(nodes, child));
  return [...side(node.left), node, ...side(node.right)];
}

/** Each node's x: `step` past the node before, or further if it would touch one on its level. */
function spread(nodes: TreeNode[], step: number): { xs: number[]; width: number } {
  const ends: number[] = [];
  let x = -step;
  const xs = nodes.map((node) => {
    const half = widthOfNode(node) / 2;
    x = Math.max(x + step, (ends[node.level] ?? 0) + half + 6);
    ends[node.level] = x + half;
    return x;
  });
  return { xs, width: Math.max(0, ...Object.values(ends)) + 6 };
}

function describe(node: TreeNode, above: number): string {
  const state = { current: ", this request", path: ", on the search path", bad: ", next out" };
  const notes: Partial<Record<string, string>> = state;
  const folded = node.folded === "" ? "" : `, ${node.folded} folded below`;
  return `${node.url}, level ${above + node.level + 1}${notes[node.tone] ?? ""}${folded}`;
}

function figureOf(node: TreeNode, above: number, x: number, y: number): Figure {
  const width = widthOfNode(node);
  const height = NODE_HEIGHT;
  return {
    key: String(node.key),
    field: "node",
    value: node.id,
    name: describe(node, above),
    classes: `node ${node.tone}${node.picked ? " picked" : ""}`,
    x,
    y,
    parts: [
      svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 }),
      svg(
        "text",
        {},
        node.label,
        node.folded !== "" && svg("tspan", { class: "folded" }, node.folded),
      ),
    ],
  };
}

const isSearched = (node: TreeNode) => node.tone === "path" || node.tone === "current";

export class TreeDrawing extends Drawing {
  private timer: number | undefined;

  constructor(pick: Picker) {
    super("Nodes of the tree, in key order", pick);
  }

  /** Plays the pictures one after another, within `ms` if that is needed. */
  play(pictures: Picture[], width: number, height: number, ms: number): void {
    const texts = pictures.map((picture) => JSON.stringify(picture));
    const distinct = pictures.filter((_, i) => texts[i] !== texts[i + 1]);
    const each = Math.min(GLIDE_MS, ms / distinct.length);
    const pitch = Math.min((height - 2 * MARGIN) / deepestLevel(pictures), MOST_PITCH);
    const next = () => {
      const picture = distinct.shift();
      if (picture !== undefined) this.draw(picture, width, height, pitch, each * 0.85);
      if (distinct.length > 0) this.timer = setTimeout(next, each);
    };

    clearTimeout(this.timer);
    next();
  }

  private draw(picture: Picture, width: number, height: number, pitch: number, ms: number): void {
    const nodes = inKeyOrder(picture.nodes);
    let step = 72;
    while (step > 8 && spread(nodes, step).width > width) step -= 2;

    const layout = spread(nodes, step);
    const whole = Math.max(width, layout.width);
    const left = (whole - layout.width) / 2;
    const edges = picture.nodes.flatMap((parent) =>
      picture.nodes
        .filter((_, i) => i > 0 && (i === parent.left || i === parent.right))
        .map((child) => {
          const searched = isSearched(parent) && isSearched(child);
          return { parent, child, line: svg("line", { class: searched ? "edge path" : "edge" }) };
        }),
    );
    const note = svg(
      "text",
      { class: "aside", x: 4, y: 12 },
      `↑ ${counted(picture.above, "level")} above`,
    );

    this.resize(whole, (height * whole) / width);
    fill(
      this.backdrop,
      ...edges.map(({ line }) => line),
      picture.above > 0 && note,
      nodes.length === 0 &&
        svg("text", { class: "aside", x: 2, y: 16 }, "Empty. Each stored URL will be a node."),
    );
    this.show(
      nodes.map((node, i) =>
        figureOf(node, picture.above, left + (layout.xs[i] ?? 0), MARGIN + node.level * pitch),
      ),
      ms,
      () => {
        for (const { parent, child, line } of edges) {
          const [from, to] = [this.placeOf(String(parent.key)), this.placeOf(String(child.key))];
          setAttributes(line, { x1: from?.x, y1: from?.y, x2: to?.x, y2: to?.y });
        }
      },
    );
  }
}
