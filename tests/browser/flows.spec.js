// The main flows, by keyboard alone. They run in Firefox as well as in Chromium.
import { DEFAULT_CHANCE, address, button, expect, expectChance, expectNativeBatch, field, link, open, sandtable, settled, test } from "./fixtures.js";

/** Presses Tab until the control has the focus, as somebody with no pointer must. */
async function tabTo(page, control) {
  await expect(control).toBeAttached();
  const way = () => control.evaluate((it) => (it === document.activeElement ? 0 : it.compareDocumentPosition(document.activeElement) & 4 ? -1 : 1));
  for (let presses = 0; presses < 150; presses++) {
    const next = await way();
    if (next === 0) return;
    await page.keyboard.press(next > 0 ? "Tab" : "Shift+Tab");
  }
  throw new Error(`Tab never reaches ${control}`);
}

async function press(page, control, ...keys) {
  await tabTo(page, control);
  for (const key of keys.length ? keys : ["Enter"]) await page.keyboard.press(key);
}

async function type(page, control, text) {
  await press(page, control, "ControlOrMeta+a");
  await page.keyboard.type(text);
}

async function openTab(page, name) {
  const open = page.locator("[role=tab][aria-selected=true]");
  await tabTo(page, open);
  for (let before = await open.innerText(); before !== name; before = await open.innerText()) {
    await page.keyboard.press("ArrowRight");
    await expect(open).not.toHaveText(before);
  }
}

const exact = async (page) => sandtable("run", await address(page), "--exact").outcomes.a.p;

test("a reader gets the answer, changes a value, reads the chart, opens a fight and goes back", async ({ page }) => {
  await open(page);
  await expectChance(page, "a", DEFAULT_CHANCE);
  await type(page, field(page, "a.ce"), "52");
  await expect.poll(() => address(page)).toContain("a.ce=52");
  const changed = await exact(page);
  await expectChance(page, "a", changed);
  await expectNativeBatch(page);
  await press(page, page.locator("[data-measure=turns] .plot"), "Home", "ArrowRight", "ArrowRight");
  await expect(page.locator(".readout")).toContainText("turns:");
  await page.keyboard.press("Enter");
  await expect(page.locator(".turns .die").first()).toBeVisible();
  await page.evaluate(() => history.go(-2));
  await expectChance(page, "a", DEFAULT_CHANCE);
});

test("a long batch is started, stopped and matches the command line", async ({ page }) => {
  await open(page);
  await type(page, field(page, "runs"), "1e9");
  await expect(page.locator(".meter")).toContainText("left");
  await press(page, button(page, "Stop"));
  await settled(page);
  await expectNativeBatch(page, "--runs", await page.locator("[data-runs]").getAttribute("data-runs"));
});

test("a designer picks a game, pins a variant, sweeps, balances and checks a playtest", async ({ page }) => {
  await open(page);
  await press(page, page.getByRole("link", { name: "Who wins a duel?" }));
  await expectChance(page, "a", sandtable("run", "simplicity/duel", "--exact").outcomes.a.p);
  await openTab(page, "Compare");
  await press(page, page.getByRole("button", { name: /^Pin/ }));
  await press(page, field(page, "a.advantages"), "ArrowUp");
  await expect(page.locator(".says")).toContainText("more than the 50.0%");
  for (const study of ["Sweep", "Balance"]) {
    await openTab(page, study);
    await expect(page.locator(".says .tag")).toHaveText("Exact");
    await expect(page.locator(".study .plot svg").first()).toBeVisible();
  }
  await expect(page.locator(".says")).toContainText("to 1 comes nearest");
  await openTab(page, "Playtests");
  await type(page, page.getByLabel("Paste or drop what your testers sent"), "winner\na\na\nb");
  await press(page, button(page, "Read this text"));
  await expect(page.locator("[data-trials]")).toHaveAttribute("data-trials", "3");
});

test("a scenario is shared as a link, and kept on the shelf", async ({ page }) => {
  await open(page, link({ "a.ce": 60 }));
  const chance = await exact(page);
  await press(page, button(page, "Share"));
  await expect(page.locator(".panel textarea, .panel input").first()).toHaveValue(await address(page));
  await press(page, button(page, "Shelf"));
  await type(page, page.getByLabel("Name for this scenario"), "Mine");
  await press(page, button(page, "Save"));
  await page.goto("about:blank");
  await open(page);
  await press(page, button(page, "Shelf"));
  await press(page, button(page, "Mine"));
  await expectChance(page, "a", chance);
});

test("a script is written, and the keyboard can leave the editor", async ({ page }) => {
  await open(page);
  await press(page, button(page, "Edit these rules"));
  const editor = page.getByRole("textbox", { name: "The script" });
  await type(page, editor, 'if d6 >= 5: end "Hit"\nend "Miss"');
  await expectChance(page, "Hit", 1 / 3);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(editor).not.toBeFocused();
});

test("an army is changed and moved, and its battle replayed", async ({ page }) => {
  await open(page, link({ runs: 200 }, "simplicity/battle"));
  await expectNativeBatch(page);
  await press(page, button(page, "Edit armies and terrain"));
  await press(page, page.locator('[data-drags="a.army.musketeers.x"]'), "ArrowUp");
  await type(page, field(page, "a.army.musketeers.copies"), "7");
  await expect.poll(() => address(page)).toMatch(/musketeers\.y=27.*musketeers\.copies=7/);
  await expectChance(page, "a", sandtable("run", await address(page)).outcomes.a.p);
  await openTab(page, "One battle");
  await press(page, button(page, "Step"));
  await expect(page.locator(".log")).toContainText("takes the field");
});

test("the keyboard skips to the values, and keeps its place when a button goes", async ({ page }) => {
  await open(page, link({ "a.ce": 60 }));
  await press(page, button(page, "Skip to the values"));
  await expect(page.locator("#values")).toBeFocused();
  await press(page, button(page, "Reset Firing (CE), French line to 45"));
  await expectChance(page, "a", DEFAULT_CHANCE);
  await expect(page.locator("#values :focus")).toHaveCount(1);
});
