// Loads the worker's WebAssembly.
/* global wasm_bindgen */
importScripts("./sandtable-worker.js");

// A rejected promise would not reach the page, but a thrown error does.
// @ts-expect-error: the imported script defines it.
wasm_bindgen({ module_or_path: "./sandtable-worker_bg.wasm" }).catch(() => {
  setTimeout(() => {
    throw new Error("its WebAssembly did not load");
  });
});
