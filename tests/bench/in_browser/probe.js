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

/** A user's pause between files, in which the page draws. It is not counted. */
const pause = () => new Promise((resolve) => setTimeout(resolve, 150));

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

  async peer(name) {
    this.worker ??= new Worker("peer.js", { type: "module", name });
    const start = performance.now();
    for (const file of this.files) {
      this.worker.postMessage(file);
      await new Promise((resolve) => {
        this.worker.onmessage = resolve;
      });
    }
    return performance.now() - start;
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
