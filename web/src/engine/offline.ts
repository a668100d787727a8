/** The offline app: its service worker, and the single file. */

import { signal } from "@preact/signals";
import { isSingleFile } from "./assets";

const canInstall = !isSingleFile && "serviceWorker" in navigator;

let registration: ServiceWorkerRegistration | undefined;

export const offline = {
  state: signal<"unavailable" | "preparing" | "ready">(
    isSingleFile ? "ready" : canInstall ? "preparing" : "unavailable",
  ),
  /** A new release is stored. It takes over when every tab of this one is closed, or on `applyUpdate`. */
  updateWaiting: signal(false),

  /** Reloads into the new release. While another tab is at work in the old one, it declines and returns false. */
  async applyUpdate(): Promise<boolean> {
    const { port1, port2 } = new MessageChannel();
    const waiting = registration?.waiting;
    if (!waiting) return false;
    waiting.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
    waiting.postMessage("take over", [port2]);
    return new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
    });
  },
};

const offer = document.querySelector<HTMLMetaElement>('meta[name="single-file"]');

/** Where the site offers the single file. */
export const singleFile = offer && {
  url: offer.content,
  sha256: offer.dataset.sha256 as string,
  bytes: Number(offer.dataset.bytes),
};

export async function installOffline(): Promise<void> {
  if (!canInstall) return;
  const { serviceWorker } = navigator;
  const update = () => {
    const { active, installing, waiting } = registration ?? {};
    installing?.addEventListener("statechange", update);
    offline.state.value = serviceWorker.controller
      ? "ready"
      : installing || waiting || active
        ? "preparing"
        : "unavailable";
    offline.updateWaiting.value = Boolean(active && waiting);
  };
  serviceWorker.addEventListener("controllerchange", update);
  // With no network, registering fails although the app is installed. Browsers may also forbid it altogether.
  registration = await serviceWorker
    .register("service-worker.js")
    .catch(() => serviceWorker.getRegistration())
    .catch(() => undefined);
  registration?.addEventListener("updatefound", update);
  if (!serviceWorker.controller) registration?.active?.postMessage("claim"); // after a forced reload
  update();
}
