import { readFileSync } from "node:fs";
import { DEFAULT_CHANCE, button, expect, expectChance, expectNativeBatch, link } from "./fixtures.js";
import { address, field, open, sandtable, test } from "./fixtures.js";

test("a bare address opens the firefight, already run", async ({ page, site }) => {
  await open(page);
  await expect(page.locator(".headline")).toHaveText("French line wins 61.2% of fights, usually in 5 to 9 turns.");
  await expectChance(page, "a", DEFAULT_CHANCE);
  await expect(page.locator(".plot svg")).toHaveCount(3);
  await expect(page.getByRole("navigation")).toContainText("By Gene");
  expect(page.url()).toBe(site.url);
});

test("a batch that luck puts far from the exact answer says so", async ({ page }) => {
  const errors = (seed) => Math.abs(sandtable("run", link({ runs: 1000, seed })).outcomes.a.p - DEFAULT_CHANCE) / 0.0154;
  const seeds = Array.from({ length: 400 }, (_, at) => at + 1);
  await open(page, link({ runs: 1000, seed: seeds.find((seed) => errors(seed) > 2.2) }));
  await expect(page.locator("[data-runs]")).toContainText("1 batch in 20");
  await open(page, link({ runs: 1000, seed: seeds.find((seed) => errors(seed) < 1.7) }));
  await expect(page.locator("[data-runs]")).toHaveText(/Checked by rolling 1,000 fights: .* ± \d$/);
});

test("each experiment's first reference case is solved in the browser", async ({ page }) => {
  const cases = JSON.parse(readFileSync(new URL("../reference/cases.json", import.meta.url), "utf8"));
  for (const [seed, { experiment, values, outcomes }] of [...cases.entries()].filter(([at, it]) => cases[at - 1]?.experiment !== it.experiment)) {
    await open(page, link({ ...values, runs: 1000 + seed }, experiment));
    await expect(page.locator("[data-runs]")).toHaveAttribute("data-runs", String(1000 + seed));
    for (const [key, p] of Object.entries(outcomes)) await expectChance(page, key, p);
  }
});

test("an even fight says so, and a folded house rule is named beside the answer", async ({ page }) => {
  await open(page, link({ "b.ce": 45, "b.mr": 50, first: "together" }));
  await expect(page.locator(".headline")).toContainText("Each side wins 46.6% of fights");
  await expect(page.locator(".changes")).toHaveText("Who fires first: Both at once house rule");
});

test("the rules give the credit, the assumptions and the published figures", async ({ page }) => {
  await open(page);
  await button(page, "Rules").click();
  const panel = page.getByRole("tabpanel");
  await expect(panel).toContainText("is by Gene. This model is unofficial");
  await expect(panel.getByRole("listitem").filter({ hasText: "start with hits" })).toContainText("assumed");
  await expect(panel.getByRole("row", { name: "CE of 550 Russians" }).getByRole("cell")).toHaveText(["38", "28", "differs"]);
});

test("two units that can never hit are unfinished", async ({ page }) => {
  await open(page, link({ "a.ce": 10, "b.ce": 10 }));
  await expect(page.locator(".headline")).toHaveText("There is no result within 1,000 turns in 100% of fights.");
  await page.locator('[data-outcome="unfinished"]').click();
  await expect(page.locator(".verdict")).toContainText("Unfinished.");
  await expect(page.locator(".gap")).toContainText("left out");
});

test("too large a solve falls back to the batch, and says why", async ({ page }) => {
  await open(page, link({ men: 5000, rounds: 5, minutes: 10, runs: 2000 }, "ordre-mixte/musketry"));
  await expect(page.locator(".method")).toContainText("more than 2 million states");
  await expect(page.locator(".headline")).toContainText("±");
});

test("a chart reads out by mouse and keyboard, and switches its reading", async ({ page }) => {
  await open(page);
  const chart = page.locator('[data-measure="turns"]');
  await chart.getByRole("slider").press("ArrowRight");
  await expect(chart.locator(".readout")).toContainText("2 turns: 2.6%, rolled");
  await button(chart, "At most").click();
  await chart.getByRole("slider").hover();
  await expect(chart.locator(".readout")).toContainText("12 turns or fewer");
  await button(chart, "Table").click();
  await expect(chart.getByRole("row", { name: /^5 turns or fewer/ })).toContainText("32.4%");
});

test("a click on a bar opens a rolled fight that ended that way", async ({ page }) => {
  await open(page);
  // The Russians' part of the third bar, which is for 4 turns.
  const { x, y, width, height } = await page.locator('[data-measure="turns"] rect[fill="#D4731C"]').nth(2).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await expect(page.locator(".legend").first()).toContainText(/Russian line wins \d/);
  await page.mouse.click(x + width / 2, y + height / 2);
  await expect(page.locator(".verdict")).toContainText("Russian line wins.Turns until a unit breaks: 4");
  const native = sandtable("replay", await address(page));
  await expect(page.locator(".turns ul li > :last-child")).toHaveText(native.events.map((event) => event.text));
  await expect(field(page, "own-dice")).toHaveValue(native.dice);
});

test("an ending that was never rolled is told with the solver's dice", async ({ page }) => {
  await open(page, link({ "a.ce": 11, "b.ce": 100, "a.cl": 1, runs: 100 }));
  await page.locator('[data-outcome="a"]').click();
  await expect(page.locator(".verdict")).toContainText("French line wins.");
  await expect(page.getByRole("tabpanel")).toContainText("dice chosen to end this way");
});

test("an open-ended row of a table opens a fight", async ({ page }) => {
  await open(page);
  const chart = page.locator('[data-measure="turns"]');
  await button(chart, "Table").click();
  await chart.getByRole("button", { name: /turns or more/ }).click();
  await expect(page.getByRole("tabpanel")).toContainText("dice chosen to end this way");
  await page.reload();
  await expect(page.locator(".verdict")).toContainText("wins.");
});

test("a fight can be played with one's own dice", async ({ page }) => {
  await open(page, link({ "b.cl": 1, trial: 1 }));
  await field(page, "own-dice").fill("99");
  await button(page, "Play").click();
  await expect(page.getByRole("alert")).toContainText("Too few dice");
  await field(page, "own-dice").fill("5");
  await field(page, "own-dice").press("Enter");
  await expect(page.locator(".verdict")).toContainText("Hits on Russian line: 4");
});

test("Roll again changes the seed and the batch, but not the exact answer", async ({ page }) => {
  await open(page);
  await button(page, "Roll again").click();
  await expect(field(page, "seed")).not.toHaveValue("1");
  await expectChance(page, "a", DEFAULT_CHANCE);
  await expectNativeBatch(page);
});
