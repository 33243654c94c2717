// Saves a pane as a file, as `splaycache figure` does.

import type { App } from "./app";
import { byId, download, fill, html, notify, onClick } from "./dom";
import { picture } from "./engine";
import { messageOf } from "./wording";

const PNG_ZOOM = 2;

async function imageOf(svg: string): Promise<HTMLImageElement> {
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "" });
  await image.decode();
  return image;
}

async function saveAsPng(name: string, svg: string): Promise<void> {
  const image = await imageOf(svg);
  const canvas = html("canvas", { width: PNG_ZOOM * image.width, height: PNG_ZOOM * image.height });

  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => blob && download(name, blob));
}

/** The browser makes the PDF: it prints the picture alone, on a sheet of just that size. */
async function printAlone(svg: string): Promise<void> {
  const image = await imageOf(svg);
  const style = html(
    "style",
    {},
    `@page { size: ${image.width}px ${image.height + 1}px; margin: 0 }`,
  );
  const sheet = html("div", { id: "printed" }, style, image);

  document.body.append(sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  print();
}

async function save(ending: string): Promise<void> {
  const pane = byId<HTMLSelectElement>("save-pane").value;
  const name = `${pane}.${ending}`;
  const text = await picture(
    pane,
    ending === "tex" ? "x.tex" : "x.svg",
    byId<HTMLInputElement>("save-clean").checked,
    byId<HTMLInputElement>("save-steps").checked,
  );

  if (ending === "png") await saveAsPng(name, text);
  else if (ending === "pdf") await printAlone(text);
  else download(name, text);
}

export function watchSaving(app: App): void {
  onClick("save-picture", () => {
    const shown = app.view.scene?.pictures ?? [];
    const names = new Set([...shown, ...app.menu.panes.map(({ name }) => name)]);

    fill(byId("save-pane"), ...[...names].map((name) => html("option", {}, name)));
    byId<HTMLDialogElement>("save").showModal();
  });
  for (const ending of ["svg", "png", "tex", "pdf"])
    onClick(`save-${ending}`, () => save(ending).catch((error) => notify(messageOf(error))));
}
