// Ends each worker's script. The page's first message is the worker's WebAssembly.
/* global wasm_bindgen */
addEventListener(
  "message",
  ({ data }) => {
    // @ts-expect-error: the script above this one defines it.
    wasm_bindgen({ module_or_path: data }).catch(() => reportError(new Error("its WebAssembly did not load")));
  },
  { once: true },
);
