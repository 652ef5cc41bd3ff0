// Scripts with choices: the Choices tab, Play it yourself, and a long solve.
import { readFileSync } from "node:fs";
import { button, expect, expectAccessible, expectChance, field, open, script, settled, share, test } from "./fixtures.js";

const given = (name, values) => script(readFileSync(new URL(`../choices/${name}.rules`, import.meta.url), "utf8"), values);
const SHOT = 'aim most "hit"\nfor shot in range(2):\n    need = choose([6, 4], "Range")\n    if d6 < need and shot == 1: end "miss"\nend "hit"';

test("the Choices tab says what skill is worth, and draws Pig's boundary with a rule of thumb", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, given("pig", { goal: 20 }));
  await expectChance(page, "red", 0.615558549805043);
  await expect(page.locator(".method")).toContainText("Both sides choose by best play.");
  await field(page, "goal").fill("60");
  await page.getByRole("tab", { name: "Choices" }).click();
  const advice = page.locator(".advice");
  await expect(advice).toContainText(/First player gains [\d.]+ points by skill/);
  await expect(advice).toContainText(/take “hold” when pot is \d+ or more, and otherwise “roll”. That is [\d.]+ points worse than best play/);
  await expect(advice.locator(".legend").first().locator("li")).toHaveText(["roll", "hold"]);
  await expectAccessible(page);
  await page.getByRole("tab", { name: "One fight" }).click();
  await expect(page.locator(".turns")).toContainText(/Roll again\? \w+ player chooses “\w+”. Chance to win: “/);
});

test("a game is played by keyboard on a phone, outlasts a reload, and is played in an embed", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, script(SHOT));
  await page.getByRole("tab", { name: "Play it yourself" }).press("Enter");
  await button(page, "6").press("Enter");
  await expect(page.locator(".judged")).toHaveText("“6” was a best move.");
  await settled(page);
  await page.keyboard.press("Enter");
  await expect(page.locator(".judged")).toHaveText("“6” cost you 33.3 points: “4” was better.");
  await expect(button(page, "Play again")).toBeFocused();
  await expectAccessible(page);
  await page.reload();
  await expect(page.locator(".play h4")).toHaveText("1 mistake in 2 choices, at a cost of 33.3 points");

  await share(page, "Embed");
  const frame = page.frameLocator("iframe");
  for (const said of ["“4” was a best move.", /No mistakes in 2 choices/]) {
    await settled(frame);
    await frame.getByRole("button", { name: "4", exact: true }).click();
    await expect(frame.locator(".play")).toContainText(said);
  }
});

test("a long search for the best play shows how far it is, and stops", async ({ page }) => {
  await page.goto(`./${given("pig")}`);
  await expect(page.locator(".search")).toContainText(/Finding the best play\. .*\d/);
  await button(page, "Stop").click();
  await expect(page.locator(".search")).toContainText("Stopped before the best play was found.");
  await settled(page);
  await field(page, "goal").fill("20");
  await expectChance(page, "red", 0.615558549805043);
});

test("a game past the limits says look-ahead, and neither best nor exact", async ({ page }) => {
  const rules = 'aim most "hit"\nbag = [1, 2]\nneed = choose([draw(bag), 5])\nend "hit" if 9000d9000 % 6 >= need else "miss"';
  await open(page, script(rules, { runs: 2 }));
  await expect(page.locator(".method")).toContainText(/Sampled, with look-ahead.*by a short look-ahead\. Both sides see everything/);
  await expect(page.locator("#results")).not.toContainText(/best|Exact odds/);
});
