// What the tests and the benchmark share about driving the page.

/** `./dev` finds Chromium and names it in CHROMIUM. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM,
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update"],
};

/**
 * Makes the page believe that it has this many cores, and so use this many workers.
 * @param {import("@playwright/test").Page} page
 * @param {number} cores
 */
export async function setCores(page, cores) {
  await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
}

/**
 * The fragment of a link to an experiment.
 * @param {Record<string, string | number>} values
 */
export function link(values, experiment = "ordre-mixte/firefight") {
  const pairs = Object.entries({ ...values, engine: 2 }).map(([key, value]) => [key, String(value)]);
  return `#v1/${experiment}?${new URLSearchParams(pairs)}`;
}
