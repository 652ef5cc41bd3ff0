// Where the page cannot be sure, it asks or says so.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { address, button, expect, expectAccessible, expectChance, field, link, open, script, settled, test } from "./fixtures.js";

const fault = (name) => fileURLToPath(new URL(`../faults/${name}`, import.meta.url));
const played = (page) => page.locator("table.played");
const choose = (page, files) => page.locator("input[type=file]").setInputFiles(files);

test("an exact answer that the batch contradicts is withdrawn", async ({ page }) => {
  await page.addInitScript(() => {
    const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
    Object.defineProperty(MessageEvent.prototype, "data", {
      get() {
        const outcomes = get.call(this)?.Done?.result.Ok?.Solved?.outcomes;
        if (outcomes) [outcomes.get("a").p, outcomes.get("b").p] = [0.7, 0.3];
        return get.call(this);
      },
    });
  });
  await open(page);
  await expect(page.getByRole("alert")).toContainText("The exact answer is withdrawn");
  await expect(page.locator(".method .tag")).toHaveText("Sampled");
  await expect(page.locator(".headline")).toContainText("61.");
});

test("a stored script with an ambiguous line opens whole, and one click mends it", async ({ page }) => {
  await open(page, script('if d66 >= 41:\n    end "Hit"\nend "Miss"'));
  await expect(page.locator(".headline")).toHaveCount(0);
  await expectAccessible(page);
  await page.locator(".offers button").first().click();
  await expectChance(page, "Hit", 0.5);
  await page.goBack();
  await expect(page.locator(".offers button")).toHaveCount(2);
});

test("a warning stands beside the answer, in an embed too", async ({ page }) => {
  for (const values of [{}, { embed: "" }]) {
    await page.goto("about:blank");
    await open(page, script("input unused = 1\nmeasure m = x\nx = d6", values));
    await expect(page.locator(".warnings")).toContainText("unused");
  }
});

test("a cut link shows its values and asks", async ({ page }) => {
  await open(page, "#v1/ordre-mixte/firefight?a.ce=4");
  await expect(page.locator(".cut-link tr")).toContainText(["Firing (CE), French line4"]);
  await expect(page.locator(".headline")).toHaveCount(0);
  await expect(button(page, "Share")).toBeDisabled();
  await expectAccessible(page);
  await button(page, "Answer for these values").click();
  await expect(field(page, "a.ce")).toHaveValue("4");
  expect(await address(page)).toContain("a.ce=4&engine=2");
});

test("a sheet in doubt gets no verdict until it is answered, and a reload keeps both", async ({ page }) => {
  await open(page, link({ view: "playtests" }));
  await choose(page, fault("other-name.csv"));
  await expect(page.locator(".question")).toContainText("France");
  await expect(played(page)).toHaveCount(0);
  await expectAccessible(page);
  await page.locator(".question").getByRole("button", { name: "French line wins" }).click();
  await expect(page.locator(".says")).toContainText("60 fights: 33");
  await page.reload();
  await expect(played(page)).toHaveAttribute("data-trials", "60");
  await button(page, "Remove other-name.csv").dblclick();
  await expect(played(page)).toHaveCount(0);
  await button(page, "Use other-name.csv").click();
  await expect(played(page)).toHaveAttribute("data-trials", "60");
});

test("workbooks are read by a program that is fetched only then, and a damaged one is named", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await open(page, link({ view: "playtests" }));
  expect(fetched.filter((url) => url.includes("reader"))).toEqual([]);
  const cut = { name: "cut.xlsx", mimeType: "application/zip", buffer: (await readFile(fault("club.xlsx"))).subarray(0, 900) };
  await choose(page, [fault("club.xlsx"), fault("club.ods")]);
  await choose(page, cut);
  await expect(page.locator(".sent .problem")).toContainText("damaged");
  await expect(page.locator(".reading summary")).toContainText([".xlsx", ".ods"]);
  await expect(played(page)).toBeVisible();
  await open(page, link({ view: "armies", runs: 1 }, "initiative/battle"));
  await page.getByLabel("Load a file").setInputFiles(fault("club.ods"));
  await expect(page.locator(".file-drop [role=status]")).toContainText("now has");
});

test("a file that is dropped outside the box is read all the same", async ({ page }) => {
  await open(page, link({ view: "playtests" }));
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["winner\na\nb\n"], "club.csv"));
    return data;
  });
  await page.locator("footer").dispatchEvent("drop", { dataTransfer });
  await expect(played(page)).toHaveAttribute("data-trials", "2");
});

test("an army in doubt replaces nothing until it is answered, and its text outlasts a change of list", async ({ page }) => {
  await open(page, link({ view: "armies", runs: 1 }, "initiative/battle"));
  const [box, rows] = [page.locator("#list-text"), "name,type\nJumbo,elephants"];
  await box.fill(rows);
  for (const nth of [1, 0]) await page.locator(".lists button").nth(nth).click();
  await expect(box).toHaveValue(rows);
  await button(page, "Use these rows").click();
  await page.locator(".question").getByRole("button", { name: "Cavalry" }).click();
  await settled(page);
  await expect(field(page, "a.army.jumbo.type")).toHaveValue("cavalry");
});
