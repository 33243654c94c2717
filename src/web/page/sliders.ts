// The few settings that have a slider beside the picture.

import type { App } from "./app";
import { byId, fill, html } from "./dom";
import type { View } from "./view";
import { titleOf } from "./wording";

function range(least: number, most: number): number[] {
  const step = Math.ceil((most - least + 1) / 200);
  return Array.from({ length: Math.floor((most - least) / step) + 1 }, (_, i) => least + i * step);
}

const STOPS: Record<string, number[]> = {
  "filter-cells": [8, 10, 12, 16, 20, 24, 32, 40, 48, 64, 96, 128, 256, 512, 1024, 10000, 100000],
  hashes: range(1, 8),
  capacity: [...range(1, 12), 16, 20, 24, 32, 64, 100, 250, 1000, 10000],
};

function slider(app: App, name: string, stops: number[]): HTMLElement {
  const input = html("input", { type: "range", max: stops.length - 1, name });
  const move = (passing: boolean) => {
    const link = app.link.with({ [name]: stops[input.valueAsNumber] }).without("frame", "cell");
    app.go(link, { history: "replace", passing });
  };

  input.addEventListener("input", () => move(true));
  input.addEventListener("change", () => move(false));
  return html("label", {}, html("span", {}, `${titleOf(name)} `, html("b")), input);
}

export function paintSliders(app: App, { play, lesson, inForce = {} }: View): void {
  const own = lesson?.slider;
  const all = Object.entries(play ? STOPS : own ? { [own.name]: range(own.least, own.most) } : {});
  const wanted = all.filter(([name]) => name in inForce);
  const box = byId("sliders");

  // They are kept while they can be, as one may be being dragged.
  if (box.getAttribute("data-stops") !== String(wanted))
    fill(box, ...wanted.map(([name, stops]) => slider(app, name, stops)));
  box.setAttribute("data-stops", String(wanted));
  wanted.forEach(([name, stops], i) => {
    const [input, text] = [box.querySelectorAll("input")[i], box.querySelectorAll("b")[i]];
    const value = inForce[name] ?? "";
    const at = stops.findIndex((stop) => stop >= Number(value));

    if (input === undefined || text === undefined) return;
    text.textContent = value;
    input.setAttribute("aria-valuetext", value);
    input.value = String(at >= 0 ? at : stops.length - 1);
  });
}
