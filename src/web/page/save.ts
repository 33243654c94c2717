// Saves a pane as a file, as `splaycache figure` does.

import type { App } from "./app";
import { button, byId, download, fill, html, labelled, notify, select } from "./dom";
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

export function offerPicture(app: App): void {
  const dialog = byId<HTMLDialogElement>("save");
  const shown = app.view.scene?.pictures ?? [];
  const names = new Set([...shown, ...app.menu.panes.map(({ name }) => name)]);
  const pane = select([...names].map((name) => [name, name]));
  const [clean, steps] = [html("input", { type: "checkbox" }), html("input", { type: "checkbox" })];
  const saver = (title: string, ending: string, save: (name: string, text: string) => unknown) =>
    button(
      {},
      async () => {
        dialog.close();
        try {
          const text = await picture(
            pane.value,
            ending === "tex" ? "x.tex" : "x.svg",
            clean.checked,
            steps.checked,
          );
          await save(`${pane.value}.${ending}`, text);
        } catch (error) {
          notify(messageOf(error));
        }
      },
      title,
    );

  fill(
    dialog,
    html("h2", {}, "Save a picture"),
    labelled("Of", pane),
    labelled("With no title or marks, as for an exam", clean),
    labelled("Each step of the last request, in a row", steps),
    html(
      "p",
      { class: "row" },
      saver("SVG", "svg", download),
      saver("PNG", "png", saveAsPng),
      saver("TikZ", "tex", download),
      saver("Print to PDF", "pdf", (_, svg) => printAlone(svg)),
      button({ class: "quiet" }, () => dialog.close(), "Cancel"),
    ),
  );
  dialog.showModal();
}
