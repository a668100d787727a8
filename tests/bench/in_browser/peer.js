// A worker that converts with one peer, named in its address, as an app on that peer would.

const peers = {
  async "pdf-inspector"() {
    const { default: start, processPdf } = await import(
      "./node_modules/@firecrawl/pdf-inspector-wasm/pdf_inspector_wasm.js"
    );
    await start();
    return (bytes) => processPdf(bytes).markdown;
  },
  async LiteParse() {
    const { default: start, LiteParse } = await import(
      "./node_modules/@llamaindex/liteparse-wasm/pkg/liteparse_wasm.js"
    );
    await start();
    const parser = new LiteParse({ ocrEnabled: false, outputFormat: "markdown", quiet: true });
    return async (bytes) => (await parser.parse(bytes)).text;
  },
};

const converter = peers[self.name]();
self.onmessage = async ({ data: file }) => {
  const convert = await converter;
  try {
    postMessage(await convert(new Uint8Array(await file.arrayBuffer())));
  } catch {
    postMessage(null);
  }
};
