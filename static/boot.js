// Starts the page, and fetches its programs: from the build's folder, or from inside the single file.
(function () {
  "use strict";

  const STALL_MS = 30_000;
  /** @type {{ sizes: Record<string, number>, catalog: { rulesets: { id: string }[] } }} The build fills this in. */
  const { sizes, catalog } = JSON.parse("build");

  /** @type {typeof import("xz-decompress")} The build puts it above this script. */
  const { XzReadableStream } = Reflect.get(window, "xz-decompress");

const root = document.documentElement;
  const folder = /** @type {HTMLScriptElement} */ (document.currentScript).src.replace(/boot\.js$/, "");
  const isEmbedded = /[?&;]embed=/.test(location.hash);
  const text = (/** @type {string} */ id) => document.getElementById(id)?.textContent ?? "";

  const dark = matchMedia("(prefers-color-scheme: dark)");
  const theme = /[?&;]theme=(dark|light)/.exec(location.hash)?.[1];
  const paint = () => (root.dataset.theme = theme ?? (dark.matches ? "dark" : "light"));
  dark.addEventListener("change", paint);
  paint();
  root.toggleAttribute("data-embedded", isEmbedded);

  /** A frame far down a blog costs nothing until it is seen. Then it tells its host its height. */
  async function comeIntoView() {
    await new Promise((seen) => {
      new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && seen(null)).observe(root);
    });
    new ResizeObserver(() => parent.postMessage({ sandtableHeight: root.offsetHeight + 1 }, "*")).observe(root);
  }

  /** @type {Map<string, Promise<ArrayBuffer | unknown>>} What has come or is on its way. */
  const loads = new Map();
  /** @type {Map<string, number>} The bytes so far of each file, until all of them have come. */
  const received = new Map();
  let underWay = 0;

  /**
   * @param {string} name
   * @param {number} bytes
   */
  function showProgress(name, bytes) {
    received.set(name, (received.get(name) ?? 0) + bytes);
    const bar = /** @type {HTMLProgressElement} */ (document.getElementById("downloads"));
    bar.max = [...received.keys()].reduce((sum, name) => sum + sizes[name], 0);
    bar.value = [...received.values()].reduce((sum, bytes) => sum + bytes);
    // A browser does not say how much of a script has come.
    if (bar.value === 0) bar.removeAttribute("value");
    bar.hidden = underWay === 0;
    if (bar.hidden) received.clear();
  }

  /**
   * Loads a file once. A failure is forgotten, so that the next call tries again.
   * @param {string} name
   * @param {(name: string) => Promise<unknown>} how
   */
  function load(name, how) {
    if (!loads.has(name)) {
      underWay += 1;
      showProgress(name, 0);
      const end = () => [(underWay -= 1), showProgress(name, 0)];
      loads.set(name, how(name).finally(end));
      loads.get(name)?.catch(() => loads.delete(name));
    }
    return /** @type {Promise<ArrayBuffer>} */ (loads.get(name));
  }

  /** A slow download is waited for as long as it moves. */
  async function download(/** @type {string} */ name) {
    const stop = new AbortController();
    let timer = setTimeout(() => stop.abort(), STALL_MS);
    const response = await fetch(folder + name, { signal: stop.signal });
    if (!response.ok) throw new Error(`${name} is missing`);
    const watch = new TransformStream({
      transform(piece, onward) {
        clearTimeout(timer);
        timer = setTimeout(() => stop.abort(), STALL_MS);
        showProgress(name, piece.length);
        dispatchEvent(new Event(`sandtable-progress ${name}`));
        onward.enqueue(piece);
      },
    });
    return new Response(response.body?.pipeThrough(watch)).blob();
  }

  /** The decoder takes one file at a time, so it waits for a whole one, and no slow download holds up another. */
  async function unpack(/** @type {string} */ name) {
    const packed = folder ? await download(name) : new Blob([Uint8Array.from(atob(text(name)), (letter) => letter.charCodeAt(0))]);
    return new Response(new XzReadableStream(packed.stream())).arrayBuffer();
  }

  async function addScript(/** @type {string} */ name) {
    const script = document.createElement("script");
    if (!folder) return document.head.append(Object.assign(script, { text: text(name) }));
    await new Promise((onload, onerror) => document.head.append(Object.assign(script, { src: folder + name, onload, onerror })));
  }

  const wasm = (/** @type {string} */ name) => load(`${name}.xz`, unpack);

  /** The page's WebAssembly calls these. */
  const sandtable = {
    catalog: () => catalog,
    runScript: (/** @type {string} */ name) => load(name, addScript),
    fetch: async (/** @type {URL} */ url) => new Response(await wasm(url.pathname.slice(1)), { headers: { "content-type": "application/wasm" } }),
    /** The worker says "Loading" for each piece of its download, and has an error if that fails. */
    startWorker(/** @type {string} */ name) {
      const worker = new Worker(folder ? `${folder}${name}.js` : URL.createObjectURL(new Blob([text(`${name}.js`)], { type: "text/javascript" })));
      const tell = () => worker.dispatchEvent(new MessageEvent("message", { data: "Loading" }));
      const send = (/** @type {string} */ file, /** @type {Worker | MessagePort} */ to) => {
        addEventListener(`sandtable-progress ${file}.xz`, tell);
        wasm(file)
          .then((bytes) => to.postMessage(bytes))
          .catch(() => worker.dispatchEvent(new ErrorEvent("error", { message: "its WebAssembly did not load" })))
          .finally(() => removeEventListener(`sandtable-progress ${file}.xz`, tell));
      };
      // A message with a port asks for one of the worker's late parts.
      worker.addEventListener("message", (event) => {
        if (event.ports.length === 0) return;
        event.stopImmediatePropagation();
        send(`${name}-${event.data}`, event.ports[0]);
      });
      send(`${name}.wasm`, worker);
      return worker;
    },
  };
  Reflect.set(window, "sandtable", sandtable);

  /** The copy for use offline waits for the first answer, which then has the network to itself. */
  function keepACopyLater() {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("#results[aria-busy=false]")) return;
      observer.disconnect();
      setTimeout(() => navigator.serviceWorker?.register("service-worker.js").catch(() => {}), 1500);
    });
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
  }

  async function start() {
    // Taken before the page changes, so that the single file can make a copy of itself.
    if (!folder) Reflect.set(window, "sandtableSource", `<!doctype html>\n${root.outerHTML}`);
    if (isEmbedded) await comeIntoView();
    else if (folder) keepACopyLater();
    // The link's worker comes at the same time as the page.
    const ruleset = location.hash.split(/[/?]/)[1] ?? catalog.rulesets[0].id;
    const worker = `worker-${ruleset === "dice" ? "rules" : ruleset}.wasm`;
    if (folder && `${worker}.xz` in sizes) wasm(worker);
    const [bytes] = await Promise.all([wasm("page.wasm"), sandtable.runScript("page.js")]);
    await Reflect.get(sandtable, "start")({ module_or_path: bytes });
  }

  // guard.js hears a reported error, but not a rejected promise.
  document.addEventListener("DOMContentLoaded", () => start().catch(reportError));
})();
