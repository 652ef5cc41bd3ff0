import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { serve } from "../support/server.js";

export { expect };
export { link, setCores } from "../support/browser.js";

export const DEFAULT_CHANCE = 0.612258781429;

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
    async ({}, use) => {
      const site = await serve();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),
  // Tests that break the page on purpose set this.
  mayComplain: [false, { option: true }],
  page: async ({ page, site, mayComplain }, use) => {
    const complaints = [];
    const strays = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
    page.on("request", (request) => request.url().startsWith(site.url) || strays.push(request.url()));
    await use(page);
    expect(strays).toEqual([]);
    if (!mayComplain) expect(complaints).toEqual([]);
  },
});

export const settled = (page) => expect(page.locator("#results")).toHaveAttribute("aria-busy", "false");

export async function open(page, fragment = "") {
  await page.goto(`./${fragment}`);
  await settled(page);
}

export const field = (page, key) => page.locator(`[name="${key}"]`);

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export async function expectChance(page, outcome, p) {
  const shown = async () => Number(await page.locator(`[data-outcome="${outcome}"]`).getAttribute("data-p"));
  await expect.poll(shown).toBeCloseTo(p, 9);
  await settled(page);
}

/** Playwright's own `page.url()` can lag behind the page. */
export const address = (page) => page.evaluate(() => location.href);

/** Runs the release build of the command line. */
export function sandtable(...args) {
  const program = fileURLToPath(new URL("../../target/release/sandtable", import.meta.url));
  return JSON.parse(execFileSync(program, [...args, "--json"], { encoding: "utf8" }));
}

/** The batch on the page must be the command line's, to the last bit. */
export async function expectNativeBatch(page, ...flags) {
  const native = sandtable("run", await address(page), ...flags);
  await expect(page.locator("[data-runs]")).toHaveAttribute("data-runs", String(native.runs));
  const shown = await page
    .locator("[data-rolled]")
    .evaluateAll((cells) => Object.fromEntries(cells.map((cell) => [cell.dataset.rolled, Number(cell.dataset.value)])));
  const outcomes = Object.entries(native.outcomes).filter(([, { p }]) => p > 0 && p < 1);
  // A matrix has no mean to show.
  const measures = Object.entries(native.measures).filter(([key]) => key !== "rolls");
  const figures = [...outcomes, ...measures];
  expect(shown).toEqual(Object.fromEntries(figures.map(([key, { p, mean }]) => [key, p ?? mean])));
}
