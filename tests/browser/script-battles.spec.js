// A script's battle on the page.
import { readFileSync } from "node:fs";
import { address, button, expect, expectAccessible, field, open, sandtable, script, settled, test } from "./fixtures.js";

const brigade = readFileSync(new URL("../../static/gallery/brigade.rules", import.meta.url), "utf8");
const tab = (page, name) => page.getByRole("tab", { name, exact: true }).click();

test.use({ viewport: { width: 360, height: 740 } });

test("its armies, terrain and roster are edited, and its link gives the command line the same battles", async ({ page }) => {
  await open(page, script(brigade, { runs: 200 }));
  await tab(page, "Armies");
  await field(page, "a.army.line.copies").fill("7");
  await page.getByRole("group", { name: "List to edit" }).getByRole("button", { name: "Terrain" }).click();
  await button(page, "Add a feature").click();
  await settled(page);
  await expectAccessible(page);
  await tab(page, "Roster");
  await field(page, "units.hussars.fight").fill("3");
  await settled(page);
  const { outcomes } = sandtable("run", await address(page));
  expect(outcomes.a.p).toBeGreaterThan(0.6);
  await expect(page.locator("[data-outcome='a']").first()).toHaveAttribute("data-p", String(outcomes.a.p));
  await tab(page, "One battle");
  await page.getByRole("slider", { name: /step/i }).fill("12");
  await expectAccessible(page);
  await expect.poll(() => address(page)).toContain("replay-step=12");
  await page.reload();
  await expect(page.getByRole("slider", { name: /step/i })).toHaveValue("12");
});
