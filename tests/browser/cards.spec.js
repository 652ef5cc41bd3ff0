import { address, button, expect, expectAccessible, expectChance, field, link, open, sandtable, settled, test } from "./fixtures.js";

const GAME = "battle-cards/game";
const game = (values = {}) => link({ runs: 2000, ...values }, GAME);

test("the Rout rate is shown against the designer's band, and by kind and size of site", async ({ page }) => {
  await open(page, link({}, GAME));
  const { measures } = sandtable("run", GAME);
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  await expect(page.locator(".headline")).toContainText(`A Rout ends ${percent(measures.by_rout.mean)}`);
  const chart = (title) => page.locator("figure", { hasText: title }).locator(".plot svg");
  await expect(chart("Games ended by Rout")).toContainText("15 to 20%");
  await expect(chart("Routs by kind of site")).toContainText(percent(measures["routs.siege"].mean / measures["fought.siege"].mean));
  await expect(chart("Routs by size of site")).toContainText(percent(measures["routs.size.4"].mean / measures["fought.size.4"].mean));
  await expect(page.locator("aside.published tbody td")).toHaveText(["15 to 20%", new RegExp(`^${percent(measures.by_rout.mean)} ±`), "differs"]);
});

test("the threshold for 17% of games is one click", async ({ page }) => {
  await open(page, link({}, GAME));
  await page.getByLabel("Preset").selectOption("threshold");
  await expect(page.locator(".says")).toContainText("to 6 comes nearest to 17%", { timeout: 60_000 });
  await expect(page.locator("#preset")).toHaveValue("threshold");
});

test("both decks are edited as tables, and travel in the link", async ({ page }) => {
  await open(page, game());
  for (const fold of ["Main deck", "Site deck"]) await page.getByText(fold, { exact: true }).click();
  await expect(page.getByRole("table", { name: "Troop cards" }).getByRole("textbox")).toHaveCount(27);
  await field(page, "deck.artillery.10").fill("5");
  await field(page, "sites.siege.2").fill("9");
  const { p } = sandtable("run", GAME, "--runs", "2000", "--set", "deck.artillery.10=5", "--set", "sites.siege.2=9").outcomes.a;
  await expectChance(page, "a", p);
  const reader = await page.context().newPage();
  await reader.goto(await address(page));
  await expectChance(reader, "a", p);

  await field(page, "deck.scouts.3").fill("9");
  await field(page, "reserve").fill("12");
  await expect(page.getByRole("alert")).toContainText("The main deck has 73 cards, but needs 81");
});

test("variants are compared and a value is swept", async ({ page }) => {
  await open(page, game({ "variant.1": "Seven", "variant.1.rout_points": 7, view: "compare" }));
  await expect(page.locator(".says")).toContainText("That is more than luck");
  await open(page, game({ "study.over": "reserve=0..12:6", view: "sweep" }));
  await expect(page.locator(".says")).toContainText("As Cards in a reserve goes from 0 to 12, “Games ended by Rout” rises");
});

for (const [width, colorScheme] of [[360, "dark"], [1280, "light"]]) {
  test(`the replay shows the cards step by step at ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await open(page, game({ "a.bot": "random", battles: 20, rout_points: 99, trial: 2 }));
    const { events, dice } = sandtable("replay", await address(page));
    const expectStep = async (at) => {
      await expect(page.locator(".told")).toHaveText(events[at].text);
      await expect(page.locator(".baize li b")).toHaveText(events[at].cards.flatMap((row) => row.cards.map(({ top }) => top)));
    };
    await expectStep(0);
    await button(page, "Step on").click();
    await expectStep(1);
    await button(page, "Battle 3").click();
    await expectStep(events.findIndex(({ opens }) => opens === "Battle 3"));
    await page.getByRole("slider", { name: "Step" }).press("End");
    await expectStep(events.length - 1);
    await button(page, "Back").click();
    await expectStep(events.length - 2);

    await expectAccessible(page);

    // The dice carry the bots' seed, so they play the same game.
    await expect(field(page, "own-dice")).toHaveValue(dice);
    await button(page, "Play").click();
    await settled(page);
    await page.getByRole("slider", { name: "Step" }).press("End");
    await expectStep(events.length - 1);
  });
}
