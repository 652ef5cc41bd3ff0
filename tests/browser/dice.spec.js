// The Dice page, and what a script's tracks, sections and mistakes look like.
import { address, button, editor, expect, field, link, open, sandtable, script, settled, share, test } from "./fixtures.js";

const dice = (roll, values = {}) => link({ roll, ...values }, "dice");
const drawn = (page) => page.locator(".legend li");

test("on a phone, three rolls are typed, drawn, linked, posted, embedded and turned into a script", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page);
  await page.getByRole("link", { name: "Dice", exact: true }).click();
  await field(page, "roll").fill("2d6+1\nd12, 3d6!kh2");
  await expect(drawn(page)).toHaveText(["2d6+1", "d12", "3d6!kh2"]);
  await settled(page);
  await expect(page.locator(".plot svg")).toHaveCount(1);
  await expect(page.locator(".plot svg")).toBeInViewport();
  await expect(page.locator(".beats tbody td").nth(1)).toHaveText("58.3%");
  const means = () => page.locator("[data-roll]").evaluateAll((rows) => rows.map((row) => Number(row.dataset.mean)));
  const native = sandtable("odds", "2d6+1", "d12", "3d6!kh2").rolls.map(({ mean }) => expect.closeTo(mean, 9));
  expect(await means()).toEqual(native);

  await page.reload();
  await expect.poll(means).toEqual(native);
  expect(await address(page)).toContain("#v1/dice?roll=2d6%2B1");
  await share(page, "Post");
  await expect(page.getByLabel("The result as text")).toHaveValue(/d12, average: 6\.5/);
  await share(page, "Embed");
  await expect(drawn(page.frameLocator("iframe"))).toHaveCount(3);

  await button(page, "Turn these into a script").click();
  await expect(editor(page)).toContainText('measure roll_3 = 3d6!kh2 "3d6!kh2"');
  await expect(page.locator("[data-measure=roll_3]")).toBeAttached();
});

test("a bad roll is pointed at and mended, and the others are drawn meanwhile", async ({ page }) => {
  await open(page, dice("3d6,2d6 +* 1,d66,d20"));
  await expect(drawn(page)).toHaveText(["3d6", "d20"]);
  await expect(page.locator("#roll-problems mark")).toHaveText(["*", "d66"]);
  await page.getByRole("button", { name: /66 sides/ }).click();
  await expect(drawn(page)).toHaveText(["3d6", "d(66)", "d20"]);
});

test("a pool that is too large is sampled, and the page says what would solve it", async ({ page }) => {
  await open(page, dice("100d100kh50", { runs: 1000 }));
  await expect(page.locator(".how")).toContainText(/Sampled.*use fewer dice or sides/);
});

test("a script has sections, a line for a track, and a measure for one outcome", async ({ page }) => {
  const rules = 'section "Fine print" folded\ninput need = 5 in 2..6\nscore = 0\neach turn:\n    score = d6\n    end "hit" if score >= need else "miss"\nmeasure score\ntrack score';
  await open(page, script(rules));
  await expect(field(page, "need")).toBeHidden();
  await page.getByText("Fine print").click();
  await expect(field(page, "need")).toBeVisible();
  await expect(page.locator("[data-measure=turn-by-turn] svg")).toBeVisible();
  await field(page, "outcome-of-score").selectOption({ label: "hit" });
  await expect(page.locator("[data-measure=score] figcaption")).toContainText("Average 5.5");
});

test("three mistakes are shown at once, to a reader and in the editor", async ({ page }) => {
  await open(page, script("hits = count(5 d6 >= 4)\nif hits > 2\n    end \"Rout\"\nmeasure m = hist"));
  await expect(page.getByRole("alert")).toContainText(/Line 1.*Line 2.*Line 4/);
  await button(page, "Edit it").click();
  await expect(page.locator(".cm-lintRange-error, .cm-lintPoint-error")).toHaveCount(3);
});
