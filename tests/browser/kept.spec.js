// Nothing that a visitor does loses their work.
import { address, button, editor, expect, link, open, sandtable, saved, script, settled, test } from "./fixtures.js";

const MINE = 'rules "Mine"\n# These rules took a long evening to get right.\ninput n = 4 in 2..6\nif d6 >= n:\n    end "Hit"\nend "Miss"\n';
const stored = (page) => page.evaluate(() => ({ ...localStorage }));
const kept = async (page, kind) => Object.entries(await stored(page)).filter(([key]) => key.startsWith(`sandtable.${kind}.`));

async function edit(page, values) {
  await open(page, script(MINE, values));
  await button(page, "Edit it").click();
  await editor(page).press("ControlOrMeta+End");
}

test("Try it leaves the script and its draft alone, and Back from the caret is no fault", async ({ page }) => {
  await edit(page);
  await page.keyboard.type("# mine");
  const before = await stored(page);
  await button(page, "Manual").click();
  await button(page, "Try it").first().click();
  await expect(editor(page)).not.toContainText("evening");
  expect(await stored(page)).toEqual(before);
  await button(page, "Back to your script").click();
  await expect(editor(page)).toContainText("# mine");
  await open(page, link({}));
  await button(page, "Edit these rules").click();
  await editor(page).click();
  await page.goBack();
  await expect(editor(page)).toHaveCount(0);
  await expect(page.locator("#broken")).toBeHidden();
});

test("two tabs keep one draft each, and a draft from format 1 is kept too", async ({ page, context }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) await edit(tab);
  await page.evaluate(() => localStorage.setItem("sandtable.draft", "measure old = 1"));
  for (const letter of "#abc") {
    await page.keyboard.type(letter);
    await other.keyboard.type(`${letter}${letter}`);
  }
  await expect.poll(async () => (await kept(page, "draft")).map(([, text]) => text.split("\n").at(-1)).sort()).toEqual(["##aabbcc", "#abc", "measure old = 1"]);
});

test("a double click takes one, and what was deleted can be restored after a reload", async ({ page }) => {
  await open(page, link({ "variant.1": "One", "variant.2": "Two", "variant.2.range": 50, view: "compare" }));
  await button(page, "Remove One").dblclick();
  await expect(page.locator(".variants li")).toHaveCount(1);
  await button(page, "Shelf").click();
  for (const name of ["First", "Second", "Third"]) {
    await page.getByLabel("Name for this scenario").fill(name);
    await button(page, "Save").dblclick();
  }
  const whole = await kept(page, "shelf");
  expect(whole).toHaveLength(3);
  const { path } = await saved(page, button(page, "Export all"));
  await button(page, "Delete Third").dblclick();
  await page.reload();
  await button(page, "Shelf").click();
  await page.getByText("Deleted, and kept while there is room (1)").click();
  await button(page, "Restore Third").click();
  expect((await kept(page, "shelf")).sort()).toEqual(whole.sort());

  const listed = await page.locator(".shelf li").allTextContents();
  await page.evaluate(() => localStorage.clear());
  await page.getByLabel("Import files").setInputFiles(path);
  await expect(page.getByText("Added 3 new")).toBeVisible();
  await expect(page.locator(".shelf li")).toHaveText(listed);
});

/** A congruential generator, so that a failure can be run again. */
function dice(seed) {
  let state = seed;
  return (sides) => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32 * sides | 0;
}

const STEPS = Number(process.env.STEPS ?? 120);

for (const seed of process.env.SEEDS?.split(",").map(Number) ?? [1, 2]) {
  test(`a random walk over two tabs loses nothing, seed ${seed}`, async ({ page, context }) => {
    test.setTimeout(STEPS * 2000);
    const [roll, tabs, faults] = [dice(seed), [page, await context.newPage()], []];
    // Each word that was typed in a script, name that was saved, and file that was read.
    const [words, names, files] = [[], [], []];
    tabs[1].on("pageerror", (error) => faults.push(error.message));
    for (const tab of tabs) await edit(tab, { runs: 100 });
    // The page may draw a moment after an event, and until then it looks settled.
    const drawn = async (tab) => {
      await tab.evaluate(() => new Promise((later) => setTimeout(() => setTimeout(later, 30))));
      await settled(tab);
    };
    const press = async (locator, how = roll(2) ? "click" : "dblclick") => {
      const count = await locator.count();
      if (count > 0) await locator.nth(roll(count))[how]({ force: true });
      await drawn(locator.page());
      return count > 0;
    };
    const named = (tab, name) => tab.getByRole("button", { name, disabled: false });
    const shelf = async (tab) => (await tab.locator("section.panel").isVisible()) || button(tab, "Shelf").click();
    const view = (tab, name) => press(tab.getByRole("tab", { name }), "click");
    const variants = async (tab) => (await tab.locator(".variants li").count());
    const write = async (tab, text, key) => {
      if (!(await tab.locator(".editor").isVisible()) && !(await press(named(tab, /^(Edit it|Write your own rules)$/), "click"))) return;
      await editor(tab).press(key);
      await tab.keyboard.insertText(text);
      words.push(/word\d+x/.exec(text)[0]);
    };
    const moves = [
      (tab, nth) => write(tab, `\n# word${nth}x`, "ControlOrMeta+End"),
      (tab, nth) => write(tab, `\n# word${nth}x`, "ControlOrMeta+End"),
      (tab, nth) => write(tab, `# word${nth}x, pasted over the whole of another script, which has none of its lines.\nmeasure m${nth} = ${nth}`, "ControlOrMeta+a"),
      async (tab) => (await tab.locator(".cm-editor").isVisible()) && (await press(named(tab, "Manual"), "click")) && press(named(tab, "Try it"), "click"),
      (tab) => press(named(tab, /^(Raise|Lower) /)),
      (tab) => press(named(tab, /^(Hide|Edit these rules|Back to your script)$/)),
      (tab) => press(tab.locator(".picker h2 a[href*='ordre-mixte']"), "click"),
      async (tab) => (await view(tab, "Compare")) && press(named(tab, "Pin these values")),
      async (tab) => {
        await view(tab, "Compare");
        const before = await variants(tab);
        if (!(await press(tab.locator(".variants").getByRole("button", { name: /^Remove/ })))) return;
        await expect.poll(() => variants(tab)).toBe(before - 1);
        await tab.goBack();
        await expect.poll(() => variants(tab)).toBe(before);
      },
      async (tab, nth) => {
        await shelf(tab);
        await tab.getByLabel("Name for this scenario").fill(`name${nth}x`);
        await press(button(tab, "Save"));
        names.push(`name${nth}x`);
      },
      async (tab) => (await shelf(tab), press(named(tab, /^Delete /))),
      async (tab) => (await shelf(tab), press(tab.locator(".shelf li div .link"))),
      async (tab, nth) => {
        if (!(await view(tab, "Playtests"))) return;
        await tab.locator(".file-drop input[type=file]").setInputFiles({ name: `file${nth}x`, mimeType: "text/csv", buffer: Buffer.from("winner\na\n") });
        files.push(`file${nth}x`);
        await press(tab.locator(".sent").getByRole("button", { name: /^Remove/ }));
      },
      async (tab) => (await tab.evaluate(() => window.navigation.canGoBack)) && tab.goBack(),
      async (tab) => (await tab.evaluate(() => window.navigation.canGoForward)) && tab.goForward(),
      (tab) => tab.reload(),
    ];
    for (let nth = 0; nth < STEPS; nth++) {
      const tab = tabs[roll(2)];
      await moves[roll(moves.length)](tab, nth);
      await drawn(tab);
      await expect(tab.locator("#broken")).toBeHidden();
    }
    const all = Object.values(await stored(page));
    expect(words.filter((word) => !all.some((text) => text.includes(word)))).toEqual([]);
    expect(names.map((name) => all.filter((text) => text.includes(`"name":"${name}"`)).length)).toEqual(names.map(() => 1));
    const sources = [];
    for (const fragment of [link({ view: "playtests" }), script(MINE, { view: "playtests" })]) {
      await page.goto("about:blank");
      await open(page, fragment);
      sources.push(...(await page.locator(".sent .head b").allTextContents()));
    }
    expect(sources.sort()).toEqual(files.sort());
    expect(Math.min(words.length, names.length, files.length)).toBeGreaterThan(0);
    expect(faults).toEqual([]);
    expect(sandtable("link", await address(tabs[1])).link).toContain("#v1/");
  });
}
