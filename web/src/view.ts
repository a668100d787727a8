/** The shapes that `broadsheet/export/view.py` sends to the page. */

/** x0, top, x1, bottom: points from the top left of the page as it is displayed. */
export type Box = readonly [number, number, number, number];

export interface Place {
  page: number;
  box: Box;
}

export type Role =
  | "paragraph"
  | "heading"
  | "list_item"
  | "code"
  | "quote"
  | "formula"
  | "caption"
  | "footnote"
  | "contents"
  | "table"
  | "figure"
  | "furniture"
  | "placeholder";
export type AsideReason = "furniture" | "line number" | "watermark" | "hidden" | "overprint" | "leader" | "excluded";
export type TableMethod = "ruled" | "whitespace" | "tagged" | "manual";
export type Verdict = "single" | "newspaper" | "tabular" | "manual";
export type Mark = "bold" | "italic" | "code" | "struck" | "underlined" | "superscript" | "subscript";

export interface SpanView {
  text: string;
  marks: Mark[];
  link: string;
}

export interface CellView {
  row: number;
  column: number;
  rowSpan: number;
  columnSpan: number;
  box: Box;
  spans: SpanView[];
}

/** The rows of a table that lie on one page. */
export interface GridView {
  firstRow: number;
  rowCount: number;
  columnCount: number;
  headerRows: number;
  alignments: ("left" | "right" | "center")[];
  cells: CellView[];
}

export interface BlockView {
  id: number;
  role: Role;
  level: number;
  label: string;
  /** The page where the block begins. */
  page: number;
  /** Its boxes on the page that was asked for. */
  boxes: Box[];
  spans: SpanView[];
  grid: GridView | null;
}

export interface BandView {
  box: Box;
  verdict: Verdict;
  reason: string;
  gutters: [number, number][];
  histogram: number[];
  binWidth: number;
}

export interface TableView {
  block: number | null;
  box: Box;
  columnEdges: number[];
  rowEdges: number[];
  method: TableMethod;
  confidence: number;
  corridors: Box[];
  reason: string;
  angle: number;
}

export interface AsideView extends Place {
  reason: AsideReason;
  detail: string;
  text: string;
  words: number;
}

export interface PageView {
  number: number;
  width: number;
  height: number;
  /** Every block with a part on this page, in reading order. */
  blocks: BlockView[];
  columns: Box[];
  bands: BandView[];
  tables: TableView[];
  aside: AsideView[];
}

export interface PageSummary {
  number: number;
  width: number;
  height: number;
  words: number;
  inColumns: boolean;
  source: "text" | "ocr layer" | "ocr";
  ocrConfidence: number | null;
  needsOcr: "scan" | "outlined text" | "undecodable font" | null;
}

export interface HeadingSummary extends Place {
  block: number;
  level: number;
  text: string;
}

export interface TableSummary extends Place {
  block: number;
  pages: number[];
  rowCount: number;
  columnCount: number;
  method: TableMethod;
  confidence: number;
}

export interface WarningView {
  code: string;
  message: string;
  page: number | null;
  box: Box | null;
}

export interface Ledger {
  words: number;
  output: number;
  aside: { reason: AsideReason; words: number }[];
}

export interface DocumentView {
  pageCount: number;
  tagged: boolean;
  metadata: Record<string, string>;
  pages: PageSummary[];
  outline: HeadingSummary[];
  tables: TableSummary[];
  figureCount: number;
  warnings: WarningView[];
  ledger: Ledger;
  /** The first pages, so that there is text to show at once. */
  opening: PageView[];
}

export interface SearchHit {
  block: number;
  page: number;
  /** For a hit in a table. */
  cell: [row: number, column: number] | null;
  /** Of the match, in the text of its block or cell. */
  start: number;
  before: string;
  match: string;
  after: string;
  places: Place[];
}

/** The Markdown of one block on one page. */
export type Stretch = readonly [block: number, page: number, start: number, stop: number];

/** What the page can ask about a converted document: `VIEWS` in view.py, as arguments and result. */
export interface Views {
  page: (number: number) => PageView | null;
  aside: (reason: AsideReason) => AsideView[];
  search: (query: string) => { hits: SearchHit[]; more: boolean };
  /** Where a quotation from a block is printed; `before` is the block's text ahead of it. */
  place: (block: number, page: number, before: string, quotation: string) => Place[];
  /** For each converted page, in order. */
  source: () => Stretch[][];
}
