// Loads a worker's WebAssembly: the file reader's, if the page gave it that name.
/* global wasm_bindgen */
const program = self.name || "sandtable-worker";
importScripts(`./${program}.js`);

/** Tells the page of each piece that arrives, so that a slow download is not taken for a dead one. */
async function download() {
  const response = await fetch(`./${program}_bg.wasm`);
  const tell = new WritableStream({ write: () => postMessage("Loading") });
  response.clone().body?.pipeTo(tell).catch(() => {});
  return response;
}

download()
  // @ts-expect-error: the imported script defines it.
  .then((response) => wasm_bindgen({ module_or_path: response }))
  .catch(() => {
    // A rejected promise would not reach the page, but a thrown error does.
    setTimeout(() => {
      throw new Error("its WebAssembly did not load");
    });
  });
