// Files for the simulator: those that a teacher built in, and those that are dropped on the page.

import type { App } from "./app";
import { button, byId, html, notify } from "./dom";
import { fromBase64, rereadMenu, shelf, shelve } from "./engine";
import type { Link } from "./link";
import { recall, remember } from "./memory";
import { readControl, readingFields } from "./settings";

type Fields = Record<string, string | undefined>;

/** Dropped files of up to this size are kept through a reload, until the tab is closed. */
const LARGEST_KEPT = 5_000_000;

const builtIn = new Set<string>();

/** How each file was last read. */
const readings = new Map<string, Fields>();

function keptNames(): string[] {
  return JSON.parse(recall("files", true) ?? "[]");
}

function keep(name: string, bytes: Uint8Array): void {
  const small = bytes.length <= LARGEST_KEPT;

  remember(
    `file ${name}`,
    small ? Array.from(bytes, (byte) => String.fromCharCode(byte)).join("") : "",
    true,
  );
  remember("files", JSON.stringify([...new Set([...keptNames(), name])]), true);
}

export async function restoreFiles(): Promise<void> {
  const bundle: { name: string; bytes: string }[] = JSON.parse(byId("bundle").textContent || "[]");

  for (const file of bundle) {
    const name = new TextDecoder().decode(fromBase64(file.name));
    builtIn.add(name);
    await shelve(name, fromBase64(file.bytes));
  }
  for (const name of keptNames()) {
    const text = recall(`file ${name}`, true);
    if (text && !builtIn.has(name)) await shelve(name, fromBase64(btoa(text)));
  }
}

/** The link to other requests, with the cache's settings as they are, and that file's own reading. */
export function switchTo(app: App, source: Fields): Link {
  const { link } = app;
  const reading = app.menu.settings.filter(({ reads }) => reads).map(({ name }) => name);
  const file = link.get("file");

  if (file) readings.set(file, Object.fromEntries(reading.map((name) => [name, link.get(name)])));
  if (!app.view.play) return app.linkTo({ ...source, ...readings.get(source.file ?? "") });
  return link
    .atStart()
    .without("demo", "file", "browse", "browser", ...reading)
    .with({ ...source, ...readings.get(source.file ?? "") });
}

/** The fields for how to read a file that was refused, and a button to try with them. */
function offerReading(app: App, reading: Fields, again: (reading: Fields) => void): HTMLElement {
  const box = html("details", {}, ...readingFields(app.menu));
  const controls = [...box.querySelectorAll<HTMLInputElement>("[name]")];
  const chosen = () =>
    Object.fromEntries(controls.map((control) => [control.name, readControl(control)]));

  for (const control of controls)
    Object.assign(control, {
      value: reading[control.name] ?? "",
      checked: !!reading[control.name],
    });
  box.append(button({}, () => again(chosen()), "Try again"));
  return box;
}

async function open(app: App, name: string, bytes: Uint8Array, reading: Fields): Promise<void> {
  const field = /\.lesson$/i.test(name) ? "lesson" : "file";
  const before = shelf.get(name);
  // A link that was waiting for this file goes on to its own moment.
  const asked = app.refused?.get(field) === name ? app.refused : undefined;
  const link =
    asked ??
    (field === "lesson"
      ? app.linkTo({ lesson: name })
      : switchTo(app, { file: name }).with(reading));
  let refusal = "";

  await shelve(name, bytes);
  app.menu = await rereadMenu();
  if (
    await app.go(link, {
      refused: (message) => {
        refusal = message;
      },
    })
  )
    return keep(name, bytes);

  await shelve(name, before);
  app.menu = await rereadMenu();
  await app.redraw();
  notify(
    refusal,
    field === "file" && offerReading(app, reading, (other) => open(app, name, bytes, other)),
  );
}

export async function openFiles(app: App, [file, ...others]: File[]): Promise<void> {
  if (file === undefined) return;
  if (others.length > 0)
    return notify("The simulator opens one file at a time. The Analyse tab takes several as one.");
  if (file.size > app.menu.largestFile)
    return notify(
      `${file.name} is over the simulator's limit of ${app.menu.largestFile >> 20} MiB. The Analyse tab takes any size.`,
    );

  // A class's links must go on meaning the class's file.
  const name = builtIn.has(file.name) || file.name === "-" ? `dropped ${file.name}` : file.name;
  await open(app, name, new Uint8Array(await file.arrayBuffer()), {});
}

export function watchDrops(take: (files: File[]) => void): void {
  const hover = (over: boolean) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", over);
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };

  addEventListener("dragover", hover(true));
  addEventListener("dragleave", hover(false));
  addEventListener("drop", hover(false));
}
