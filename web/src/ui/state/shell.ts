/** Which parts of the window are open. */

import { signal } from "@preact/signals";

export type Panel = "files" | "find" | "report" | "corrections" | "settings";
export type Tab = "preview" | "source" | "tables";

/** Room for a panel beside both panes. Below this, it covers them. Mirrored in shell.css. */
export const WIDE = matchMedia("(min-width: 1100px)");

export const panel = signal<Panel | null>(null);
export const tab = signal<Tab>("preview");
/** The pane in front, where there is room for only one. */
export const pane = signal<"pages" | "text">("text");

export function uncover(front: "pages" | "text") {
  pane.value = front;
  if (!WIDE.matches) panel.value = null;
}
