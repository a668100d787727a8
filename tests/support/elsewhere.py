"""A second origin on loopback, which the app must not be able to reach."""

import socket

# Every way that a script has to make a request. It resolves once each has been refused or has gone out.
REACH = """async (url) => {
  const ended = (target) => new Promise((resolve) => { target.onerror = target.onload = target.onopen = resolve; });
  const loaded = (tag, properties) =>
    ended(document.head.appendChild(Object.assign(document.createElement(tag), properties)));
  const ways = [
    () => fetch(url, { method: "POST", mode: "no-cors", body: "text" }),
    () => { const request = new XMLHttpRequest(); request.open("GET", url); request.send(); return ended(request); },
    () => ended(new WebSocket(url.replace("http", "ws"))),
    () => ended(new EventSource(url)),
    () => import(url),
    () => importScripts(url),
    () => new FontFace("remote", `url(${url})`).load(),
    () => caches.open("probe").then((cache) => cache.add(url)),
    () => navigator.sendBeacon(url, "text"),
    () => loaded("img", { src: url }),
    () => loaded("script", { src: url }),
    () => loaded("link", { rel: "stylesheet", href: url }),
    () => loaded("link", { rel: "prefetch", href: url }),
    () => loaded("video", { src: url }),
  ];
  await Promise.race([Promise.allSettled(ways.map(async (way) => way())), new Promise((end) => setTimeout(end, 2000))]);
}"""

# For a browser whose workers cannot be scripted from outside: start one in each of the ways that the app does.
REACH_FROM_NEW_WORKERS = """async (reach, url) => {
  const code = `(${reach})("${url}").then(() => postMessage("tried"))`;
  const blob = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const module = location.protocol === "file:" ? `data:text/javascript,${encodeURIComponent(code)}` : blob;
  const workers = [new Worker(blob), new Worker(module, { type: "module" })];
  await Promise.all(workers.map((worker) => new Promise((resolve) => { worker.onmessage = resolve; })));
}"""


class Elsewhere:
    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.listener.settimeout(0.2)
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}/"

    def was_reached(self):
        """Whether anything has so much as connected."""
        try:
            self.listener.accept()[0].close()
        except TimeoutError:
            return False
        return True
