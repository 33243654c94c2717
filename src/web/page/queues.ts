// The policy's own lists, each in its true order, with its marks, its hand and its ghosts.

import { fill, formatCount, svg } from "./dom";
import { CHARACTER, type Drawing, type Figure } from "./drawing";
import type { Queue, Queued } from "./view";

const HEIGHT = 26;
const GAP = 5;
const HEADING = 19;
const HAND = 12;

function describe(entry: Queued, queue: Queue): string {
  const notes = [
    `in ${queue.name}`,
    entry.mark !== "" && `marked ${entry.mark}`,
    entry.hand && "under the hand",
    entry.victim && "next out",
    entry.current && "this request",
  ];
  return [entry.url, ...notes.filter(Boolean)].join(", ");
}

function labelOf(entry: Queued): string {
  return entry.victim ? `×${entry.label}` : entry.label;
}

function widthOfMark(entry: Queued): number {
  return entry.mark === "" ? 0 : entry.mark.length * CHARACTER + 10;
}

function figureOf(entry: Queued, queue: Queue, x: number, y: number, width: number): Figure {
  const label = width - widthOfMark(entry);
  const tone = entry.current ? "current" : entry.victim ? "bad" : "plain";
  return {
    key: String(entry.key),
    field: "node",
    value: entry.id,
    name: describe(entry, queue),
    classes: `node ${tone}${queue.ghosts ? " ghost" : ""}`,
    x,
    y,
    parts: [
      svg("rect", { width, height: HEIGHT, rx: 6 }),
      svg("text", { x: label / 2, y: HEIGHT / 2 }, labelOf(entry)),
      entry.mark !== "" && svg("line", { x1: label, x2: label, y1: 4, y2: HEIGHT - 4 }),
      entry.mark !== "" &&
        svg("text", { class: "mark", x: (label + width) / 2, y: HEIGHT / 2 }, entry.mark),
      entry.hand && svg("text", { class: "hand", x: -HAND / 2 - 1, y: HEIGHT / 2 }, "▸"),
    ],
  };
}

export function drawQueues(drawing: Drawing, queues: Queue[], width: number, ms: number): void {
  const figures: Figure[] = [];
  const notes: SVGElement[] = [];
  let y = 0;

  for (const queue of queues) {
    const pitch = HEIGHT + GAP;
    // Every entry leaves room for the hand, so that none shifts when it moves.
    const before = queue.entries.some((entry) => entry.hand) ? HAND : 0;
    let x = 0;
    /** Where the next thing of this width goes. */
    const advance = (by: number) => {
      if (x > 0 && x + by > width - 4) [x, y] = [0, y + pitch];
      x += by + GAP;
      return x - by - GAP + 2;
    };

    notes.push(
      svg(
        "text",
        { class: "aside", x: 2, y: y + 8 },
        `${queue.name} (${formatCount(queue.count)})`,
      ),
    );
    y += HEADING;
    for (const entry of queue.entries) {
      if (entry.skipped > 0) {
        const text = `… ${formatCount(entry.skipped)} more …`;
        notes.push(
          svg("text", { class: "aside", x: advance(text.length * 7), y: y + HEIGHT / 2 }, text),
        );
      }
      const chip = Math.max([...labelOf(entry)].length * CHARACTER + 14, 34) + widthOfMark(entry);
      figures.push(figureOf(entry, queue, advance(before + chip) + before, y, chip));
    }
    if (queue.entries.length > 0) y += pitch + 2;
  }
  drawing.resize(width, Math.max(y, HEADING));
  fill(drawing.backdrop, ...notes);
  drawing.show(figures, ms);
}
