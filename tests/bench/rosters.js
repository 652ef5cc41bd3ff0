// The benchmark's part on rosters: an army's batch beside CPython, and how soon Prices shows something.
import { readFileSync } from "node:fs";
import { link } from "../support/browser.js";
import { cargoBench, python } from "./native.js";

const SKIRMISH = readFileSync(new URL("../rosters/skirmish.rules", import.meta.url), "utf8");

/** Runs in the page: from a click on the Prices tab until a price is painted, and until the last is. */
async function timePrices() {
  const started = performance.now();
  const painted = async (/** @type {() => unknown} */ isThere) => {
    while (!isThere()) await new Promise((later) => setTimeout(later, 5));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - started;
  };
  [...document.querySelectorAll("button")].find((tab) => tab.textContent === "Prices")?.click();
  const first = await painted(() => document.querySelector("[data-priced] svg"));
  return { first, all: await painted(() => document.querySelector("[data-priced] .solid")) };
}

/** @param {<T>(options: { fragment: string }, measure: (page: import("@playwright/test").Page) => Promise<T>) => Promise<T>} onPage */
export async function rosters(onPage) {
  const [native, loop] = [cargoBench("rosters"), python("baselines.py", "armies")];
  if (!(Math.abs(native.armies.p - loop.p) < 0.006)) throw new Error(`${native.armies.p} is not ${loop.p}`);
  const inChromium = (/** @type {Record<string, string>} */ values) => onPage({ fragment: link({ rules: SKIRMISH, ...values }, "rules") }, (page) => page.evaluate(timePrices));
  return { native, loop, five: await inChromium({}), many: await inChromium({ units: native.roster, red: "unit-0-0", blue: "unit-0-1" }) };
}
