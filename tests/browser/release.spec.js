// The page across a new release, on a slow line, and under a large study.
import { readFile, readdir } from "node:fs/promises";
import { DIST, serve } from "../support/server.js";
import { DEFAULT_CHANCE, button, editor, expect, expectChance, script, setCores, settled, test } from "./fixtures.js";

test.describe("after a new release", () => {
  test.use({ mayComplain: true });

  /** Serves the build as `build-old` until `publish` is called, and after that only under its own name. */
  async function releases(elsewhere) {
    const folder = (await readdir(DIST)).find((name) => name.startsWith("build-"));
    const old = (await readFile(new URL("index.html", DIST), "utf8")).replaceAll(folder, "build-old");
    const state = { oldPages: Infinity, hasOldFiles: true };
    const site = await serve(async (file) => {
      if (file === "index.html" && state.oldPages-- > 0) return old;
      if (file.startsWith("build-old") && state.hasOldFiles) return readFile(new URL(file.replace("build-old", folder), DIST));
    });
    elsewhere.push(site.url);
    return { ...site, publish: (cachedPages) => Object.assign(state, { oldPages: cachedPages, hasOldFiles: false }) };
  }

  test("a cached page fetches the new one", async ({ page, elsewhere }) => {
    const site = await releases(elsewhere);
    site.publish(1);
    await page.goto(site.url);
    await expectChance(page, "a", DEFAULT_CHANCE);
    site.close();
  });

  test("an open page gets its editor, with the same script", async ({ page, elsewhere }) => {
    const site = await releases(elsewhere);
    await page.goto(site.url + script("measure mine = 7"));
    await settled(page);
    site.publish(0);
    await button(page, "Edit it").click();
    await expect(page.locator(".cm-editor")).toBeVisible();
    await expect(editor(page)).toContainText("mine = 7");
    site.close();
  });
});

test("a sweep of a large script stays within 768 MB on 8 cores, and gives it back", async ({ page }) => {
  await setCores(page, 8);
  await page.addInitScript(() => {
    const held = new Map();
    window.memory = { now: 0, most: 0 };
    const add = () => {
      window.memory.now = [...held.values()].reduce((sum, megabytes) => sum + megabytes, 0);
      window.memory.most = Math.max(window.memory.most, window.memory.now);
    };
    window.Worker = class extends Worker {
      constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => data.Holds && held.set(this, data.Holds) && add());
      }
      terminate() {
        super.terminate();
        held.delete(this);
        add();
      }
    };
  });
  const rules = await readFile(new URL("../faults/too-large.rules", import.meta.url), "utf8");
  await page.goto(`./${script(rules, { runs: 2000, view: "sweep", "study.over": "bonus=1..16" })}`);
  await expect(page.locator("[data-points]")).toHaveAttribute("data-points", "16", { timeout: 100_000 });
  await expect.poll(() => page.evaluate(() => window.memory.now)).toBeLessThan(100);
  const { most } = await page.evaluate(() => window.memory);
  expect(most).toBeGreaterThan(200);
  expect(most).toBeLessThanOrEqual(768);
  
});
