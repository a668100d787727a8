/** What the page sends to the engine and gets back. */

import type { Box, DocumentView, Place, Role } from "../view";

/** A correction as a template stores it. With `page` null it applies to every page. */
export type Correction = { page: number | null } & (
  | { kind: "draw_table"; box: Box; columns: number[] | null; rows: number[] | null; follow?: boolean }
  | { kind: "not_table" | "exclude" | "restore"; box: Box }
  | { kind: "set_gutters"; gutters: number[] }
  | { kind: "set_role"; box: Box; role: Role; level: number }
);

/** `broadsheet.Options`, field for field. */
export interface Options {
  pages: string | null;
  password: string | null;
  keep_furniture: boolean;
  reveal_hidden: boolean;
  page_markers: boolean;
  table_format: "auto" | "pipe" | "html";
  chunk_size: number;
  xy_cut: boolean;
  min_gutter: number;
  detect_tables: boolean;
  table_min_gap: number;
  table_alignment_tolerance: number;
  table_min_rows: number;
  table_min_columns: number;
  table_min_confidence: number;
  corrections: readonly Correction[];
  template_page_size: readonly [width: number, height: number] | null;
}

export interface Progress {
  stage: "reading" | "ocr" | "assembling";
  /** Pages of this stage. During OCR, `done` counts parts of a page too. */
  done: number;
  total: number;
  /** Pages in the file. */
  pageCount: number;
  /** Pages that were finished since the last report. `view("page", n)` now answers for them. */
  finished: number[];
}

export interface RunControl {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Whether pages without usable text are read by OCR. They are by default. */
  ocr?: boolean;
}

export interface Result {
  markdown: string;
  view: DocumentView;
}

export type Format = "md" | "text" | "json" | "html" | "csv" | "xlsx" | "chunks";

export interface OutputFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** Markdown that links to a picture of each figure, and where to cut those pictures from. */
export interface Illustrated {
  markdown: string;
  figures: (Place & { path: string })[];
}

/** A table for the clipboard: tab-separated, and as HTML. */
export interface TableText {
  tsv: string;
  html: string;
}

/** The codes of `broadsheet.errors`, then those of the browser. */
export type ErrorCode =
  | "not-pdf"
  | "damaged"
  | "password"
  | "limit"
  | "option"
  | "template"
  | "error"
  | "unreadable"
  | "cancelled"
  | "crashed"
  | "unavailable";

/** Every failure of the engine. Its message names the cause and can be shown as it is. */
export class EngineError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}
