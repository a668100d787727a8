/** The functions of `broadsheet/worker.py`. Bytes arrive there as `bytes`, and come back as `Bytes`. */

import type { Format, Illustrated, Options, OutputFile, Result, TableText } from "./types";

export type Bytes = Uint8Array<ArrayBuffer>;
export type ScanStep = { picture: Bytes } | { content: Bytes };

export interface ScannedPage {
  number: number;
  /** Pixels per point to draw it at. */
  scale: number;
}

export interface Facts {
  defaults: Options;
  maxFileBytes: number;
}

export interface Calls {
  start(): Facts;
  warm_up(sample: Blob): null;
  rest(): null;
  open_file(job: number, file: Blob, options: Partial<Options>): null;
  close_file(job: number): null;
  plan(job: number, options: Partial<Options>): { pageCount: number; missing: number[] };
  analyse_pages(job: number, numbers: number[]): null;
  analyse_for_home(job: number, numbers: number[]): Bytes;
  receive_pages(job: number, pages: Bytes): null;
  pages_for_ocr(job: number): ScannedPage[];
  begin_scan(job: number, number: number, grey: Bytes, width: number): ScanStep;
  continue_scan(job: number, number: number, tsv: string): ScanStep;
  use_scan(job: number, content: Bytes): null;
  finish(job: number): Result;
  view(job: number, name: string, args: unknown[]): unknown;
  export_files(job: number, format: Format, fileName: string): OutputFile[];
  illustrate(job: number, folder: string): Illustrated;
  table_text(job: number, block: number): TableText;
  tables(job: number): Bytes;
  stack_tables(files: [name: string, tables: Bytes][]): OutputFile;
  write_template(options: Partial<Options>): string;
  read_template(text: string): Options;
}
