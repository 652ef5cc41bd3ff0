import { readFileSync } from "node:fs";
import axe from "axe-core";
import { button, expect, field, link, open, settled, share, test } from "./fixtures.js";

const VIEWS = [
  "",
  link({ "a.name": "W".repeat(40), first: "together", "a.men": 500, turn_limit: 6 }),
  link({ "a.ce": 44, "b.ce": 38, trial: 2 }),
  link({ view: "rules" }),
  link({ "a.ce": "abc", colour: "red" }),
  link({}, "ordre-mixte/musketry"),
  link({ "dp_on.2": 3, view: "rules" }, "simplicity/volley"),
  link({ "a.advantages": 5, trial: 1 }, "simplicity/duel"),
  link({ "b.name": "W".repeat(40) }, "initiative/melee"),
  link({ "a.general": "true" }, "sepoys/charge"),
  link({ "to_hit.active.active": 9 }, "sepoys/firefight"),
  link({ "a.cl": 7, ...Object.fromEntries([1, 2, 3, 4, 5].map((nth) => [`variant.${nth}`, "W".repeat(8 * nth)])), view: "compare" }),
  link({ "profile.1": "Line", "profile.2": "Elite", "profile.2.ce": "x", "study.over": "a.profiles", "study.by": "range", view: "sweep" }),
  link({ "a.hits": 7, "study.vary": "a.cl", "study.goal": "a=0", view: "balance" }),
  link({ view: "sensitivity" }),
  link({ view: "playtests" }),
  link({ embed: "a.ce,range" }),
  link({ runs: 200 }, "battle-cards/game"),
  link({ runs: 100, "a.name": "W".repeat(40), "a.army.ligne.x": 99, view: "armies" }, "initiative/battle"),
  link({ rules: "input n = 2 in 1..9\nx = total(n, d6)\nmeasure m = x", view: "rules" }, "rules"),
  link({ roll: `3d6,d66,2d6 >= 7,d8 "${"W".repeat(40)}"` }, "dice"),
  link({ rules: readFileSync(new URL("../../static/gallery/hit-locations.rules", import.meta.url), "utf8") }, "rules"),
  ...["Link", "Post", "Embed", "Files", "Shelf"].map((panel) => link({ "b.name": panel })),
];

const SHEET = { name: `${"W".repeat(60)}.csv`, mimeType: "text/csv", buffer: Buffer.from("winner,turns,notes\na,7\nc,1\n") };

const TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

for (const [nth, view] of VIEWS.entries()) {
  test(`view ${nth + 1} fits 360 and 1280 px and passes axe, light and dark`, async ({ page }) => {
    await page.setViewportSize({ width: 1280, height: 740 });
    await open(page, view);
    if (view.includes("playtests")) {
      await page.getByLabel("Choose files").setInputFiles(SHEET);
      await field(page, "source.1.add").selectOption("range");
      await settled(page);
    }
    const panel = /b\.name=(Link|Post|Embed|Files|Shelf)/.exec(view)?.[1];
    if (panel === "Shelf") for (const name of ["Shelf", "Save"]) await button(page, name).click();
    else if (panel) await share(page, panel);
    await page.evaluate(axe.source);
    // The width decides the layout and the theme the colours, so two audits cover both of each.
    for (const [width, colorScheme] of [[1280, nth % 2 ? "light" : "dark"], [360, nth % 2 ? "dark" : "light"]]) {
      await page.setViewportSize({ width, height: 740 });
      await page.emulateMedia({ colorScheme });
      await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
      await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), view).toBe(width);
      await page.waitForFunction(() => document.getAnimations().every((animation) => animation.playState === "finished"));
      // In mid-scroll, axe would count a control that is half under the pinned answer as too small.
      await page.evaluate(() => window.scrollTo(0, 0));
      const options = { runOnly: TAGS, preload: false, iframes: false, resultTypes: ["violations"] };
      const found = await page.evaluate(async (options) => (await window.axe.run(options)).violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)), options);
      expect(found, view).toEqual([]);
    }
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("the answer comes first, and stays in view while values change", async ({ page }) => {
    await open(page);
    await expect(page.locator(".answer")).toBeInViewport({ ratio: 1 });
    await expect(field(page, "seed")).toBeHidden();
    await page.getByText("House rules").tap();
    await page.getByLabel("Only when hit").tap();
    await settled(page);
    await expect(page.locator(".headline")).toContainText("61.1%");
    await expect(page.locator(".answer")).toBeInViewport({ ratio: 1 });
  });

  test("the first chart is above the form, and with little height the answer is still pinned", async ({ page }) => {
    await open(page);
    const top = async (selector) => (await page.locator(selector).first().boundingBox()).y;
    expect(await top(".chart")).toBeLessThan(await top(".form"));
    await page.setViewportSize({ width: 640, height: 340 });
    await page.getByText("House rules").tap();
    await expect(page.locator(".headline")).toBeInViewport({ ratio: 1 });
  });

  test("Compare shows its fourth variant, and the map its names", async ({ page }) => {
    await open(page, link({ "variant.1": "Line", "variant.2": "Close", "variant.2.range": 50, "variant.3": "Elite", "variant.3.a.ce": 60, "a.mr": 70, view: "compare" }));
    const { x, width } = await page.locator(".beside thead th").nth(3).boundingBox();
    expect(x + width).toBeLessThanOrEqual(360);
    await open(page, link({ runs: 1, view: "armies" }, "initiative/battle"));
    await expect(page.locator(".ground text", { hasText: "Middle town" })).toBeVisible();
  });

  test("a long batch can be stopped from where it was started", async ({ page }) => {
    await open(page);
    await page.locator("summary", { hasText: "Dice" }).tap();
    await field(page, "runs").fill("1e9");
    await expect(button(page, "Stop")).toBeInViewport();
  });

  test("a link to one fight opens on it", async ({ page }) => {
    await open(page, link({ trial: 7 }));
    await expect(page.locator(".verdict")).toBeInViewport();
  });

  test("a tap reads a bar, and a second opens its fight", async ({ page }) => {
    await open(page);
    await page.getByRole("slider").first().tap();
    await expect(page.locator(".readout")).toContainText("turns:");
    await button(page, "See one").tap();
    await expect(page.locator(".verdict")).toBeInViewport();
  });
});
