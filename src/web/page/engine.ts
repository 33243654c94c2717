// The engine, in workers: one that lasts, for what is shown, and a fresh one for each command.

import { byId } from "./dom";
import type { Answer, Content, Inputs, Order, Progress, Result } from "./messages";
import type { Menu, View } from "./view";

export function fromBase64(text: string): Uint8Array {
  // Newer browsers do this many times faster.
  const native = Uint8Array as { fromBase64?(text: string): Uint8Array };
  return native.fromBase64?.(text) ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** It is compiled once, for all the workers. */
const compiled = WebAssembly.compile(fromBase64(byId("engine").textContent ?? "") as BufferSource);
const script = URL.createObjectURL(
  new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }),
);

class Engine {
  stopped = false;
  private readonly loading: Promise<void>;
  private readonly worker = new Worker(script);
  private readonly waiting: { resolve(value: unknown): void; reject(error: Error): void }[] = [];

  constructor(onProgress?: (progress: Progress) => void) {
    this.worker.addEventListener("error", ({ message }) =>
      this.stop(`the engine cannot start (${message})`),
    );
    this.worker.addEventListener("message", ({ data }: MessageEvent<Answer>) => {
      if ("progress" in data) onProgress?.(data.progress);
      else if ("value" in data) this.waiting.shift()?.resolve(data.value);
      else
        this.stop(
          `the engine stopped, most likely for lack of memory; try smaller settings (${data.crash})`,
        );
    });
    this.loading = compiled.then((wasm) => {
      this.send({ kind: "load", wasm }).catch(() => {});
    });
  }

  async ask<Value>(order: Order): Promise<Value> {
    await this.loading;
    return this.send(order);
  }

  private send<Value>(order: Order): Promise<Value> {
    return new Promise((resolve, reject) => {
      if (this.stopped) return reject(new Error("stopped"));
      this.worker.postMessage(order);
      this.waiting.push({ resolve, reject });
    });
  }

  stop(why: string): void {
    this.stopped = true;
    this.worker.terminate();
    for (const { reject } of this.waiting.splice(0)) reject(new Error(why));
  }
}

/** The files that links can name. */
export const shelf = new Map<string, Uint8Array>();
let viewer = new Engine();

function restarted(): Engine {
  if (viewer.stopped) {
    viewer = new Engine();
    for (const [name, bytes] of shelf) viewer.ask({ kind: "shelve", name, bytes }).catch(() => {});
  }
  return viewer;
}

/** Rejects with the engine's own message when it refuses. */
async function call<Reply>(name: string, ...parameters: (string | number)[]): Promise<Reply> {
  const reply = await restarted().ask<Reply & { error?: string[] }>({
    kind: "call",
    name,
    parameters,
  });
  if (reply.error) throw new Error(reply.error.join("\n"));
  return reply;
}

export function readView(link: string): Promise<View> {
  return call("show", link);
}

/** The SVG for panes of the link that was read last. */
export function draw(panes: string[], width: number, height: number, zoom: number) {
  return call<string>("draw", panes.join(), width, height, zoom);
}

/** The text of a file of that name, in SVG or TikZ. */
export function picture(pane: string, name: string, clean: boolean, steps: boolean) {
  return call<string>("picture", pane, name, Number(clean), Number(steps));
}

/** Puts a file on the shelf or, with no bytes, takes it off. Read the menu afterwards. */
export async function shelve(name: string, bytes: Uint8Array | undefined): Promise<void> {
  await restarted().ask({ kind: "shelve", name, bytes });
  if (bytes) shelf.set(name, bytes);
  else shelf.delete(name);
}

export function rereadMenu(): Promise<Menu> {
  return call("menu");
}

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Runs any command of the program, in a folder that holds just these files. */
export async function run(
  words: string[],
  files: Inputs = {},
  options: RunOptions = {},
): Promise<Result> {
  const engine = new Engine(options.onProgress);

  options.signal?.addEventListener("abort", () => engine.stop("stopped"));
  try {
    return await engine.ask({ kind: "run", words: words.map(String), files });
  } finally {
    engine.stop("done");
  }
}

/** The object that `splaycache replay --json` prints for this trace and these arguments. */
export async function replay(trace: Content, words: string[] = []): Promise<object> {
  const { status, stdout, stderr } = await run(["replay", "trace", "--json", ...words], { trace });
  if (status !== 0) throw new Error(stderr.replace(/^splaycache: /gm, "").trim());
  return JSON.parse(String(stdout));
}
