/** Drops and shortcuts, which work anywhere in the window. */

import { signal } from "@preact/signals";
import { correctionsOf } from "../state/corrections";
import { current, jobs } from "../state/jobs";
import { chooseTool, selection, tool } from "../state/selection";
import { panel } from "../state/shell";
import { openDropped } from "./choose";
import { closePanel } from "./Sidebar";

export const dragging = signal(false);

export function listenToWindow() {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  addEventListener("dragover", onDragOver, options);
  addEventListener("dragleave", onDragLeave, options);
  addEventListener("drop", onDrop, options);
  addEventListener("keydown", onKeyDown, options);
  addEventListener("beforeunload", guardCorrections, options);
  return () => listening.abort();
}

function guardCorrections(event: Event) {
  if (jobs.value.some((job) => correctionsOf(job).length)) event.preventDefault();
}

function onDragOver(event: DragEvent) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  dragging.value = true;
}

function onDragLeave(event: DragEvent) {
  if (!event.relatedTarget) dragging.value = false;
}

function onDrop(event: DragEvent) {
  dragging.value = false;
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  openDropped(event.dataTransfer);
}

function onKeyDown(event: KeyboardEvent) {
  const job = current.value;
  const target = event.target as Element;
  if (!job || document.querySelector(":popover-open")) return;
  if (event.key === "Escape") return backOut(target);
  if (target.matches("input:not([type=checkbox]), textarea")) return;
  const command = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if (command === "z" || command === "y") job.undo(command === "y" || event.shiftKey ? 1 : -1);
  else if (event.key === "/" && !command) {
    panel.value = "find";
    requestAnimationFrame(() => document.getElementById("search")?.focus());
  } else return;
  event.preventDefault();
}

function backOut(target: Element) {
  if (target.closest(".panel") || (!selection.value && tool.value === "select")) return closePanel();
  if (target.closest(".details, .editor")) document.querySelector<HTMLElement>(".desk")?.focus();
  chooseTool("select");
}
