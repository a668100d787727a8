/** Stores one release of the site and answers from it. No document ever passes through here. */

import { cleanupOutdatedCaches, type PrecacheEntry, precacheAndRoute } from "workbox-precaching";

declare const RELEASE: PrecacheEntry[]; // the build writes it ahead of this script
declare const self: {
  addEventListener(
    type: string,
    listener: (event: MessageEvent & { waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<{ url: string }[]> };
  registration: { scope: string };
  skipWaiting(): Promise<void>;
};

confineToOwnOrigin();
precacheAndRoute(RELEASE, { ignoreURLParametersMatching: [/./] });
cleanupOutdatedCaches();

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => {
  event.waitUntil(event.data === "claim" ? self.clients.claim() : takeOver(event.ports[0]));
});

/** Taking over deletes the old release, which another tab may still need. */
async function takeOver(reply?: MessagePort): Promise<void> {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const alone = tabs.filter(({ url }) => url.startsWith(self.registration.scope)).length <= 1;
  reply?.postMessage(alone);
  if (alone) await self.skipWaiting();
}

/** A service worker can only be started from an address, so the page's policy cannot bind it. It binds itself. */
function confineToOwnOrigin(): void {
  const unbound = fetch;
  const bound: typeof fetch = async (input, init) => {
    const request = new Request(input, init);
    if (new URL(request.url).origin !== location.origin) throw new TypeError(`Refused to fetch ${request.url}`);
    return unbound(request);
  };
  const fix = (owner: object, name: string, value?: unknown) =>
    Object.defineProperty(owner, name, { value, writable: false, configurable: false });
  fix(globalThis, "fetch", bound);
  for (const name of ["WebSocket", "WebSocketStream", "WebTransport", "EventSource", "FontFace"]) fix(globalThis, name);
  for (const name of ["add", "addAll"]) fix(Cache.prototype, name);
}
