// Ends each worker's script. The page fetches the worker's WebAssembly, which is its first message.
/* global start */
addEventListener(
  "message",
  ({ data }) => {
    // @ts-expect-error: the script above this one defines it.
    start({ module_or_path: data }).catch(() => reportError(new Error("its WebAssembly did not load")));
  },
  { once: true },
);

// The build has the worker's late parts fetched through this.
Reflect.set(self, "sandtable", {
  async fetch(/** @type {URL} */ url) {
    const { port1, port2 } = new MessageChannel();
    postMessage(url.pathname.slice(1), { transfer: [port2] });
    /** @type {MessageEvent<ArrayBuffer>} */
    const { data } = await new Promise((heard) => (port1.onmessage = heard));
    return new Response(data, { headers: { "content-type": "application/wasm" } });
  },
});
