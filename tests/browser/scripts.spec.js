import { readFile, readdir, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import AxeSource from "axe-core";
import { DEFAULT_CHANCE, address, button, editor, expect, expectChance, field, link, open, paste, sandtable, saved, script, settled, share, test } from "./fixtures.js";

const GALLERY = new URL("../../static/gallery/", import.meta.url);
const COIN = 'input target = 4 in 2..6\nif d6 >= target:\n    end "Hit"\nend "Miss"\n';

const inAddress = async (page) => sandtable("script", await address(page)).rules;
const shownText = (page) => editor(page).locator(".cm-line").allTextContents().then((lines) => lines.join("\n"));

async function edit(page, rules, values) {
  await open(page, script(rules, values));
  await button(page, "Edit it").click();
  await expect(editor(page)).toBeVisible();
}

test("a reader gets the form and the answer first, and the rules on request", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await open(page, script(`rules "<b>One</b> shot"\n${COIN}`, { target: 5 }));
  await expectChance(page, "Hit", 1 / 3);
  await expect(page).toHaveTitle("<b>One</b> shot · Sandtable");
  await field(page, "target").fill("2");
  await expectChance(page, "Hit", 5 / 6);
  await expect(page.getByText("if d6 >= target:")).toHaveCount(0);
  await button(page, "Read the script").click();
  await expect(page.locator(".listing")).toContainText("if d6 >= target:");
  expect(fetched.filter((url) => url.includes("editor"))).toEqual([]);
});

test("results follow the typing, which is indented and completed", async ({ page }) => {
  await open(page);
  await button(page, "Write your own rules").click();
  await expectChance(page, "French hold", DEFAULT_CHANCE);
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.type("morale = 8\nif 2d6 > mor");
  await expect(page.getByRole("option", { name: "morale", exact: true })).toBeVisible();
  // CodeMirror ignores a key that comes just as the list opens.
  await page.waitForTimeout(200);
  await page.keyboard.press("Tab");
  await page.keyboard.type(':\nmorale = 0\nelse:\nend "Holds"\nend "Runs"');
  await expectChance(page, "Runs", 10 / 36);
  expect(await inAddress(page)).toBe('morale = 8\nif 2d6 > morale:\n    morale = 0\nelse:\n    end "Holds"\nend "Runs"');
  const colours = await editor(page).locator("span").evaluateAll((all) => all.map((span) => getComputedStyle(span).color));
  expect(new Set(colours).size).toBeGreaterThan(3);
});

test("editing somebody's script leaves your own draft on the shelf", async ({ page }) => {
  const [mine, theirs] = ["2", "6"].map((target) => COIN.replace("= 4", `= ${target}`));
  for (const [rules, chance] of [[mine, 5 / 6], [theirs, 1 / 6]]) {
    await page.goto("about:blank");
    await edit(page, COIN);
    await paste(page, rules);
    await expectChance(page, "Hit", chance);
  }
  await page.keyboard.type("# A note");
  await button(page, "Shelf").click();
  await page.getByText("Scripts that you have typed (2)").click();
  await button(page, "input target = 2 in 2..6").click();
  await expect.poll(() => inAddress(page)).toBe(mine);
});

test("a broken script keeps the old result and is underlined, and the draft survives a reload", async ({ page }) => {
  await edit(page, COIN);
  const broken = COIN.replace(">= target", ">= targte");
  await paste(page, broken);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("targte");
  await expect(page.locator(".remarks")).toContainText("Did you mean target?");
  await expect(page.getByText("Old result")).toBeVisible();
  await expectChance(page, "Hit", 0.5);
  await page.locator(".cm-lintRange-error").hover();
  await expect(page.locator(".cm-tooltip-lint")).toContainText("Did you mean");

  await page.reload();
  await expect.poll(() => shownText(page)).toBe(broken);
  await paste(page, COIN.replace("= 4", "= 6"));
  await expectChance(page, "Hit", 1 / 6);
  await expect(page.locator(".cm-lintRange-error, .old")).toHaveCount(0);

  const reader = await page.context().newPage();
  await reader.goto(await address(page));
  await expectChance(reader, "Hit", 1 / 6);
  await expect(editor(reader)).toHaveCount(0);

  await open(page);
  await button(page, "Write your own rules").click();
  await expectChance(page, "Hit", 1 / 6);
});

test("a value from the form stays through edits, until its input changes", async ({ page }) => {
  await edit(page, COIN, { target: 6 });
  await paste(page, COIN.replace("d6", "d12"));
  await expectChance(page, "Hit", 7 / 12);
  await paste(page, COIN.replace("= 4", "= 3"));
  await expectChance(page, "Hit", 4 / 6);
  await field(page, "target").fill("5");
  await paste(page, 'if d4 == 1: end "Hit"');
  await expectChance(page, "Hit", 1 / 4);
});

test("a pinned variant keeps its script, to compare an edit with", async ({ page }) => {
  await edit(page, COIN, { target: 6, view: "compare" });
  await button(page, "Pin these values").click();
  await paste(page, COIN.replace("d6", "d10").replace("= 4", "= 3"));
  await expect(page.locator(".says")).toContainText("80.0% in “Now”, which is 63.3 points more than the 16.7%");
  await expect(page.locator('[data-part="values"]')).toContainText("The scriptversion 1version 2");
  await page.reload();
  await page.getByRole("button", { name: /^Load / }).click();
  await expectChance(page, "Hit", 1 / 6);
  await expect.poll(() => shownText(page)).toBe(COIN);
});

for (const [id, values] of [
  ["ordre-mixte/firefight", { "a.ce": 51, "b.name": 'The "Old" Guard', first: "together" }],
  ["simplicity/duel", { "a.advantages": 1, "to_hit.close-order": 5 }],
  ["initiative/melee", { "b.cover": true, ties: "reroll" }],
  ["sepoys/charge", { "a.general": true, flank: true }],
]) {
  test(`Edit these rules opens ${id} with its values`, async ({ page }) => {
    await open(page, link(values, id));
    const { p } = sandtable("run", await address(page), "--exact").outcomes.a;
    await button(page, "Edit these rules").click();
    await expect(editor(page)).toContainText("edited");
    await settled(page);
    await expectChance(page, "a", p);
    expect(await address(page)).toContain("#v1/rules?");
    await page.goBack();
    await expect(editor(page)).toHaveCount(0);
    expect(await address(page)).toContain(id);
  });
}

test("on a phone, Edit these rules brings the script's first line into view", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 760 });
  await open(page, link({}));
  await button(page, "Edit these rules").click();
  await expect(editor(page)).toContainText("edited");
  await settled(page);
  const isOnTop = (line) => {
    const { left, top } = line.getBoundingClientRect();
    return line.contains(document.elementFromPoint(left + 20, top + 5));
  };
  expect(await page.locator(".cm-line").first().evaluate(isOnTop)).toBe(true);
});

test("each gallery script gives the command line's answers, and a replay", async ({ page }) => {
  await open(page);
  for (const file of await readdir(GALLERY)) {
    const path = new URL(file, GALLERY).pathname;
    // A battle has no exact answer, and has a test of its own.
    if (sandtable("list", path).map) continue;
    await field(page, "example-script").selectOption(file.replace(".rules", ""));
    await expect(page.locator(".card.open h2")).toHaveText(sandtable("list", path).question);
    await settled(page);
    const [key, { p }] = Object.entries(sandtable("run", path, "--exact").outcomes).find(([, { p }]) => p > 0.01);
    await expectChance(page, key, p);
    const rolled = Object.entries(sandtable("run", path).outcomes).find(([, { p }]) => p > 0.01 && p < 1);
    if (rolled) await expect(page.locator(`[data-rolled="${rolled[0]}"]`)).toHaveAttribute("data-value", String(rolled[1].p));
    await page.getByRole("tab", { name: /^One / }).click();
    await expect(page.locator(".turns")).toContainText("Line ");
  }
});

test("a script is compared, swept, balanced, checked and embedded", async ({ page }) => {
  const rules = await readFile(new URL("musket-duel.rules", GALLERY), "utf8");
  await open(page, script(rules, { "variant.1": "Close", "variant.1.range_bonus": 20, view: "compare" }));
  await expect(page.locator(".study")).toContainText("Close");
  for (const [tab, words] of [["Sweep", "against “Range bonus”"], ["Balance", "49.64%"], ["What matters", "matters most"]]) {
    await page.getByRole("tab", { name: tab }).click();
    await expect(page.locator(".study")).toContainText(words, { timeout: 20000 });
  }
  await page.getByRole("tab", { name: "Playtests" }).click();
  const sheet = Buffer.from(`outcome\n${"French hold\n".repeat(6)}${"russians hold\n".repeat(4)}`);
  await page.locator(".study input[type=file]").setInputFiles({ name: "club.csv", mimeType: "text/csv", buffer: sheet });
  await expect(page.locator(".study")).toContainText(/luck/i);
  await share(page, "Embed");
  await expectChance(page.frameLocator("iframe").first(), "French hold", DEFAULT_CHANCE);
});

for (const [name, rules, words] of [
  ["an endless loop", "while True: pass", "may never end"],
  ["a huge list", "x = [0] * 1000000000", "more than 10,000 items"],
  ["a million dice", "x = 1000000d6", "more than the limit"],
  ["deep brackets", `x = ${"(".repeat(10000)}1${")".repeat(10000)}`, "more than 40 brackets"],
  ["overflow", "x = 2\nwhile True: x *= x", "grows past"],
  ["too many states", "l = []\nfor i in range(30):\n    l.append(d20)\nmeasure m = l[0]", "the roll on line 3 makes the most states"],
]) {
  test(`${name} ends in a message, with the text intact`, async ({ page }) => {
    await edit(page, COIN);
    await paste(page, rules);
    await expect(page.locator("main")).toContainText(words, { timeout: 20000 });
    expect((await saved(page, button(page, "Save as a file"))).text).toBe(rules);
    await paste(page, COIN.replace("= 4", "= 6"));
    await expectChance(page, "Hit", 1 / 6);
  });
}

test("an error in a rare branch comes with its dice", async ({ page }) => {
  await open(page, script("x = 100 // (60 - 10d6)\nmeasure x = x"));
  await expect(page.getByRole("alert")).toContainText("on line 1, a number is divided by zero");
  await button(page, "See it happen").click();
  await expect(field(page, "own-dice")).toHaveValue(Array(10).fill(6).join());
  await expect(page.locator(".verdict")).toContainText("divided by zero");
});

test("the manual opens from the editor, and its examples can be tried and undone", async ({ page }) => {
  await edit(page, COIN, { target: 6 });
  await button(page, "Manual").click();
  await page.getByRole("dialog").getByRole("button", { name: "Try it" }).first().click();
  await expectChance(page, "Hit", 0.5);
  await editor(page).press("ControlOrMeta+z");
  await expect.poll(() => shownText(page)).toBe(COIN);
});

test("a .rules file from Notepad opens under Shelf", async ({ page }, info) => {
  await writeFile(info.outputPath("shot.rules.txt"), Buffer.from(`\ufeff${COIN.replaceAll("\n", "\r\n")}`, "utf16le"));
  await open(page);
  await button(page, "Shelf").click();
  await page.locator("header input[type=file]").setInputFiles(info.outputPath("shot.rules.txt"));
  await expectChance(page, "Hit", 0.5);
});

test("the editor works in the single file, with no network", async ({ page, elsewhere }) => {
  elsewhere.push("file:");
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(new URL("../../dist/sandtable.html", import.meta.url).pathname).href);
  await button(page, "Write your own rules").click();
  await paste(page, COIN);
  await expectChance(page, "Hit", 0.5);
  await page.reload();
  await expect.poll(() => shownText(page)).toBe(COIN);
});

test.describe("with a broken network", () => {
  test.use({ mayComplain: true });

  test("an editor that cannot load gives a plain box and a retry", async ({ page }) => {
    await page.route("**/editor.js", (route) => route.abort(), { times: 1 });
    await edit(page, COIN);
    await page.locator(".editor textarea").fill(COIN.replace("= 4", "= 6"));
    await expectChance(page, "Hit", 1 / 6);
    await button(page, "Try again").click();
    await expect(page.locator(".cm-content")).toContainText("target = 6");
  });
});

for (const [width, colorScheme] of [[360, "light"], [1280, "dark"]]) {
  test(`the editor and the manual fit and pass axe at ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await edit(page, `${await readFile(new URL("morale-table.rules", GALLERY), "utf8")}input wide = [[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]]\n`);
    await expect(page.locator(".cm-lintRange-warning")).toBeVisible();
    await page.evaluate(AxeSource.source);
    for (const next of [() => button(page, "Manual").click(), () => {}]) {
      await page.waitForFunction(() => document.getAnimations().every((animation) => animation.playState === "finished"));
      const { violations } = await page.evaluate(() => window.axe.run());
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      await next();
    }
  });
}
