/** The one line at the foot of the window that says what just happened. */

import { signal } from "@preact/signals";
import { messageOf } from "../words";

const SHOWN_MS = 4000;

export interface Notice {
  text: string;
  /** A problem stays until it is dismissed, and a wait until its task ends. */
  kind: "news" | "problem" | "wait";
}

export const notice = signal<Notice | null>(null);

export function notify(text: string, kind: Notice["kind"] = "news") {
  const shown = { text, kind };
  const withdraw = () => {
    if (notice.value === shown) notice.value = null;
  };
  notice.value = shown;
  if (kind === "news") setTimeout(withdraw, SHOWN_MS);
  return withdraw;
}

/** Runs something that the user asked for, so that it cannot fail in silence. */
export async function perform(task: () => Promise<unknown>, waiting?: string) {
  const withdraw = waiting ? notify(waiting, "wait") : undefined;
  try {
    await task();
  } catch (error) {
    notify(messageOf(error), "problem");
  } finally {
    withdraw?.();
  }
}
