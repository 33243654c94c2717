// The WebAssembly module, and the calls to it (src/web/exports.h).

import { byId } from "./dom";
import type { Menu, Room, View } from "./view";

interface Module {
  HEAPU8: Uint8Array;
  UTF8ToString(pointer: number): string;
  _malloc(size: number): number;
  _free(pointer: number): void;
  _sc_web_menu(): number;
  _sc_web_show(...parameters: number[]): number;
  _sc_web_add_file(...parameters: number[]): number;
  _sc_web_replay(...parameters: number[]): number;
}

/** Emscripten's loader, from the script before this one. */
declare function loadEngine(options: object): Promise<Module>;

type Parameter = number | string | Uint8Array;

const files = new Map<string, Uint8Array>();
let module: Module;

export function fromBase64(text: string): Uint8Array {
  // Newer browsers do this many times faster.
  const native = Uint8Array as { fromBase64?(text: string): Uint8Array };
  if (native.fromBase64) return native.fromBase64(text);

  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** Starts afresh, with the files that the engine had. */
async function start(): Promise<void> {
  const ignore = () => {};
  const wasmBinary = fromBase64(byId("engine").textContent ?? "");

  module = await loadEngine({ wasmBinary, print: ignore, printErr: ignore });
  for (const [name, bytes] of files) callNow("_sc_web_add_file", [name, bytes, bytes.length]);
}

let started = start();

/** Strings and bytes are copied into the module's memory, with a NUL after them. */
function callNow(name: keyof Module & `_sc_${string}`, parameters: Parameter[]): string {
  const pointers: number[] = [];
  const numbers = parameters.map((parameter) => {
    if (typeof parameter === "number") return parameter;
    const bytes = typeof parameter === "string" ? new TextEncoder().encode(parameter) : parameter;
    const pointer = module._malloc(bytes.length + 1);
    if (pointer === 0) throw new RangeError("out of memory");
    module.HEAPU8.set(bytes, pointer);
    module.HEAPU8[pointer + bytes.length] = 0;
    pointers.push(pointer);
    return pointer;
  });
  const result = (module[name] as (...parameters: number[]) => number)(...numbers);
  const text = module.UTF8ToString(result);

  for (const pointer of [result, ...pointers]) module._free(pointer);
  return text;
}

/** Rejects with the engine's own message when it refuses. */
async function call<Reply>(name: keyof Module & `_sc_${string}`, ...parameters: Parameter[]) {
  let text: string;

  await started;
  try {
    text = callNow(name, parameters);
  } catch (cause) {
    started = start();
    throw new Error("the engine stopped, most likely for lack of memory; try smaller settings", {
      cause,
    });
  }

  const reply: Reply & { error?: string } = JSON.parse(text);
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply as Reply;
}

export function readMenu(): Promise<Menu> {
  return call("_sc_web_menu");
}

export function readView(link: string, room: Room, glide: boolean): Promise<View> {
  return call("_sc_web_show", link, room.columns, room.levels, room.boxes, Number(glide));
}

/** Returns the field by which a link names the file. */
export async function addFile(name: string, bytes: Uint8Array): Promise<string> {
  const { field } = await call<{ field: string }>("_sc_web_add_file", name, bytes, bytes.length);
  files.set(name, bytes);
  return field;
}

/** The object that `splaycache replay --json` prints for this trace and these arguments. */
export function replay(trace: string | Uint8Array, words: string[] = []): Promise<object> {
  const bytes = typeof trace === "string" ? new TextEncoder().encode(trace) : trace;
  const joined = words.map((word) => `${word}\0`).join("");
  return call("_sc_web_replay", bytes, bytes.length, joined, words.length);
}
