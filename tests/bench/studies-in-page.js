// Measurements of the studies, which run inside the page. Each is sent there as text, so it stands alone.

/** Solves the sweep's 1,681 scenarios one by one in a warm worker, and adds up its own timings. */
export async function timeSingleSolves() {
  /** @type {Worker} */
  const worker = Reflect.get(window, "sandtable").startWorker("worker-ordre-mixte");
  const next = () => new Promise((heard) => (worker.onmessage = ({ data }) => (data.Ready ?? data.Done) && heard(data)));
  await next();
  let ms = 0;
  for (let nth = -200; nth < 41 * 41; nth++) {
    const values = { "a.ce": 30 + (Math.abs(nth) % 41), "b.ce": 30 + Math.floor(Math.abs(nth) / 41) };
    worker.postMessage({ Start: { id: 1, job: { Solve: { format: 1, experiment: "ordre-mixte/firefight", values } } } });
    const { Done } = await next();
    if (!Done.result.Ok) throw new Error("a solve failed");
    if (nth >= 0) ms += Done.ms;
  }
  worker.terminate();
  return ms;
}

/** From a click on the Sweep tab until its first points are painted, and until its last are. */
export async function timeSweep() {
  const results = /** @type {Element} */ (document.getElementById("results"));
  const started = performance.now();
  /** @param {number} points */
  const painted = async (points) => {
    const isThere = () => Number(document.querySelector("[data-points]:has(svg)")?.getAttribute("data-points")) >= points;
    await new Promise((there) => {
      new MutationObserver(() => isThere() && there(null)).observe(results, { subtree: true, childList: true, attributes: true });
    });
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - started;
  };
  const times = Promise.all([painted(1), painted(41 * 41)]);
  [...document.querySelectorAll("button")].find((tab) => tab.textContent === "Sweep")?.click();
  const [first, all] = await times;
  return { first, all };
}

/**
 * Drops a log of this many seven-turn fights, and times it until the verdict is painted.
 * @param {number} fights
 */
export async function timeLog(fights) {
  const turn = (/** @type {number} */ nth) =>
    `\n--- Turn ${nth} (Elapsed Time: ${12 * nth} minutes) ---\n` +
    `Unit A hits Unit B for 1 damage (Total hits: ${nth})\nMorale Roll: 12 vs MR: 47\n` +
    `Unit B hits Unit A for 0 damage (Total hits: 0)\n`;
  const fight = `Combat started!\n${[1, 2, 3, 4, 5, 6, 7].map(turn).join("")}Unit B is removed from play!\n`;
  const file = new File(Array(fights / 1000).fill(fight.repeat(1000)), "log.txt");
  // The browser finishes making the file in the background, which is no part of reading it.
  await file.slice(-1).text();
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(file);
  await new Promise((rested) => setTimeout(rested, 300));

  let [beat, longestGap] = [performance.now(), 0];
  const pulse = setInterval(() => {
    longestGap = Math.max(longestGap, performance.now() - beat);
    beat = performance.now();
  }, 5);
  const started = performance.now();
  await new Promise((read) => {
    const isRead = () => document.querySelector(`[data-trials="${fights}"]`);
    new MutationObserver(() => isRead() && read(null)).observe(document.body, { subtree: true, childList: true });
    document.querySelector(".file-drop")?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted, 5)));
  clearInterval(pulse);
  return { ms: performance.now() - started, longestGap };
}
