/** The interface's names for things. */

import type { AsideReason, BlockView, PageSummary, Role, SpanView, TableMethod, Verdict } from "../view";

const NUMBER = new Intl.NumberFormat("en");

export const figure = (value: number) => NUMBER.format(value);

export const count = (value: number, noun: string) => `${figure(value)} ${noun}${value === 1 ? "" : "s"}`;

export const share = (value: number) => `${Math.round(100 * value)}%`;

export const textOf = (spans: SpanView[]) => spans.map((span) => span.text).join("");

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Ascending numbers as runs: [1, 2, 3, 7] gives [1, 3] and [7, 7]. */
export function runsOf(numbers: readonly number[]): [first: number, last: number][] {
  const runs: [number, number][] = [];
  for (const number of numbers) {
    const last = runs.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else runs.push([number, number]);
  }
  return runs;
}

export const runName = ([first, last]: [number, number], dash = "–") =>
  first === last ? `${first}` : `${first}${dash}${last}`;

export const ROLES: Record<Role, string> = {
  paragraph: "Paragraph",
  heading: "Heading",
  list_item: "List item",
  code: "Code",
  quote: "Quotation",
  formula: "Formula",
  caption: "Caption",
  footnote: "Footnote",
  contents: "Contents entry",
  table: "Table",
  figure: "Figure",
  furniture: "Header or footer",
  placeholder: "Unread page",
};

export const roleName = ({ role, level }: Pick<BlockView, "role" | "level">) =>
  role === "heading" ? `Heading ${level}` : ROLES[role];

export const ASIDE_REASONS: Record<AsideReason, string> = {
  furniture: "Headers and footers",
  "line number": "Line numbers",
  watermark: "Watermarks",
  hidden: "Hidden text",
  overprint: "Text printed twice",
  leader: "Dot leaders",
  excluded: "Excluded by you",
};

export const METHODS: Record<TableMethod, string> = {
  ruled: "found by its rules",
  whitespace: "found by its white space",
  tagged: "found by the file’s tags",
  manual: "set by hand",
};

export const VERDICTS: Record<Verdict, string> = {
  single: "One column: read straight down",
  newspaper: "Newspaper: read column after column",
  tabular: "Tabular: read across",
  manual: "Columns set by hand",
};

/** How a page was read, unless it was simply from its own text. */
export function readingNote({ source, ocrConfidence, needsOcr, words }: PageSummary) {
  if (source === "ocr") return ocrConfidence === null ? "read by OCR" : `read by OCR, ${share(ocrConfidence)} sure`;
  if (source === "ocr layer") return "a scan with its own text layer";
  if (needsOcr) return "needs OCR";
  return words ? "" : "no text";
}
