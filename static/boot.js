// Starts the page: from its build's folder, or from inside the single file.
(function () {
  "use strict";

  const GLANCE_MS = 15_000;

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

  /** Draws the link's answer with a quarter of the download. The page shows it until it has its own. */
  async function glance() {
    const name = `${folder}sandtable-glance${location.hash.startsWith("#v1/rules?") ? "-script" : ""}`;
    const [wasm, module] = await Promise.all([fetch(`${name}_bg.wasm`), import(`${name}.js`)]);
    await module.default({ module_or_path: wasm });
    const waiting = document.querySelector("#app:not(:has(#results)) main > .loading");
    const [frame, answer] = [document.createElement("div"), document.createElement("div")];
    frame.className = location.hash ? "glance linked" : "glance";
    frame.append(answer);
    waiting?.before(frame);
    const html = waiting && module.glance(location.hash, answer.clientWidth, root.dataset.theme === "dark");
    if (!html) return frame.remove();
    answer.innerHTML = `${html}<p class="loading">Fetching the controls…</p>`;
    waiting.remove();
    Reflect.set(window, "sandtableGlance", [location.hash, frame.outerHTML]);
    // A hidden tab paints nothing, so the wait for that is short.
    await new Promise((painted) => [requestAnimationFrame(() => setTimeout(painted)), setTimeout(painted, 100)]);
  }

  async function startFromFolder() {
    root.dataset.worker = root.dataset.reader = `${folder}start-worker.js`;
    // A service worker has answered for this script if the whole page is here already.
    const isKept = performance.getEntriesByName(`${folder}boot.js`).some((entry) => Reflect.get(entry, "workerStart") > 0);
    const isStudy = isEmbedded && /[?&;]view=/.test(location.hash);
    if (!isKept && !isStudy) {
      // The page needs nothing from it, so it may fail or be slow.
      await Promise.race([glance().catch(() => {}), new Promise((late) => setTimeout(late, GLANCE_MS))]);
    }
    const [wasm, page] = await Promise.all([fetch(`${folder}sandtable-web_bg.wasm`), import(`${folder}sandtable-web.js`)]);
    await page.default({ module_or_path: wasm });
    // Keeping a copy for use offline waits, so that the first answer has the network to itself.
    if (!isEmbedded) setTimeout(() => navigator.serviceWorker?.register("service-worker.js").catch(() => {}), 1500);
  }

  async function startFromFile() {
    // Taken before the page changes, so that the file can make a copy of itself.
    Reflect.set(window, "sandtableSource", `<!doctype html>\n${root.outerHTML}`);
    for (const name of ["worker", "reader"]) {
      root.dataset[name] = URL.createObjectURL(new Blob([text(`sandtable-${name}`)], { type: "text/javascript" }));
    }
    const wasm = Uint8Array.from(atob(text("sandtable-wasm")), (letter) => letter.charCodeAt(0));
    await Reflect.get(window, "sandtableStart")({ module_or_path: wasm });
  }

  /** The page calls this when the editor is opened. After a failure it may call again. */
  Reflect.set(window, "sandtableLoadEditor", async () => {
    if (Object.hasOwn(window, "SandtableEditor")) return;
    const script = document.createElement("script");
    if (!folder) return document.head.append(Object.assign(script, { text: text("sandtable-editor") }));
    await new Promise((onload, onerror) => document.head.append(Object.assign(script, { src: `${folder}editor.js`, onload, onerror })));
  });

  document.addEventListener("DOMContentLoaded", async () => {
    try {
      if (isEmbedded) await comeIntoView();
      await (folder ? startFromFolder() : startFromFile());
    } catch (error) {
      // guard.js hears a thrown error, but not a rejected promise.
      setTimeout(() => {
        throw error;
      });
    }
  });
})();
