import { DEFAULT_CHANCE, address, button, expect, expectChance, field, link, open, sandtable, settled, test } from "./fixtures.js";

const UNDER_STRENGTH = 0.691689297649;

test("values are read as people type them", async ({ page }) => {
  await open(page);
  await field(page, "a.ce").fill(" 44 ");
  await field(page, "b.ce").fill("38%");
  await field(page, "a.cl").fill("5+");
  await field(page, "runs").fill("10 000");
  await expectChance(page, "a", UNDER_STRENGTH);
  await expect(field(page, "b.ce")).toHaveValue("38%");
  await expect(page.locator("[data-runs]")).toHaveAttribute("data-runs", "10000");
  await expect(page.locator("aside.published")).toContainText("ten fights");

  await page.getByText("How many balls hit?").click();
  await field(page, "hit_percent").fill("17");
  await field(page, "kill_percent").fill("32,3");
  await expect(page.locator('[data-measure="kills"]')).toContainText("Average 92.2");
});

for (const [key, text, message] of [
  ["a.ce", "0", "French line: Firing (CE) must be a whole number from 1 to 100, not “0”."],
  ["a.ce", "abc", "not “abc”."],
  ["runs", "0", "Fights to roll must be a whole number from 1 to 1,000,000,000, not “0”."],
]) {
  test(`${key} ${text} is named, stays as typed, and survives a reload with the rest`, async ({ page }) => {
    await open(page);
    await field(page, "b.mr").fill("60");
    await field(page, key).fill(text);
    await expect(page.locator(".answer")).toHaveClass(/stale/);
    await page.reload();
    await settled(page);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(field(page, key)).toHaveValue(text);
    await expect(field(page, "b.mr")).toHaveValue("60");
    await field(page, key).fill("45");
    await expect(page.locator(".answer")).not.toHaveClass(/stale/);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

test("a value that another puts out of range is shown, not clamped", async ({ page }) => {
  await open(page, link({ "a.hits": 8 }));
  await page.getByText("Strength and losses").click();
  await field(page, "a.cl").fill("3");
  await expect(page.getByRole("alert")).toContainText("from 0 to 5, not");
  await expect(field(page, "a.hits")).toBeVisible();
  await expect(field(page, "a.hits")).toHaveValue("8");
});

test("an unknown key is named, and can be left out", async ({ page }) => {
  await open(page, link({ "a.ce": 44, "b.ce": 38, "a.cee": 1 }));
  await expect(page.getByRole("alert")).toContainText("There is no value called “a.cee”. Did you mean “a.ce”?");
  await button(page, "Leave it out").click();
  await expectChance(page, "a", UNDER_STRENGTH);
});

test("a link that is wrong says how", async ({ page }) => {
  for (const [fragment, message] of [
    ["#v7/ordre-mixte/firefight", "newer Sandtable"],
    ["#v1/ordre-mixte/firefight?a.ce=4", "may be cut"],
    ["#v1/ordre-mixte/firefite?engine=2", "Did you mean “ordre-mixte/firefight”?"],
  ]) {
    await open(page, fragment);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  await page.getByText("How many balls hit?").click();
  await expectChance(page, "done", 1);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("steppers, choices and resets", async ({ page }) => {
  await open(page, link({ "b.ce": 38 }));
  await button(page, "Lower Firing (CE), French line").click();
  await expectChance(page, "a", UNDER_STRENGTH);
  await field(page, "a.ce").press("ArrowUp");
  await button(page, "Reset Firing (CE), Russian line to 42").click();
  await expectChance(page, "a", DEFAULT_CHANCE);
  await page.getByLabel("50 yards", { exact: true }).check();
  await expectChance(page, "a", 0.622144680571);
  await button(page, "Reset all").click();
  await expectChance(page, "a", DEFAULT_CHANCE);
  await expect(page.getByLabel("150 yards")).toBeChecked();
});

test("a question is found as it was left, and the preset list keeps the keyboard", async ({ page }) => {
  await open(page, link({ "a.ce": 44, "b.ce": 38 }));
  await page.getByText("How many balls hit?").click();
  await expect(field(page, "men")).toBeVisible();
  await page.getByText("Who wins a firefight?").click();
  await expectChance(page, "a", UNDER_STRENGTH);
  await page.getByLabel("Preset").press("End");
  await expect(page.locator(".verdict")).toBeVisible();
  await expect(page.getByLabel("Preset")).toBeFocused();
});

test("a drag is one history entry, and Back and Forward follow it", async ({ page }) => {
  await open(page);
  const { x, y, width, height } = await page.locator("input[type=range]").first().boundingBox();
  await page.mouse.move(x + width * 0.45, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 20 });
  await page.mouse.up();
  await expect(page).toHaveURL(/a\.ce=100/);
  await page.goBack();
  await expect(field(page, "a.ce")).toHaveValue("45");
  await expect(page.locator("input[type=range]").first()).toHaveValue("45");
  await expectChance(page, "a", DEFAULT_CHANCE);
  await page.goForward();
  await expect(field(page, "a.ce")).toHaveValue("100");
});

test("a burst of edits leaves the right answer and the right address", async ({ page }) => {
  await open(page, link({ "b.ce": 38 }));
  await field(page, "a.ce").evaluate(async (input) => {
    for (let edit = 300; edit >= 0; edit--) {
      input.value = String(44 + (edit % 50));
      input.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve));
    }
  });
  await expectChance(page, "a", UNDER_STRENGTH);
  await expect(page).toHaveURL(/a\.ce=44&/);
});

test("links pass between the page and the command line, and names stay text", async ({ page, context, site }) => {
  const name = "<img src=x onerror=alert(1)> & é";
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(sandtable("link", "ordre-mixte/firefight", "--set", `a.name=${name}`, "--base", site.url).link);
  await expect(page.locator(".headline")).toContainText(`${name} wins 61.2%`);
  await expect(page.locator("main img")).toHaveCount(0);
  await field(page, "b.mr").fill("60");
  await button(page, "Share").click();
  await button(page, "Copy link").click();
  await expect(page.getByText("Copied.")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  await expectChance(page, "a", sandtable("run", copied, "--exact").outcomes.a.p);
});

const TYPED_IN = [
  link({ "a.men": 900, "variant.1": "Old", view: "compare" }),
  link({ "study.over": "a.ce=40..44", "study.by": "range", view: "sweep" }),
  link({ "study.goal": "a=0.4", view: "balance" }),
  link({ view: "playtests" }, "sepoys/firefight"),
  link({ runs: 20, "a.army": "type\ndragoons", view: "armies" }, "simplicity/battle"),
];

test("a box keeps the focus while what is typed in it turns wrong and right again", async ({ page }) => {
  for (const view of TYPED_IN) {
    await page.goto("about:blank");
    await open(page, view);
    const boxes = page.locator("main input[name]:not([type]):visible");
    for (const name of await boxes.evaluateAll((all) => all.map(({ name }) => name))) {
      await field(page, name).press("End");
      for (const key of ["x", "Backspace"]) {
        await page.keyboard.press(key);
        await settled(page);
        await expect(field(page, name), view).toBeFocused({ timeout: 1000 });
      }
    }
  }
});

test("a change says what the answer was, and the link's values can be had back", async ({ page }) => {
  await open(page, link({ "a.ce": 44, "b.ce": 38 }));
  const back = button(page, "Back to the link’s");
  await expect(page.getByLabel("Preset").locator(":checked")).not.toHaveText("Your own values");
  await expect(back).toHaveCount(0);
  for (const ce of ["50", "60"]) {
    await field(page, "a.ce").fill(ce);
    await expectChance(page, "a", sandtable("run", link({ "a.ce": ce, "b.ce": 38 }), "--exact").outcomes.a.p);
    await expect(page.locator(".was")).toHaveText(["was 69.2%", "was 30.8%"]);
  }
  await back.click();
  await expectChance(page, "a", UNDER_STRENGTH);
  await expect(page.locator(".was")).toHaveText(["", ""]);
});

test("Enter ends a history entry", async ({ page }) => {
  await open(page);
  for (const ce of ["50", "60"]) {
    await field(page, "a.ce").fill(ce);
    await page.keyboard.press("Enter");
    await expect.poll(() => address(page)).toContain(`a.ce=${ce}`);
  }
  await page.goBack();
  await expect(field(page, "a.ce")).toHaveValue("50");
});

test("a link to a study opens a phone on its finding", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  // On a slow line the tabs are there before the study is.
  await page.route("**/*studies*.wasm.xz", (route) => page.getByRole("tablist").waitFor().then(() => route.continue()));
  await open(page, link({ "study.over": "a.ce=40..44", view: "sweep" }));
  await expect(page.locator(".says .tag")).toHaveText("Exact");
  await expect(page.locator(".says")).toBeInViewport({ ratio: 1 });
  await expect(page.locator("#finding .context")).toContainText("Gene");
  await expect(page.locator(":focus")).toHaveCount(0);
});
