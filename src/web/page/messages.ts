// What the page and its workers say to each other.

export type Content = string | Uint8Array;

/** A Blob is read in place, a piece at a time, and so can be larger than the memory. */
export type Inputs = Record<string, Content | Blob>;

export interface Result {
  status: number;
  stdout: Content;
  stderr: string;
  /** All that is in the folder afterwards, but for Blobs: as text where it is UTF-8. */
  files: Record<string, Content>;
}

export type Order =
  | { kind: "load"; wasm: WebAssembly.Module }
  | { kind: "call"; name: string; parameters: (string | number)[] }
  | { kind: "shelve"; name: string; bytes: Uint8Array | undefined }
  | { kind: "run"; words: string[]; files: Inputs };

/** A share below 0 is unknown. */
export interface Progress {
  share: number;
  requests: number;
}

/** Each order gets one value or one crash, in turn. Progress comes in between. */
export type Answer = { value: unknown } | { crash: string } | { progress: Progress };
