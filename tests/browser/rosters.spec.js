// From a designer's sheet to prices and the strongest army, by what the page itself offers.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { address, button, editor, expect, expectAccessible, field, open, paste, sandtable, saved, script, settled, test } from "./fixtures.js";

const path = (name) => fileURLToPath(new URL(`../rosters/${name}`, import.meta.url));
const text = (name) => readFileSync(path(name), "utf8");
const tab = (page, name) => page.getByRole("tab", { name, exact: true }).click();

test.use({ viewport: { width: 360, height: 740 } });

test("a pasted sheet starts a script, which is changed, priced and searched for its strongest army", async ({ page }) => {
  test.slow();
  await open(page);
  await button(page, "Start from your spreadsheet").click();
  await page.getByLabel("Your units, one to a row").fill(text("units-as-kept.csv"));
  await button(page, "Use these rows").click();
  await button(page, "7, which no d6 reaches").click();
  await expect(page.getByText("The sheet has 4 units. Passed over:")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Start my script").click();
  await expect(editor(page)).toContainText("Garde du Château");
  await settled(page);
  await paste(page, sandtable("link", await address(page)).scenario.rules.replace("d6 >= model.hit_on", "d6 + 1 >= model.hit_on"));
  await settled(page);

  await tab(page, "Prices");
  await button(page, "Put these prices in the roster").click({ timeout: 60_000 });
  await expect(button(page, "These prices are in the roster")).toBeVisible({ timeout: 60_000 });
  await expectAccessible(page);
  const { prices } = sandtable("prices", await address(page));
  for (const { id, now, fair } of prices) {
    expect(Math.abs(now - fair)).toBeLessThan(1);
    await expect(page.locator(`[data-unit="${id}"] td`).nth(1)).toHaveText(fair.toFixed(1));
  }

  await button(page, "Find the strongest army").click();
  await button(page, "Use this list").click({ timeout: 60_000 });
  const { scenario } = sandtable("link", await address(page));
  expect(scenario.rules).toContain("d6 + 1 >= model.hit_on");
  const { army } = sandtable("strongest", await address(page));
  for (const [id, copies] of Object.entries(army)) await expect(field(page, `red.${id}`)).toHaveValue(String(copies));
  await expectAccessible(page);
});

test("a workbook replaces a roster, whose rows are ticked, edited and saved", async ({ page }) => {
  await open(page, script(text("skirmish.rules"), { view: "roster" }));
  await page.getByLabel("Load a file").setInputFiles(path("units-as-kept.xlsx"));
  await expect(page.getByText("The roster now has 4 units.")).toBeVisible();
  await expect(page.getByLabel("What “Pts” holds")).toHaveValue("points");
  await page.getByText("Rows to use: 4 of 4").click();
  await page.getByRole("checkbox", { name: "Knights" }).uncheck();
  await button(page, "Use those ticked").click();
  await expect(field(page, "red").locator("option")).toHaveText(["Spearmen", "Archers", "Garde du Château"]);
  await field(page, "units.archers.attacks").fill("3");
  await settled(page);
  await expectAccessible(page);
  const { text: csv } = await saved(page, page.locator(".file-drop").getByRole("button", { name: "Save as CSV" }));
  expect(csv).toContain('traits,Move\r\nSpearmen,10,1,5,1,6,Shield,"6"""\r\nArchers,12,3,');
  await button(page, "Everyone against everyone").click();
  await expect(page.locator("[data-points='9'] svg")).toContainText("Archers");
});

test("an army of a long roster is added to, and says when it is over its cap", async ({ page }) => {
  const rows = Array.from({ length: 30 }, (_, nth) => `<b>${nth}</b>,7,4,1,1`);
  await open(page, script(text("armies.rules"), { units: ["name,points,hit on,damage,wounds", "Levy,5,6,1,1", "Spearmen,10,4,1,2", "Ogre,30,4,d3,5", ...rows].join("\n"), runs: 100 }));
  await page.getByLabel("Add a unit to Raiders").selectOption({ label: "<b>3</b> (7)" });
  await expect(page.getByRole("group", { name: "Raiders" }).getByRole("alert")).toHaveText("The army Raiders costs 107 points, over its limit of 100.");
  await field(page, "red.limit").fill("107");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expectAccessible(page);
});

test("prices stream, and can be stopped", async ({ page }) => {
  const rows = Array.from({ length: 30 }, (_, nth) => `U${nth},${1 + (nth % 3)},4,${1 + (nth % 2)},7`);
  await open(page, script(text("skirmish.rules"), { units: ["name,attacks,hit on,wounds,save", ...rows].join("\n"), red: "u0", blue: "u1", view: "prices" }));
  await expect(page.getByText("Prices takes up to 24 units at a time, and here are 30.")).toBeVisible();
  await button(page, "Tick up to 24").click();
  await button(page, "Use those ticked").click();
  await expect(page.locator("[data-priced='24']")).toContainText("only roughly");
  await button(page, "Stop").click();
  await settled(page);
  await expect(button(page, "Put these prices in the roster")).toBeHidden();
});
