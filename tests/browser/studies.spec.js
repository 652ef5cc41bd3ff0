import { readFile } from "node:fs/promises";
import { DEFAULT_CHANCE, address, button, expect, expectChance, field, link, open, sandtable, setCores, settled, test } from "./fixtures.js";

const FIREFIGHT = "ordre-mixte/firefight";
const exact = (...pairs) => sandtable("run", FIREFIGHT, "--exact", ...pairs.flatMap((pair) => ["--set", pair])).outcomes.a.p;
const tab = (page, name) => page.getByRole("tab", { name }).click();
const says = (page) => page.locator(".says");

test("a variant is pinned, named, compared, shared and loaded", async ({ page }) => {
  await open(page);
  await tab(page, "Compare");
  await button(page, "Pin these values").click();
  await field(page, "variant.1").fill("<b>Line</b>");
  await field(page, "a.ce").fill("44");
  await field(page, "b.ce").fill("38");
  const sentence = "69.2% in “Now”, which is 7.9 points more than the 61.2% in “<b>Line</b>”.";
  await expect(says(page)).toContainText(sentence);
  await expect(page.locator('[data-part="values"] td')).toHaveText(["45", "44", "42", "38"]);
  await expect(page.locator('[data-measure="turns"] .legend li')).toHaveText(["<b>Line</b>", "Now"]);

  await page.reload();
  await expect(says(page)).toContainText(sentence);
  expect(sandtable("compare", await address(page)).reports.map(({ name }) => name)).toEqual(["<b>Line</b>", "Now"]);
  for (const cohesion of ["2", "3", "4", "6", "7"]) {
    await button(page, "Pin these values").click();
    await field(page, "a.cl").fill(cohesion);
    await settled(page);
  }
  await expect(page.locator(".beside thead th")).toHaveCount(6);
  await expect(page.locator(".pin")).toContainText("6 is the most");
  await button(page, "Load <b>Line</b>").click();
  await expectChance(page, "a", DEFAULT_CHANCE);
  await button(page, "Remove <b>Line</b>").click();
  await expect(page.locator(".beside thead th").last()).toHaveText("Now");
});

test("a heat map is filled in, and a click on a cell loads it", async ({ page }) => {
  await open(page, link({ view: "sweep" }));
  await field(page, "study.by").selectOption("b.ce");
  for (const [key, value] of Object.entries({ "over.from": 40, "over.to": 49, "over.step": 1, "by.from": 40, "by.to": 49, "by.step": 1 })) {
    await field(page, `study.${key}`).fill(String(value));
  }
  await expect(page.locator("[data-points]")).toHaveAttribute("data-points", "100");
  await expect(page.locator("figcaption")).toContainText("The line is where the odds are even.");
  const plot = page.getByRole("slider");
  const { width } = await plot.boundingBox();
  await plot.click({ position: { x: width - 20, y: 90 } });
  await expectChance(page, "a", exact("a.ce=49", "b.ce=49"));
  await plot.press("ArrowDown");
  await plot.press("Enter");
  await expectChance(page, "a", exact("a.ce=49", "b.ce=48"));

  await field(page, "study.by.to").fill("400");
  await expect(page.getByRole("alert")).toContainText("from 1 to 100, not “400”");
  await expect(field(page, "study.by.to")).toHaveValue("400");
});

test("a long sweep streams on several workers, stops and goes on", async ({ page }) => {
  await setCores(page, 3);
  await page.goto(`./${link({ "study.over": "a.ce=1..100", "study.by": "b.ce=1..60", view: "sweep" })}`);
  const points = async () => Number(await page.locator("[data-points]").getAttribute("data-points"));
  await expect.poll(points).toBeGreaterThan(0);
  await button(says(page), "Stop").click();
  await settled(page);
  expect(await points()).toBeLessThan(6000);
  await button(says(page), "Go on").click();
  await expect.poll(points, { timeout: 90_000 }).toBe(6000);
  expect(page.workers()).toHaveLength(3);
});

test("the four melee systems are a preset", async ({ page }) => {
  await open(page, link({}, "simplicity/melee"));
  await page.getByLabel("Preset").selectOption("four-systems");
  await expect(page.locator(".legend li")).toHaveCount(4);
  await expect(page.getByLabel("Preset")).toHaveValue("four-systems");
  await button(page, "Table").click();
  await expect(page.locator(".scroll tbody tr").nth(1).locator("td")).toHaveText(["90.0%", "74.9%", "65.7%", "65.3%"]);
});

test("a list of units gives an everyone-against-everyone grid", async ({ page }) => {
  await open(page, link({ view: "sweep" }));
  await field(page, "study.over").selectOption("a.profiles");
  await button(page, "Add a unit").click();
  await field(page, "profile.3").fill("Elite");
  await field(page, "profile.3.ce").fill("60");
  await expect(says(page)).toContainText("whole list: Elite");
  await page.getByRole("slider").press("End");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expectChance(page, "a", exact("a.ce=60", "a.mr=47"));
  await expect(page.locator(".headline")).toContainText("Elite wins");
});

test("balance finds the even value, applies it, and owns up to a goal out of reach", async ({ page }) => {
  await open(page);
  await tab(page, "Balance");
  await expect(says(page)).toContainText("Setting Russian line’s Firing (CE) to 47 comes nearest to even odds");
  await expect(page.locator(".best")).toContainText("49.64%");
  await button(page, "Apply 47").click();
  await expectChance(page, "a", exact("b.ce=47"));
  await field(page, "study.goal").selectOption("turns");
  await field(page, "study.target").fill("60");
  await expect(says(page)).toContainText("No value of Russian line’s Firing (CE) gives 60 turns. The closest is");
});

test("what matters is ranked and priced, and a click takes the step", async ({ page }) => {
  await open(page, link({ view: "sensitivity" }));
  await expect(page.locator(".rates")).toContainText("+1 Cohesion (CL) is worth about +3.5 Firing (CE)");
  for (const key of ["Home", "ArrowDown", "Enter"]) await page.getByRole("slider").press(key);
  await expect(field(page, "a.cl")).toHaveValue("6");
});

// One of each kind: a mean, a card game and a battle. The reducer's own tests go through every experiment.
for (const [id, runs, values] of [["simplicity/volley"], ["battle-cards/game", 1000, { playouts: 10 }], ["sepoys/battle", 150]]) {
  test(`${id} has every study`, async ({ page }) => {
    await open(page, link({ ...(runs && { runs }), ...values, "variant.1": "First", "variant.2": "Second", view: "compare" }, id));
    for (const name of ["Compare", "Sweep", "Balance", "What matters"]) {
      await tab(page, name);
      if (await field(page, "study.target").isVisible()) await field(page, "study.target").fill("3");
      await expect(page.locator(".says .tag")).toHaveText(runs ? "Sampled" : "Exact", { timeout: 90_000 });
      await expect(page.locator(".study .plot svg").first()).toBeVisible();
    }
  });
}

const file = (name, text, encoding = "utf8") => ({ name, mimeType: "text/plain", buffer: Buffer.from(text, encoding) });
const FIGHT = "Combat started!\r\n--- Turn 1 (Elapsed Time: 12 minutes) ---\r\n--- Turn 2 (Elapsed Time: 24 minutes) ---\r\nUnit B is removed from play!\r\n";

test("several files are checked at once, each with its own row, values and columns", async ({ page }) => {
  await open(page, link({ view: "playtests" }));
  await page.getByLabel("Choose files").setInputFiles([
    file("log.txt", `\ufeff${FIGHT}Combat started!\r\n`, "utf16le"),
    file("<i>club.csv", "Été\n\nSieger;Turns\nA;7\nB;9\nA;sept\n", "latin1"),
    file("book.xlsx", "PK\x03\x04"),
  ]);
  const [log, club, book] = [0, 1, 2].map((nth) => page.locator(".sent > li").nth(nth));
  await expect(book).toContainText("It is a damaged workbook");
  await expect(says(page)).toContainText("There is no verdict until");
  await page.getByLabel("Sieger in <i>club.csv").selectOption("outcome");
  await expect(club.locator(".question")).toContainText("“sept” under “Turns” is not a whole number.");
  await button(page, "Leave such rows out").click();
  await expect(log).toContainText("Line 5: This fight is cut off");
  await expect(club).toContainText("Line 6: “sept” under “Turns” is left out, as asked.");
  await expect(page.locator('[data-observed="a"]')).toHaveText("2");
  await field(page, "source.2.add").selectOption("a.ce");
  await field(page, "source.2.a.ce").fill("30");
  await expect(club).toContainText(`French line wins: 1 (predicted ${(2 * exact("a.ce=30")).toFixed(2)})`);
  await button(page, "Remove log.txt").click();
  await expect(says(page)).toContainText("Luck explains the gap between the 2 fights played");
});

test("text is pasted, dropped or typed, and a gap that is no luck is called so", async ({ page }) => {
  await open(page, link({ view: "playtests" }));
  const box = page.getByLabel("Paste or drop what your testers sent");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), `winner\tcount\nA\t700\nB\t300\n`);
  await box.press("ControlOrMeta+v");
  await expect(says(page)).toContainText("Luck does not explain the gap between the 1,000 fights");
  await expect(box).toHaveValue("");

  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    for (const name of ["same.txt", "same.txt"]) data.items.add(new File([text], name));
    return data;
  }, FIGHT);
  await box.dispatchEvent("drop", { dataTransfer });
  await box.fill("outcome\nb");
  await button(page, "Read this text").click();
  await expect(page.locator(".sent .head b")).toHaveText(["Pasted text", "same.txt", "same.txt (2)", "Pasted text (2)"]);
  await expect(page.locator("[data-trials]")).toHaveAttribute("data-trials", "1003");
});

test("the blank sheet comes back filled in, and the games needed follow the typing", async ({ page }) => {
  await open(page, link({ view: "playtests" }, "sepoys/charge"));
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Blank sheet to hand out").click()]);
  const sheet = await readFile(await download.path(), "utf8");
  await page.getByLabel("Choose files").setInputFiles(file(download.suggestedFilename(), `${sheet}gave-way,0\r\na,2,close\r\n`));
  await expect(page.locator('[data-observed="gave-way"]')).toHaveText("1");
  await expect(page.locator(".games")).toContainText("about 199 charges");
  await field(page, "games.truth").fill("70");
  await expect(page.locator(".games")).toContainText("about 49 charges");
});
