import { readFile } from "node:fs/promises";
import { serve } from "../support/server.js";
import { DEFAULT_CHANCE, address, button, expect, expectChance, field, link, open, sandtable, saved, settled, share, test } from "./fixtures.js";

const DIST = new URL("../../dist/", import.meta.url);
const SINGLE_FILE = new URL("sandtable.html", DIST);

/** Opens a post on a blog with an origin of its own. */
async function blog(page, elsewhere, body) {
  const post = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body style="margin:0"><h1>My post</h1>${body}`;
  const host = await serve(async (file) => (file === "index.html" ? post : undefined));
  page.on("close", host.close);
  elsewhere.push(host.url);
  await page.goto(host.url);
}

async function fourSystems(page, ...ticks) {
  await open(page, link({}, "simplicity/melee"));
  await page.getByLabel("Preset").selectOption("four-systems");
  await share(page, "Embed");
  await button(page, "Dark").click();
  for (const name of ticks) await page.locator(".maker").getByLabel(name).check();
  await expect(page.frameLocator("iframe").locator(".legend li")).toHaveCount(4);
  return page.getByLabel("The snippet").inputValue();
}

const overflow = (frame) => frame.locator("html").evaluate((root) => [root.scrollWidth - root.clientWidth, Math.max(0, root.offsetHeight - innerHeight)]);

test("the four melee systems are embedded in a blog, legible at 320 px, and leave the host alone", async ({ page, elsewhere }) => {
  const snippet = await fourSystems(page, "Size, Defender");
  await page.setViewportSize({ width: 320, height: 640 });
  await blog(page, elsewhere, snippet);
  const frame = page.frameLocator("iframe");
  await expect(frame.locator(".legend li")).toHaveText(["Two more dice", "One more die", "+2 to the total", "+1 on a single d6"]);
  await expect(frame.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(frame.locator(".says")).toContainText("from 50.0%");
  expect(await overflow(frame)).toEqual([0, 0]);
  const labels = await frame.locator("svg text").evaluateAll((all) => all.map((text) => text.getBoundingClientRect().toJSON()));
  expect(labels.length).toBeGreaterThan(8);
  expect(labels.filter(({ left, right, height }) => left < 0 || right > 320 || height < 12)).toEqual([]);
  await page.screenshot({ path: test.info().outputPath("blog.png"), fullPage: true });

  const host = () => page.evaluate(() => [history.length, scrollY]);
  const before = await host();
  await expect(frame.getByRole("radiogroup")).toHaveCount(1);
  await frame.getByLabel("Tiny").check();
  await expect(frame.locator(".says")).not.toContainText("from 50.0%");
  await frame.getByRole("slider").click();
  expect(await host()).toEqual(before);
  const whole = await frame.getByRole("link", { name: "Open in Sandtable" }).getAttribute("href");
  expect(sandtable("link", whole).scenario.values).toEqual({ "b.size": "tiny" });
  await expect(page.getByRole("link", { name: /in Sandtable/ })).toHaveAttribute("href", /view=sweep&engine=2$/);
});

test("the optional script fits the frame, and of six only those in view start", async ({ page, elsewhere }) => {
  const snippet = await fourSystems(page, "fits its height");
  await blog(page, elsewhere, Array(6).fill(snippet.replace(' loading="lazy"', "")).join('<div style="height:1500px"></div>'));
  const frames = page.locator("iframe");
  await expect(frames.first().contentFrame().locator(".says .tag")).toHaveText("Exact");
  await expect.poll(async () => Number(await frames.first().getAttribute("height"))).toBeLessThan(Number(/height="(\d+)"/.exec(snippet)[1]));
  await expect.poll(() => overflow(frames.first().contentFrame())).toEqual([0, 0]);
  const hasLoaded = (nth) => frames.nth(nth).contentFrame().locator("html").evaluate(() => performance.getEntriesByType("resource").some(({ name }) => name.endsWith(".wasm.xz")));
  expect([await Promise.all([0, 1, 2, 3, 4, 5].map(hasLoaded)), page.workers().length]).toEqual([[true, false, false, false, false, false], 1]);
  await frames.last().scrollIntoViewIfNeeded();
  await expect(frames.last().contentFrame().locator(".legend li")).toHaveCount(4);
});

test("an embed names its house rules, and resets to the article's value", async ({ page }) => {
  await open(page, link({ "a.ce": 60, morale_check: "on-hit", embed: "a.ce" }));
  await expect(page.getByRole("listitem").filter({ hasText: "House rule" })).toHaveCount(1);
  await field(page, "a.ce").fill("30");
  await page.getByRole("button", { name: /^Reset .* to 60$/ }).click();
  await expect(field(page, "a.ce")).toHaveValue("60");
});

test("results and a comparison fit their frames at 320 px", async ({ page, elsewhere }) => {
  await open(page, link({ "a.ce": 50, "variant.1": "Line", "variant.2": "Close", "variant.2.range": 50 }));
  await share(page, "Embed");
  await page.locator(".maker").getByLabel("Firing (CE), Russian line").check();
  const results = await page.getByLabel("The snippet").inputValue();
  await button(page, "Comparison").click();
  const comparison = await page.getByLabel("The snippet").inputValue();
  await page.setViewportSize({ width: 320, height: 2000 });
  await blog(page, elsewhere, results + comparison);
  for (const nth of [0, 1]) {
    const frame = page.locator("iframe").nth(nth).contentFrame();
    await expect(frame.locator(".plot svg")).toBeVisible();
    await settled(frame);
    expect(await overflow(frame)).toEqual([0, 0]);
  }
  await page.screenshot({ path: test.info().outputPath("blog.png") });
});

test("an embedded battle shows its table, and fits its frame", async ({ page, elsewhere }) => {
  await open(page, link({ runs: 200 }, "sepoys/battle"));
  await share(page, "Embed");
  const snippet = await page.getByLabel("The snippet").inputValue();
  await blog(page, elsewhere, snippet);
  const frame = page.frameLocator("iframe");
  for (const width of [320, 1280]) {
    await page.setViewportSize({ width, height: 900 });
    await expect(frame.locator(".plot svg")).toContainText("Largest dot");
    await settled(frame);
    await page.screenshot({ path: test.info().outputPath(`blog-${width}.png`) });
    await expect.poll(() => overflow(frame)).toEqual([0, 0]);
  }
});

test("the single file runs from disk with no network, and passes its scenario on", async ({ page, context, elsewhere }) => {
  elsewhere.push("file://");
  await context.setOffline(true);
  await page.goto(SINGLE_FILE.href);
  await expectChance(page, "a", DEFAULT_CHANCE);
  await field(page, "b.ce").fill("47");
  const p = sandtable("run", await address(page), "--exact").outcomes.a.p;
  await expectChance(page, "a", p);
  await share(page, "Link");
  const text = await page.getByLabel("The scenario as text").inputValue();
  await share(page, "Files");
  const copy = await saved(page, button(page, "Save Sandtable"));
  await page.goto(`file://${copy.path}`);
  await expectChance(page, "a", p);

  await page.goto(SINGLE_FILE.href);
  await button(page, "Shelf").click();
  await page.getByLabel("Or paste a link, a scenario or a script").fill(text);
  await button(page, "Open").click();
  await expectChance(page, "a", p);
});

test("a single file that was built with a public address links to it", async ({ page, elsewhere }) => {
  const home = '<meta name="sandtable-home" content="https://example.org/st/" />';
  const file = (await readFile(SINGLE_FILE, "utf8")).replace("<title>", `${home}<title>`);
  const host = await serve(async () => file);
  page.on("close", host.close);
  elsewhere.push(host.url);
  await page.goto(host.url);
  await share(page, "Link");
  await expect(page.getByLabel("Link to this page")).toHaveValue(`https://example.org/st/${link({})}`);
});

test.describe("in a sandbox", () => {
  // Chromium logs each download that it blocks.
  test.use({ mayComplain: true });

  test("the single file answers, says that it has no shelf, and shows what it cannot save", async ({ page, site, elsewhere }) => {
    await blog(page, elsewhere, `<iframe sandbox="allow-scripts" width="1200" height="700" src="${site.url}sandtable.html"></iframe>`);
    const [frame, entries] = [page.frameLocator("iframe"), await page.evaluate(() => history.length)];
    await expectChance(frame, "a", DEFAULT_CHANCE);
    await field(frame, "b.ce").fill("47");
    await expect(frame.locator(".headline")).toContainText("50.4%");
    await button(frame, "Shelf").click();
    await expect(frame.locator(".panel")).toContainText("does not let the page keep anything");
    await button(frame, "Save as CSV: All the figures").click();
    await expect(frame.getByLabel("Its text")).toHaveValue(/French line wins,49.6%/);
    await button(frame, "Close").click();
    await expect(frame.getByRole("dialog")).toHaveCount(0);
    expect(await page.evaluate(() => history.length)).toBe(entries);
  });
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the page works offline after one visit, and a new build never meets an old worker", async ({ page, elsewhere }) => {
    const [old] = /build-\w+/.exec(await readFile(new URL("index.html", DIST), "utf8"));
    let build = old;
    // The next release is this one under another name.
    const host = await serve(async (file) => {
      const bytes = await readFile(new URL(file.replace(build, old), DIST));
      return /\.html$|^service-worker/.test(file) ? bytes.toString().replaceAll(old, build) : bytes;
    });
    elsewhere.push(host.url);
    const isKept = () => page.evaluate(async (build) => Boolean(navigator.serviceWorker.controller && (await caches.match(`${build}/page.html`))), build);
    const builds = async () => [await page.locator("script[src$='boot.js']").getAttribute("src"), page.workers().at(-1).url()].map((url) => /build-\w+/.exec(url)[0]);
    await page.goto(host.url);
    await expect.poll(isKept).toBe(true);

    build = "build-next";
    await page.reload();
    await expectChance(page, "a", DEFAULT_CHANCE);
    expect(await builds()).toEqual([build, build]);
    await expect.poll(isKept).toBe(true);

    host.close();
    await page.goto("about:blank");
    await page.goto(host.url + link({ grade: "passive" }, "sepoys/nerve"));
    await expectChance(page, "holds", 0.5);
    expect(new Set(await builds()).size).toBe(1);
  });
});
