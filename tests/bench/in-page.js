// Measurements that run inside the page. Each is sent there as text, so it stands alone.

/**
 * Types a run count, and times the whole batch: workers, messages, merging and drawing.
 * @param {number} runs
 */
export async function timeBatch(runs) {
  const input = /** @type {HTMLInputElement} */ (document.querySelector("[name=runs]"));
  const results = /** @type {Element} */ (document.getElementById("results"));
  /** @type {number[]} */
  const longTasks = [];
  const observer = new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)));
  observer.observe({ type: "longtask" });
  // The longest wait for a timer bounds the longest task, which the observer reports only past 50 ms.
  let [beat, longestGap] = [performance.now(), 0];
  const pulse = setInterval(() => {
    longestGap = Math.max(longestGap, performance.now() - beat);
    beat = performance.now();
  }, 5);
  const started = performance.now();
  await new Promise((done) => {
    const isDone = () => results.ariaBusy === "false" && document.querySelector(`[data-runs="${runs}"]`);
    new MutationObserver(() => isDone() && done(null)).observe(results, { attributes: true });
    input.value = String(runs);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  const rate = (runs / (performance.now() - started)) * 1000;
  await new Promise((flushed) => setTimeout(flushed, 100));
  clearInterval(pulse);
  observer.disconnect();
  const p = Number(document.querySelector("[data-rolled]")?.getAttribute("data-value"));
  return { rate, p, longTasks: longTasks.length, longestGap };
}

/**
 * From a keystroke in CE until the frame with the new exact answer has been painted.
 * @param {number} ce
 */
export async function timeEdit(ce) {
  const input = /** @type {HTMLInputElement} */ (document.querySelector('[name="a.ce"]'));
  const figure = /** @type {Element} */ (document.querySelector('[data-outcome="a"]'));
  const started = performance.now();
  await new Promise((changed) => {
    new MutationObserver(changed).observe(figure, { attributeFilter: ["data-p"] });
    input.value = String(ce);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - started;
}

/** From a click on Stop until the page has painted that, and the last worker has gone quiet. */
export async function timeStop() {
  const meter = /** @type {Element} */ (document.querySelector(".meter"));
  const started = performance.now();
  await new Promise((changed) => {
    new MutationObserver(() => meter.textContent?.includes("Stopped") && changed(null)).observe(meter, {
      subtree: true,
      characterData: true,
    });
    meter.querySelector("button")?.click();
  });
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  const painted = performance.now();
  await new Promise((quiet) => setTimeout(quiet, 1000));
  return Math.max(painted, Reflect.get(window, "lastWorkerMessage")) - started;
}

/** Run before the page starts. Notes when the workers last spoke, how long each solve took, and each one's memory. */
export function watchWorkers() {
  /** @type {Map<Worker, number>} */
  const held = new Map();
  Reflect.set(window, "workerMegabytes", held);
  window.Worker = class extends Worker {
    /** @param {string | URL} address */
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => {
        Reflect.set(window, "lastWorkerMessage", performance.now());
        if (data.Holds) held.set(this, data.Holds);
        if (data.Done?.result.Ok?.Solved) Reflect.set(window, "lastSolveMs", data.Done.ms);
      });
    }
  };
}
