import { DEFAULT_CHANCE, button, expect, expectChance, expectNativeBatch, field } from "./fixtures.js";
import { link, open, setCores, settled, test } from "./fixtures.js";

const rolled = async (page) => Number(await page.locator("[data-runs]").getAttribute("data-runs"));

for (const cores of [1, 4]) {
  test(`${cores} worker(s) roll the command line's batch`, async ({ page }) => {
    await setCores(page, cores);
    await open(page, link({ first: "together", runs: 20_000_000, seed: 4_000_000_000 }));
    expect(page.workers()).toHaveLength(cores);
    await expectNativeBatch(page);
    await open(page, link({ hit_percent: 33.3, runs: 300_000 }, "ordre-mixte/musketry"));
    await expectNativeBatch(page);
  });
}

test("a long batch streams, stops on trials 1 to n, and goes on", async ({ page }) => {
  await page.goto(`./${link({ runs: 1e9 })}`);
  await expect(page.locator(".meter")).toContainText("left");
  const first = await rolled(page);
  await expect.poll(() => rolled(page)).toBeGreaterThan(first);
  await button(page, "Stop").click();
  await settled(page);
  const kept = await rolled(page);
  await expect(page.locator(".meter")).toContainText(`Stopped at ${kept.toLocaleString("en")} of`);
  await expectNativeBatch(page, "--runs", String(kept));
  await button(page, "Go on").click();
  await expect.poll(() => rolled(page)).toBeGreaterThan(kept);
  await field(page, "runs").fill("1000");
  await expectNativeBatch(page);
});

test.describe("when something breaks", () => {
  test.use({ mayComplain: true });

  for (const file of ["worker-ordre-mixte.js", "worker-ordre-mixte.wasm.xz", "boot.js", "page.js", "page.wasm.xz"]) {
    test(`${file} not loading gives a message and a retry`, async ({ page, context }) => {
      await context.route(`**/${file}*`, (route) => route.fulfill({ status: 404 }));
      await page.goto("./");
      await expect(page.getByRole("alert")).toContainText("load");
      await context.unrouteAll();
      await button(page, "Try again").click();
      await expectChance(page, "a", DEFAULT_CHANCE);
    });
  }

  const deaths = {
    throws: () => setTimeout(() => null.crash()),
    "falls silent": () => self.close(),
  };
  for (const [how, die] of Object.entries(deaths)) {
    test(`a worker that ${how} in mid-batch gives a message and a retry`, async ({ page }) => {
      await setCores(page, 2);
      await page.goto(`./${link({ runs: 1e9 })}`);
      await expect(page.locator(".meter")).toContainText("left");
      // Closing can end the worker before it replies.
      page.workers()[0].evaluate(die).catch(() => {});
      await expect(page.getByRole("alert")).toContainText("has stopped");
      await settled(page);
      const kept = await rolled(page);
      await button(page, "Try again").click();
      await expect.poll(() => rolled(page)).toBeGreaterThan(kept);
      await button(page, "Stop").click();
      await settled(page);
      await expectNativeBatch(page, "--runs", String(await rolled(page)));
    });
  }

  test("without WebAssembly the page says what it needs", async ({ page }) => {
    await page.addInitScript(() => delete window.WebAssembly);
    await page.goto("./");
    await expect(page.getByRole("alert")).toContainText("needs WebAssembly");
  });
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false, mayComplain: true });

  test("the page says what it needs", async ({ page }) => {
    await page.goto("./");
    await expect(page.locator("noscript p")).toBeVisible();
    await expect(page.locator(".loading")).toBeHidden();
  });
});
