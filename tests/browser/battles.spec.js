import { address, button, expect, expectAccessible, expectChance, expectNativeBatch, field, link, open, sandtable, saved, settled, test } from "./fixtures.js";

const BATTLE = "simplicity/battle";
const battle = (values = {}, id = BATTLE) => link({ runs: 200, ...values }, id);
const names = (page) => page.locator(".roster .is-name input").evaluateAll((all) => all.map(({ value }) => value));
const file = (text) => ({ name: "army.csv", mimeType: "text/csv", buffer: Buffer.from(text, "latin1") });

async function expectNativeChance(page) {
  await settled(page);
  await expectChance(page, "a", sandtable("run", await address(page)).outcomes.a.p);
}

/** The same numbers on every run. */
function numbers(seed) {
  return (below) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * below);
}

for (const id of ["simplicity/battle", "initiative/battle", "sepoys/battle"]) {
  test(`${id}: random armies on random ground give the command line's results`, async ({ page }) => {
    const { values, map } = sandtable("list", id);
    const choices = (list, column) => values.find(({ key }) => key.startsWith(list) && key.endsWith(column)).choices.map(({ value }) => value);
    const below = numbers(2026);
    const pick = (all) => all[below(all.length)];
    const rows = (head, count, row) => [head, ...Array.from({ length: count }, (_, at) => row(at).join())].join("\n");
    const place = () => [below(map.width * 10) / 10, below(map.depth * 10) / 10];
    const types = choices("a.army", ".type");
    const army = () => rows("type,copies,order,arrives,facing,x,y", 6, (at) => [at ? pick(types) : types[0], 1 + below(3), pick(["attack", "hold", "flank"]), pick([1, 1, 3]), below(360), ...place()]);
    const feature = () => [pick(choices("terrain", ".type")), pick(["no", "a", "b", "both"]), 2 + below(map.depth / 4), 2 + below(map.depth / 4), ...place()];
    for (let seed = 1; seed <= 4; seed++) {
      await page.goto("about:blank");
      await open(page, battle({ "a.army": army(), "b.army": army(), terrain: rows("type,objective,width,depth,x,y", 5, feature), seed }, id));
      await expectNativeBatch(page);
    }
  });
}

test("the results show where units break and what becomes of each", async ({ page }) => {
  await open(page, battle({}, "initiative/battle"));
  const { measures, breaks } = sandtable("run", await address(page));
  const guards = page.locator(".roll-call tr", { hasText: "Guards, each of 2" }).locator("td");
  expect(Math.abs(parseFloat(await guards.first().innerText()) - 50 * measures["b.army.guards.survivors"].mean)).toBeLessThanOrEqual(0.5);
  expect(Math.abs(parseFloat(await guards.last().innerText()) - measures["b.army.guards.damage"].mean / 2)).toBeLessThanOrEqual(0.05);
  await expect(page.locator("[data-measure=longest_run] svg")).toBeVisible();
  const map = page.locator("[data-measure=breaks]");
  await button(map, "Table").click();
  await expect(map.locator("tbody tr")).toHaveCount(breaks.length);
  await expect(page.locator(".method")).toContainText("commanders");
  await page.getByRole("tab", { name: "Rules" }).click();
  await expect(page.locator(".rules")).toContainText("every result depends on him");
});

test("an army is edited as a table, and travels in the link", async ({ page }) => {
  await open(page, battle());
  await button(page, "Edit armies and terrain").click();
  await field(page, "a.army.musketeers.copies").fill("8");
  await field(page, "a.army.jägers.name").fill("<b>Greens</b>");
  await expect.poll(() => address(page)).toContain("a.army.musketeers.copies=8");
  await settled(page);
  await button(page, "Remove Cuirassiers").click();
  await expect(button(page, "Add a unit")).toBeFocused();
  await expect.poll(() => names(page)).not.toContain("Cuirassiers");
  await button(page, "Add a unit").click();
  await field(page, "a.army.unit-1.type").selectOption("artillery");
  const expected = ["Musketeers", "<b>Greens</b>", "Prussian guns", "Prussian dragoons", "Prussian horse guards", "Prussian hussars", "Unit 1"];
  await expect.poll(() => names(page)).toEqual(expected);
  await expect(page.locator(".deployment .piece.a")).toHaveCount(14);
  await expectNativeChance(page);

  const reader = await page.context().newPage();
  await open(reader, new URL(await address(page)).hash);
  expect(await names(reader)).toEqual(expected);
  await field(page, "a.army.unit-1.x").fill("999");
  await expect(page.getByRole("alert")).toContainText("must be a number from 0 to 180");
  await button(page, "Reset this list").click();
  await expect(page.locator("#preset")).toHaveValue("meeting");
});

test("units and terrain are dragged, or moved by the arrow keys, as one step of the history", async ({ page }) => {
  await open(page, battle({ view: "armies" }));
  await page.locator("svg.table").scrollIntoViewIfNeeded();
  const scale = (await page.locator("svg.table").boundingBox()).width / 180;
  const drag = async (locator, right, up) => {
    await locator.hover();
    const { x, y, width, height } = await locator.boundingBox();
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + right * scale, y + height / 2 - up * scale, { steps: 4 });
    await page.mouse.up();
    await settled(page);
  };
  const values = (row, ...columns) => Promise.all(columns.map((column) => field(page, `${row}.${column}`).inputValue()));
  await drag(page.locator('[data-drags="b.army.grenzers.x"]'), -20, 15);
  await expect.poll(() => values("b.army.grenzers", "x", "y")).toEqual(["116", "103"]);
  await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.press("ArrowDown");
  await expect.poll(() => values("b.army.grenzers", "x", "y")).toEqual(["121", "102"]);
  await page.goBack();
  await expect(field(page, "b.army.grenzers.y")).toHaveValue("103");

  await drag(page.locator('[data-drags="terrain.west-wood.x"] rect'), -10, 0);
  await drag(page.locator('[data-drags="terrain.west-wood.width"]'), 3, 2);
  expect(await values("terrain.west-wood", "x", "y", "width", "depth")).toEqual(["38", "54", "24", "18"]);
  await expectNativeChance(page);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 760 } });
  test("a finger drags a unit, and scrolls the page from bare ground", async ({ page }) => {
    await open(page, battle({ view: "armies" }));
    const screen = await page.context().newCDPSession(page);
    const swipe = async (x, y) => {
      for (const up of [0, 10, 25, 40]) {
        await screen.send("Input.dispatchTouchEvent", { type: up ? "touchMove" : "touchStart", touchPoints: [{ x, y: y - up }] });
      }
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    const [table, guns] = [await page.locator("svg.table").boundingBox(), await page.locator('[data-drags="a.army.prussian-guns.x"]').boundingBox()];
    const scrolled = await page.evaluate(() => scrollY);
    await swipe(guns.x + guns.width / 2, guns.y + guns.height / 2);
    await expect(field(page, "a.army.prussian-guns.y")).toHaveValue(String(Math.round(30 + (40 * 180) / table.width)));
    expect(await page.evaluate(() => scrollY)).toBe(scrolled);
    await swipe(table.x + table.width / 2, table.y + table.height - 4);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(scrolled);
  });
});

test("a roster is pasted or loaded, a faulty one changes nothing, and what is saved loads again", async ({ page }) => {
  await open(page, battle({ view: "armies", "a.army.musketeers.copies": 7 }));
  const before = await names(page);
  const box = page.getByLabel("Replace Prussian army with rows");
  const pasted = "My army\n\nUnit\tType\tQty\tX\nGuards\tClose-order foot\t4\t90\nJumbo\telephants\t1\t20\nLost\tdragoons\t1\t400\n";
  await box.fill(pasted);
  await button(page, "Use these rows").click();
  await expect(page.locator(".question")).toContainText([/Type must be.*not “elephants”.*Row 5/, /It is off the table.*Row 6/]);
  await expect(box).toHaveValue(pasted);
  expect(await names(page)).toEqual(before);
  await expect(field(page, "a.army.musketeers.copies")).toHaveValue("7");

  await box.fill(pasted.replace("elephants", "ARTILLERY").replace("400", "160"));
  await button(page, "Use these rows").click();
  await expect.poll(() => names(page)).toEqual(["Guards", "Jumbo", "Lost"]);
  await expectNativeChance(page);
  const [{ path }, link] = [await saved(page, button(page, "Save as CSV")), await address(page)];

  await page.getByLabel("Load a file").setInputFiles(file("name;type;points\r\nJägers;light infantry;30\r\n"));
  await expect(page.locator(".file-drop")).toContainText("Prussian army now has 1 unit. These rules have no use for “points”");
  await expect.poll(() => names(page)).toEqual(["Jägers"]);
  await page.getByLabel("Load a file").setInputFiles(path);
  await expect.poll(() => address(page)).toBe(link);
});

test("a link with a faulty army says so, and leads to the row", async ({ page }) => {
  await open(page, battle({ "b.army": "name,type\nGuards,close-order\nJumbo,elephants" }));
  await button(page, "Show it").click();
  await expect(page.getByRole("alert")).toContainText("Row 3, “Jumbo”");
  await field(page, "b.army.jumbo.type").selectOption("artillery");
  await expectNativeChance(page);
});

test("a unit's copies are balanced, and its values swept", async ({ page }) => {
  // Seven give 56%, which fewer battles could not tell from even.
  await open(page, battle({ "a.army.musketeers.copies": 8, view: "balance", runs: 2000 }));
  await expect(page.locator(".says")).toContainText(/copies of Fusiliers.* to 8 comes nearest/, { timeout: 90_000 });
  await open(page, battle({ "study.over": "a.army.musketeers.rout_at=2..6:2", view: "sweep" }));
  await expect(page.locator(".says")).toContainText("the “routs at” of Musketeers");
  await expect(page.locator(".study .plot svg")).toBeVisible();
});

for (const [width, colorScheme] of [[360, "dark"], [1280, "light"]]) {
  test(`a battle is replayed on the map with its dice at ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await open(page, battle({ trial: 3 }, "sepoys/battle"));
    const { events } = sandtable("replay", await address(page));
    const starts = events.flatMap(({ scene }, at) => (at === 0 || scene?.begins ? [at] : []));
    const slider = page.getByRole("slider", { name: "Step" });
    const expectStep = async (step) => {
      const told = events.slice(starts[step - 1], starts[step]);
      await expect(page.locator(".log li > span:last-child")).toHaveText(told.map(({ text }) => text));
      await expect(page.locator(".log .die")).toHaveCount(told.flatMap(({ rolls }) => rolls).length);
    };
    await button(page, "Step").click();
    await expectStep(1);
    await button(page, "Next turn").click();
    await expect(page.locator(".log h4")).toHaveText("Turn 2");
    const controls = page.locator(".replay");
    const from = Number(await slider.inputValue());
    await button(controls, "Play").click();
    await expect.poll(async () => Number(await slider.inputValue())).toBeGreaterThan(from + 1);
    await button(controls, "Pause").click();
    const paused = Number(await slider.inputValue());
    await page.waitForTimeout(1500);
    await expectStep(paused);
    await button(page, "Back").click();
    await expectStep(paused - 1);

    await slider.press("End");
    const { pieces } = events.at(-1).scene;
    await expect(page.locator(".view .piece.broken")).toHaveCount(pieces.filter(({ status }) => status === "broken").length);
    const scale = (await page.locator("svg.table").boundingBox()).width / 72;
    const lefts = await page.locator(".view .piece").evaluateAll((all) => all.map(({ style }) => parseFloat(style.transform.slice(10))));
    lefts.forEach((left, unit) => expect(Math.abs(left - pieces[unit].pose.x * scale)).toBeLessThan(0.3));
    await expectAccessible(page);
    for (const tab of ["Armies", "Results"]) {
      await page.getByRole("tab", { name: tab }).click();
      await expectAccessible(page);
    }
  });
}
