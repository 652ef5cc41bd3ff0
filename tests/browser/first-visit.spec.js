import { gzipSync } from "node:zlib";
import { DEFAULT_CHANCE, expect, expectAccessible, expectChance, link, settled, test } from "./fixtures.js";

const BUDGET = 450_000;

const LINKS = {
  "a bare address": "",
  "a link with its own values": link({ "a.ce": 44, "b.ce": 38, "a.name": "<i>Guard</i>" }),
  "a script": link({ rules: "x = count(10, d6 >= 4)\nmeasure hits = x" }, "rules"),
  "an embed": link({ embed: "a.ce" }),
  "a battle": link({ "a.army.ligne.copies": 4 }, "initiative/battle"),
};

for (const [name, fragment] of Object.entries(LINKS)) {
  test(`${name} shows its answer and a chart within 450 KB, and keeps them until the page has its own`, async ({ page, context }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    const bodies = [];
    page.on("response", (response) => bodies.push(response.body()));
    const gates = {};
    for (const part of ["web", "worker"]) {
      const opened = new Promise((open) => (gates[part] = open));
      await context.route(`**/sandtable-${part}*`, (route) => opened.then(() => route.continue()));
    }
    await page.goto(`./${fragment}`);
    const chart = page.locator(".glance svg");
    await expect(chart).toBeVisible();
    await page.evaluate(() => document.fonts.ready);
    const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(BUDGET);
    const first = await page.locator(".headline").innerText();
    if (!name.includes("embed")) await expectAccessible(page);

    const started = page.waitForEvent("worker");
    gates.web();
    await started;
    await expect(chart).toBeVisible();
    gates.worker();
    await settled(page);
    await expect(page.locator(".glance")).toHaveCount(0);
    // A battle's first answer is from the start of its batch.
    if (!name.includes("battle")) expect(await page.locator(".headline").innerText()).toBe(first);
  });
}

test.describe("when the first answer cannot be fetched", () => {
  test.use({ mayComplain: true });

  test("the page loads all the same", async ({ page, context }) => {
    await context.route("**/sandtable-glance*", (route) => route.abort());
    await page.goto("./");
    await expectChance(page, "a", DEFAULT_CHANCE);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
});
