// The filter's cells, in rows: a number over each, and a mark under each that was probed.

import { counted, fill, formatCount, svg } from "./dom";
import type { Drawing, Figure } from "./drawing";
import type { Box } from "./view";

const LEAST_SIZE = 18;
const MOST_SIZE = 40;
const RULER = 12;
const UNDER = 9;

/** How many boxes a drawing of this width holds. */
export function boxesIn(width: number): number {
  return Math.max(Math.floor(width / LEAST_SIZE) * 4, 160);
}

function describe(box: Box, first: number, perBox: number): string {
  const what =
    perBox === 1
      ? `Cell ${first} is ${box.value}`
      : `${formatCount(perBox)} cells from ${formatCount(first)}: ${Math.round(100 * box.fill)}% in use`;
  const collisions =
    box.collisions > 0 ? `, ${counted(Math.round(box.collisions), "collision")}` : "";
  return `${what}${collisions}${box.probed ? ", probed" : ""}`;
}

function face(box: Box, size: number, perBox: number, most: number): SVGElement[] {
  const side = size - 2;
  const parts: SVGElement[] = [svg("rect", { x: 1, width: side, height: side, rx: 4 })];

  if (perBox > 1) {
    const height = (side - 4) * box.fill;
    parts.push(
      svg("rect", { class: "level", x: 3, y: side - 2 - height, width: side - 4, height }),
    );
  } else {
    parts.push(svg("text", { x: size / 2, y: side / 2 }, box.value > 99 ? "+" : String(box.value)));
  }

  if (box.collisions > 0) {
    const height = 1.5 + (4.5 * box.collisions) / most;
    parts.push(svg("rect", { class: "collisions", x: 4, y: side + 2, width: side - 6, height }));
  }
  if (box.probed)
    parts.push(svg("path", { class: "probe", d: `M${size / 2} ${side + 1}l6 9h-12z` }));
  return parts;
}

export function drawFilter(
  drawing: Drawing,
  { boxes, perBox, picked }: { boxes: Box[]; perBox: number; picked: number[] },
  width: number,
): void {
  const rows = Math.ceil(boxes.length / Math.floor(width / LEAST_SIZE));
  const roomy = Math.ceil(boxes.length / Math.floor(width / 30));
  const perRow = Math.ceil(boxes.length / (roomy <= 2 ? roomy : rows));
  const size = Math.min(Math.floor(width / perRow), MOST_SIZE);
  const pitch = RULER + size + UNDER;
  const most = Math.max(5, ...boxes.map((box) => box.collisions));
  const digits = String((boxes.length - 1) * perBox).length;
  const every = 6 * digits + 8 <= size ? 1 : 6 * digits < 3 * size ? 5 : 10;

  const figures = boxes.map((box, i): Figure => {
    const states = [
      perBox === 1 && box.value > 0 && "set",
      box.probed && "probed",
      picked.includes(i) && "picked",
    ];
    return {
      key: String(i),
      field: "cell",
      value: i * perBox,
      name: describe(box, i * perBox, perBox),
      classes: ["cell", ...states.filter(Boolean)].join(" "),
      x: (i % perRow) * size,
      y: Math.floor(i / perRow) * pitch + RULER,
      parts: face(box, size, perBox, most),
    };
  });
  const numbers = figures
    .filter(({ x }, i) => i % every === 0 && x + 6 * digits <= width)
    .map(({ x, y, value }) =>
      svg(
        "text",
        { class: "ruler", x: Math.max(x + size / 2, 3 * String(value).length), y: y - 6 },
        String(value),
      ),
    );

  drawing.resize(width, Math.ceil(boxes.length / perRow) * pitch);
  fill(drawing.backdrop, ...numbers);
  drawing.show(figures, 0);
}
