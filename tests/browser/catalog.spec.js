import { button, expect, expectChance, expectNativeBatch, field, isPlayed, link, open, sandtable, settled, test } from "./fixtures.js";

const { experiments } = sandtable("list");

for (const { id, question, presets, values, map } of experiments) {
  const hasBots = isPlayed({ values, map });
  // The reducer's own tests go through every preset.
  test(`${id} has the command line's figures, a chart, a replay and its rules`, async ({ page }) => {
    // It comes from another game, whose page only names this one.
    const game = id.split("/")[0];
    await open(page, link({}, experiments.find((other) => !other.id.startsWith(game)).id));
    await page.getByRole("navigation").locator(`h2 a[href^="#v1/${game}/"]`).click();
    await page.locator(".card.open").getByText(question).click();
    await expect(page.locator("[aria-current]")).toHaveText(question);
    await expect(page.locator("#preset option")).toHaveText(presets.map(({ title }) => title));
    await settled(page);
    await expectNativeBatch(page);

    const preset = presets.filter(({ dice, balance, sweep }) => !dice && !balance && !sweep).at(hasBots ? 0 : -1);
    await page.getByLabel("Preset").selectOption(preset.id);
    const { outcomes } = sandtable("run", id, "--preset", preset.id, ...(hasBots ? [] : ["--exact"]));
    const [likeliest, { p }] = Object.entries(outcomes).sort(([, a], [, b]) => b.p - a.p)[0];
    await expectChance(page, likeliest, p);
    await expect(page.getByLabel("Preset")).toHaveValue(preset.id);
    await expect(page.locator(".headline")).toContainText(/\d/);
    await expect(page.locator(".method .tag")).toHaveText(hasBots ? "Sampled" : "Exact odds");
    await expect(page.locator(".plot svg :is(rect, circle)").first()).toBeAttached();
    await expect(page.getByRole("alert")).toHaveCount(0);

    await page.getByRole("tab", { name: /^One / }).click();
    await expect(page.locator(".turns .die, .cards li, .piece").first()).toBeVisible();
    for (const preset of presets.filter(({ dice }) => dice)) {
      await page.getByLabel("Preset").selectOption(preset.id);
      await expect(field(page, "own-dice")).toHaveValue(preset.dice);
      await expect(page.locator(".verdict")).toContainText("wins");
    }
    await page.getByRole("tab", { name: "Rules" }).click();
    await expect(page.locator(".rules")).toContainText("This model is unofficial");
    await expect(page.locator(".rules .loading")).toHaveCount(0);
  });
}

test("a published figure stands beside ours", async ({ page }) => {
  await open(page, link({ firer: "dragoons" }, "simplicity/volley"));
  await expect(page.locator("aside.published tbody td")).toHaveText(["48%", "49.0%", "differs"]);
  await page.getByRole("tab", { name: "Rules" }).click();
  await button(page, "Light cavalry, one die").click();
  await expectChance(page, "dp", 1 / 3);
});

test("the to-hit table is edited as a table, and shows the cells in use", async ({ page }) => {
  await open(page, link({}, "sepoys/firefight"));
  const table = page.getByRole("table", { name: "Roll needed to hit" });
  await expect(table.getByRole("textbox")).toHaveCount(9);
  const used = () => table.locator(".used input").evaluateAll((all) => all.map(({ name }) => name));
  expect(await used()).toEqual(["to_hit.aggressive.active", "to_hit.active.aggressive"]);

  await field(page, "to_hit.active.aggressive").fill("3+");
  await field(page, "b.grade").selectOption("passive");
  await field(page, "b.general").check();
  await field(page, "to_hit.passive.aggressive").fill("9");
  await expect(page.getByRole("alert")).toContainText("passive at aggressive must be a whole number from 2 to 6");
  await field(page, "to_hit.passive.aggressive").fill("2");
  const flags = ["b.grade=passive", "b.general=true"].flatMap((value) => ["--set", value]);
  const exact = (...more) => sandtable("run", "sepoys/firefight", "--exact", ...flags, ...more).outcomes.a.p;
  await expectChance(page, "a", exact("--set", "to_hit.passive.aggressive=2"));
  expect(await used()).toEqual(["to_hit.aggressive.passive", "to_hit.passive.aggressive"]);

  await button(page, "Reset the table: Roll needed to hit").click();
  await expect(field(page, "to_hit.active.aggressive")).toHaveValue("6");
  await expectChance(page, "a", exact());
});

test("the melee matrix has 100 squares, and each opens its melee", async ({ page }) => {
  await open(page, link({ strike: "false" }, "initiative/melee"));
  await expect(page.locator(".plot svg rect")).toHaveCount(100);
  const keys = ["Home", ...Array(3).fill("ArrowDown"), ...Array(4).fill("ArrowRight")];
  for (const key of keys) await page.getByRole("slider").press(key);
  await expect(page.locator(".readout")).toContainText("French battalion rolls 4, British battalion rolls 5: 1.0%");
  await expect(page.locator(".legend")).toHaveText("A tie 100% of these");
  await page.keyboard.press("Enter");
  await expect(page.locator(".turns")).toContainText("It is 20 each, and both stand.");
});

test("the largest deck is sampled while it is being solved, and the page stays usable", async ({ page }) => {
  await page.goto(`./${link({ "a.cards": 26, "b.cards": 26 }, "sepoys/activation")}`);
  await expect(page.locator(".method")).toContainText("The exact answer is still being worked out");
  await field(page, "a.cards").fill("2");
  await expectChance(page, "a", 2 / 28);
});

const both = (values) => Object.fromEntries(["a", "b"].flatMap((side) => Object.entries(values).map(([key, value]) => [`${side}.${key}`, value])));
const LARGEST = {
  "sepoys/firefight": { ...both({ bases: 12, general: true, grade: "aggressive" }), hits_per_base: 6, general_rerolls: 3, pass_on: 2, turn_limit: 1e5 },
  "sepoys/charge": { ...both({ bases: 12, general: true }), hits_per_base: 6, general_rerolls: 3, general_risk: 0, pass_on: 2 },
  "simplicity/duel": { ...both({ rout_at: 8, advantages: 5, cover: true, size: "tiny", type: "light-cavalry" }), volleys: 1000, turn_limit: 1e5 },
  "sepoys/activation": both({ cards: 26 }),
  "initiative/bound": { battalions: 40, batteries: 20, stands: 10 },
  "initiative/streak": { base: 100, turn_limit: 1e5, runs: 100 },
};

for (const [id, values] of Object.entries(LARGEST)) {
  test(`${id} at its largest is solved`, async ({ page }) => {
    await page.goto(`./${link(values, id)}`);
    await expect(page.locator(".tag")).toHaveText("Exact odds", { timeout: 60_000 });
    await expect(page.locator(".plot svg").first()).toBeVisible();
  });
}
