/** What passes between the page and an engine worker. Replies come in the order of their requests. */

/** The first message. The worker is given all that it needs, and never makes a request of its own. */
export interface Setup {
  wasm: Blob;
  stdlib: Blob;
  packages: Blob[];
  /** The name of a lock to hold for life, where the browser has locks. */
  lifeline: string | null;
}

export interface Request {
  json: string;
  attachments: (Blob | Uint8Array)[];
}

export type Reply = { value: unknown } | { code: string; message: string } | { fatal: string };
