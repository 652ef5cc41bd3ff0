// The benchmark's part on scripts: the gallery's speed, and how soon a runaway script is stopped.
import { readFileSync, readdirSync } from "node:fs";
import { link } from "../support/browser.js";

const GALLERY = new URL("../../static/gallery/", import.meta.url);

const EXPLOSION = "l = []\nfor i in range(30):\n    l.append(d20)\nmeasure m = l[0]";

/** Each with words from the message that must end it. */
const RUNAWAYS = [
  ["while True: pass", "may never end"],
  ["x = [0] * 1000000000", "more than 10,000 items"],
  ["x = 1000000d6", "more than the limit"],
  [`x = ${"(".repeat(10000)}1${")".repeat(10000)}`, "more than 40 brackets"],
  ["x = 2\nwhile True: x *= x", "grows past"],
  ["while True: x = [0] * 10000", "may never end"],
  [EXPLOSION, "Sampled"],
  [EXPLOSION, "cannot be solved exactly"],
];

/** @param {string} file */
export const galleryLink = (file) => link({ rules: readFileSync(new URL(file, GALLERY), "utf8") }, "rules");

/** Those that are solved, which a battle never is. */
export const galleryFiles = () => readdirSync(GALLERY).filter((file) => !/^battle from/m.test(readFileSync(new URL(file, GALLERY), "utf8")));

/**
 * Runs in the page: from a change of address until the message is there.
 * @param {string[]} given
 */
async function timeMessage([fragment, words]) {
  let [beat, longestGap] = [performance.now(), 0];
  const started = beat;
  location.hash = fragment;
  while (!document.querySelector("main")?.textContent?.includes(words)) {
    await new Promise((later) => setTimeout(later, 5));
    [beat, longestGap] = [performance.now(), Math.max(longestGap, performance.now() - beat)];
  }
  return { ms: performance.now() - started, longestGap };
}

/**
 * The worst of each figure. A worker's memory never shrinks, so its size afterwards is its peak.
 * @param {<T>(measure: (page: import("@playwright/test").Page) => Promise<T>) => Promise<T>} onPage
 */
export async function runaways(onPage) {
  /** @type {{ ms: number, longestGap: number, megabytes: number }[]} */
  const all = [];
  for (const [rules, words] of RUNAWAYS) {
    const measured = await onPage(async (page) => {
      const timed = await page.evaluate(timeMessage, [link({ rules }, "rules"), words]);
      const sizes = await page.evaluate(() => [...Reflect.get(window, "workerMegabytes").values()]);
      return { ...timed, megabytes: sizes.reduce((sum, megabytes) => sum + megabytes) };
    });
    all.push(measured);
  }
  const worst = (/** @type {keyof (typeof all)[0]} */ key) => Math.max(...all.map((measured) => measured[key]));
  const times = all.map(({ ms }) => ms);
  // The last is the solver giving up, which it does behind a sampled answer.
  return { answerMs: Math.max(...times.slice(0, -1)), givenUpMs: times[times.length - 1], longestGap: worst("longestGap"), megabytes: worst("megabytes") };
}
