import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import AxeSource from "axe-core";
import { test as base, expect } from "@playwright/test";
import { link } from "../support/browser.js";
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
  // A test adds the addresses of its own blog or files.
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
  elsewhere: ({}, use) => use([]),
  page: async ({ page, site, mayComplain, elsewhere }, use) => {
    const complaints = [];
    const requests = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
    page.on("dialog", (dialog) => complaints.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => requests.push(request.url()));
    await use(page);
    const allowed = [site.url, "data:", "blob:", ...elsewhere];
    expect(requests.filter((url) => !allowed.some((start) => url.startsWith(start)))).toEqual([]);
    if (!mayComplain) expect(complaints.filter((text) => !text.includes("blocked by Playwright"))).toEqual([]);
  },
});

export const settled = (page) => expect(page.locator("#results")).toHaveAttribute("aria-busy", "false");

export async function open(page, fragment = "") {
  await page.goto(`./${fragment}`);
  await settled(page);
}

export const field = (page, key) => page.locator(`[name="${key}"]`);

export const script = (rules, values = {}) => link({ ...values, rules }, "rules");
export const editor = (page) => page.getByRole("textbox", { name: "The script" });
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Replaces the script. `fill` will not do: just after it is focused, CodeMirror undoes a selection made from outside. */
export async function paste(page, text) {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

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
  return JSON.parse(execFileSync(program, [...args, "--json"], { encoding: "utf8", maxBuffer: 2 ** 26 }));
}

/** The batch on the page must be the command line's, to the last bit. */
export async function expectNativeBatch(page, ...flags) {
  const native = sandtable("run", await address(page), ...flags);
  await expect(page.locator("[data-runs]")).toHaveAttribute("data-runs", String(native.runs));
  const shown = await page
    .locator("[data-rolled]")
    .evaluateAll((cells) => Object.fromEntries(cells.map((cell) => [cell.dataset.rolled, Number(cell.dataset.value)])));
  // An outcome that was never rolled, or always, may have no row.
  const outcomes = Object.entries(native.outcomes).filter(([key, { p }]) => (p > 0 && p < 1) || key in shown);
  // A matrix has no mean to show, and an absent general and the parts of a rate have no row.
  const measures = Object.entries(native.measures).filter(([key, { mean }]) => !/^(rolls$|fought\.|routs\.|ends\.|[ab]\.army\.)/.test(key) && (key !== "general_lost" || mean > 0));
  const figures = [...outcomes, ...measures];
  expect(shown).toEqual(Object.fromEntries(figures.map(([key, { p, mean }]) => [key, p ?? mean])));
}

/** Whether an experiment of `sandtable list` is played by bots or commanders, and so is only rolled. */
export const isPlayed = ({ values, map }) => Boolean(map) || values.some(({ key }) => key === "a.bot");

export async function expectAccessible(page) {
  await page.evaluate(AxeSource.source);
  const violations = await page.evaluate(async () => (await window.axe.run({ resultTypes: ["violations"] })).violations);
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(page.viewportSize().width);
}

/** Clicks something that saves a file, and gives the file. */
export async function saved(page, locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), locator.click()]);
  const path = test.info().outputPath(`${Date.now()}-${download.suggestedFilename()}`);
  await download.saveAs(path);
  const bytes = await readFile(path);
  return { path, bytes, text: bytes.toString() };
}

export async function share(page, way) {
  if (!(await button(page, way).isVisible())) await button(page, "Share").click();
  await button(page, way).click();
}
