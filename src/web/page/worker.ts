// Runs the engine, away from the page's own thread. Its files are in memory.

import type { Answer, Content, Inputs, Order, Result } from "./messages";

/** The parts of Emscripten's module that are used. */
interface Module {
  [name: `_sc_web_${string}`]: (...parameters: number[]) => number;
  _malloc(size: number): number;
  _free(pointer: number): void;
  HEAPU8: Uint8Array;
  UTF8ToString(pointer: number): string;
  FS: {
    filesystems: { WORKERFS: object };
    mount(type: object, options: object, path: string): void;
    mkdirTree(path: string): void;
    chdir(path: string): void;
    symlink(target: string, path: string): void;
    unlink(path: string): void;
    writeFile(path: string, content: Content): void;
    readFile(path: string): Uint8Array;
    readdir(path: string): string[];
    lstat(path: string): { mode: number };
    isDir(mode: number): boolean;
    isFile(mode: number): boolean;
    getStream(fd: number): object;
    open(path: string, flags: string): object;
    close(stream: object): void;
  };
}

/** Emscripten's loader, which comes before this script. */
declare function loadEngine(options: object): Promise<Module>;

const FOLDER = "/files";
let engine: Module;

function answer(message: Answer): void {
  postMessage(message);
}

async function load(wasm: WebAssembly.Module): Promise<void> {
  const ignore = () => {};
  const instantiateWasm = (imports: WebAssembly.Imports, take: (instance: object) => void) => {
    take(new WebAssembly.Instance(wasm, imports));
    return {};
  };
  const onProgress = (share: number, requests: number) => answer({ progress: { share, requests } });

  engine = await loadEngine({ instantiateWasm, print: ignore, printErr: ignore, onProgress });
  engine.FS.mkdirTree(FOLDER);
  engine.FS.chdir(FOLDER);
}

/** Strings are copied into the module's memory, with a NUL after them. */
function call(name: string, parameters: (string | number)[]): number {
  const pointers: number[] = [];
  const numbers = parameters.map((parameter) => {
    if (typeof parameter === "number") return parameter;
    const bytes = new TextEncoder().encode(`${parameter}\0`);
    const pointer = engine._malloc(bytes.length);
    engine.HEAPU8.set(bytes, pointer);
    pointers.push(pointer);
    return pointer;
  });
  const result = engine[`_sc_web_${name}`]?.(...numbers) ?? 0;

  for (const pointer of pointers) engine._free(pointer);
  return result;
}

function callForText(name: string, parameters: (string | number)[]): unknown {
  const pointer = call(name, parameters);
  const text = engine.UTF8ToString(pointer);

  engine._free(pointer);
  return text.startsWith("{") ? JSON.parse(text) : text;
}

function put(name: string, content: Inputs[string], index: number): void {
  const { FS } = engine;
  const path = name === "-" ? "/stdin" : name.startsWith("/") ? name : `${FOLDER}/${name}`;

  FS.mkdirTree(path.replace(/[^/]*$/, ""));
  if (content instanceof Blob) {
    FS.mkdirTree(`/blob${index}`);
    FS.mount(
      FS.filesystems.WORKERFS,
      { blobs: [{ name: "data", data: content }] },
      `/blob${index}`,
    );
    FS.symlink(`/blob${index}/data`, path);
  } else {
    FS.writeFile(path, typeof content === "string" ? content : new Uint8Array(content));
  }
}

function take(path: string): Content {
  const bytes = engine.FS.readFile(path);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return bytes;
  }
}

function takeFolder(prefix: string): [string, Content][] {
  const { FS } = engine;

  return FS.readdir(`${FOLDER}/${prefix}`).flatMap((name): [string, Content][] => {
    const path = `${FOLDER}/${prefix}${name}`;
    if (name === "." || name === "..") return [];
    if (FS.isDir(FS.lstat(path).mode)) return takeFolder(`${prefix}${name}/`);
    return FS.isFile(FS.lstat(path).mode) ? [[prefix + name, take(path)]] : [];
  });
}

function run(words: string[], files: Inputs): Result {
  const { FS } = engine;

  Object.entries({ "-": "", ...files }).forEach(([name, content], i) => {
    put(name, content, i);
  });
  // A file that is opened takes the lowest free number, and so the place of the one just closed.
  ["/stdin", "/stdout", "/stderr"].forEach((path, fd) => {
    FS.close(FS.getStream(fd));
    FS.open(path, fd === 0 ? "r" : "w");
  });
  return {
    status: call("run", [words.join("\0"), words.length]),
    stdout: take("/stdout"),
    stderr: new TextDecoder().decode(FS.readFile("/stderr")),
    files: Object.fromEntries(takeFolder("")),
  };
}

function obey(order: Order): unknown {
  switch (order.kind) {
    case "load":
      return load(order.wasm);
    case "call":
      return callForText(order.name, order.parameters);
    case "shelve":
      return order.bytes
        ? engine.FS.writeFile(order.name, order.bytes)
        : engine.FS.unlink(order.name);
    case "run":
      return run(order.words, order.files);
  }
}

let turn = Promise.resolve();

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  turn = turn
    .then(() => obey(data))
    .then(
      (value) => answer({ value }),
      (error: Error) => answer({ crash: String(error?.message ?? error) }),
    );
});
