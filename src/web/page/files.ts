// Files: those that a teacher built in, and those that are dropped on the page. None is sent anywhere.

import type { App } from "./app";
import { byId, notify } from "./dom";
import { addFile, fromBase64, readMenu } from "./engine";

/** The tab's own storage keeps dropped files through a reload, and forgets them when it closes. */
const STORED = "splaycache file ";
const LARGEST_STORED = 5_000_000;

function store(name: string, bytes: Uint8Array): void {
  try {
    sessionStorage.removeItem(STORED + name);
    if (bytes.length > LARGEST_STORED) return;
    sessionStorage.setItem(
      STORED + name,
      Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""),
    );
  } catch {
    // With no room, or no storage, a reload asks for the file again.
  }
}

function stored(): [string, Uint8Array][] {
  try {
    return Object.entries<string>(sessionStorage)
      .filter(([key]) => key.startsWith(STORED))
      .map(([key, text]) => [key.slice(STORED.length), fromBase64(btoa(text))]);
  } catch {
    return [];
  }
}

export async function restoreFiles(): Promise<void> {
  const bundle: { name: string; bytes: string }[] = JSON.parse(byId("bundle").textContent || "[]");

  for (const { name, bytes } of bundle)
    await addFile(new TextDecoder().decode(fromBase64(name)), fromBase64(bytes));
  for (const [name, bytes] of stored()) await addFile(name, bytes);
}

async function open(app: App, file: File, menuChanged: () => void): Promise<void> {
  if (file.size > app.menu.largestFile)
    throw new Error(
      `${file.name} is over the page's limit of ${app.menu.largestFile >> 20} MiB; use \`splaycache replay FILE\``,
    );

  const bytes = new Uint8Array(await file.arrayBuffer());
  const field = await addFile(file.name, bytes);
  // A link that was waiting for this file goes on to its own moment.
  const asked = app.refused?.get(field) === file.name ? app.refused : undefined;
  const settings =
    field === "file" && app.view.play ? app.link.atStart().without("demo") : app.linkTo({});

  store(file.name, bytes);
  app.menu = await readMenu();
  menuChanged();
  const opened = await app.go(asked ?? settings.with({ [field]: file.name }), { refused: notify });
  if (opened) notify(app.view.play?.warnings.join("\n") ?? "");
}

export function acceptFiles(app: App, menuChanged: () => void): void {
  const chooser = byId<HTMLInputElement>("chooser");
  const take = (files: FileList | null | undefined) => {
    const file = files?.[0];
    if (files && files.length > 1)
      notify("Open one file at a time; `splaycache convert` joins several.");
    else if (file) open(app, file, menuChanged).catch((error: Error) => notify(error.message));
  };
  const hover = (over: boolean) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", over);
    if (event.type === "drop") take(event.dataTransfer.files);
  };

  for (const opener of document.querySelectorAll(".open-file"))
    opener.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    take(chooser.files);
    chooser.value = "";
  });
  addEventListener("dragover", hover(true));
  addEventListener("dragleave", hover(false));
  addEventListener("drop", hover(false));
}
