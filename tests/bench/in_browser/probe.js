// Runs in each page before its own scripts, and times from inside it.

function when(test) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!test()) return;
      observer.disconnect();
      resolve(performance.now());
    });
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ["data-state"] });
  });
}

const whenState = (...states) => when(() => states.includes(document.body?.dataset.state));

function drop(files) {
  const dataTransfer = new DataTransfer();
  for (const file of files) dataTransfer.items.add(file);
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  return whenState("done", "failed");
}

/** Long enough for the page to draw a file before the next is timed. It is not counted, and shorter in a large set. */
const pause = () => new Promise((resolve) => setTimeout(resolve, Math.min(1000, 20_000 / probe.files.length)));

const replyFrom = (worker) => new Promise((resolve) => worker.addEventListener("message", resolve, { once: true }));

// The worker and the job of the last finished conversion, so that their other calls can be timed.
let finished;
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
  if (message?.json?.startsWith('["finish"')) finished = { worker: this, job: JSON.parse(message.json)[1] };
  post.call(this, message, ...rest);
};

window.probe = {
  ready: whenState("ready"),
  files: [],

  async oneByOne() {
    let total = 0;
    for (const file of this.files) {
      const start = performance.now();
      total += (await drop([file])) - start;
      await pause();
    }
    return total;
  },

  async together() {
    const start = performance.now();
    return (await drop(this.files)) - start;
  },

  /** Like the app, a peer has converted the sample before it is timed. */
  async startPeer(name) {
    this.worker = new Worker("peer.js", { type: "module", name });
    this.worker.postMessage(await (await fetch("sample.pdf")).blob());
    await replyFrom(this.worker);
  },

  async peer() {
    let total = 0;
    for (const file of this.files) {
      const start = performance.now();
      this.worker.postMessage(file);
      await replyFrom(this.worker);
      total += performance.now() - start;
      await pause();
    }
    return total;
  },

  async calls(calls) {
    const { worker, job } = finished;
    const start = performance.now();
    for (const [name, ...args] of calls) {
      post.call(worker, { json: JSON.stringify([name, job, ...args]), attachments: [] });
      const { data } = await replyFrom(worker);
      if (!("value" in data)) throw new Error(JSON.stringify(data));
    }
    return performance.now() - start;
  },

  async bare() {
    await replyFrom(new Worker("bare.js", { type: "module" }));
    return performance.now();
  },

  /** When text first shows, when all is done, and the longest that a timer was kept waiting. */
  async streaming() {
    const start = performance.now();
    let [last, stall] = [start, 0];
    const ticks = setInterval(() => {
      stall = Math.max(stall, performance.now() - last);
      last = performance.now();
    }, 4);
    const shown = when(() => document.querySelector('[data-testid="markdown"]')?.textContent.length > 200);
    const done = (await drop(this.files)) - start;
    await new Promise((resolve) => setTimeout(resolve, 1000));
    clearInterval(ticks);
    return { first: (await shown) - start, done, stall };
  },
};
