// What a visit downloads, and the parts that come later.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { pathToFileURL, fileURLToPath } from "node:url";
import { DIST } from "../support/server.js";
import { DEFAULT_CHANCE, button, expect, expectChance, link, open, paste, script, settled, test } from "./fixtures.js";

const gallery = (id) => readFileSync(new URL(`../../static/gallery/${id}.rules`, import.meta.url), "utf8");

const VISITS = [
  ["a bare address", "", 700],
  ["an embed", link({ embed: "a.ce" }), 700],
  ["a script", script("input n = 10\nhits = count(n, d6 >= 4)\nmeasure hits"), 850],
  ["a script with a track", script("input n = 10\neach turn:\n    n -= d6\n    if n < 0: break\ntrack n"), 850],
  ...["pig", "warbands"].map((id) => [`${id}.rules`, script(gallery(id)), 850]),
  // It needs both the language and the battlefield, and is over the budget. This keeps it from growing.
  ["brigade.rules", script(gallery("brigade"), { runs: 100 }), 945],
  ...["simplicity", "initiative", "sepoys"].map((id) => [`the ${id} battle`, link({ runs: 100 }, `${id}/battle`), 850]),
];

for (const [name, fragment, kilobytes] of VISITS) {
  test(`${name} answers an edit within ${kilobytes} KB`, async ({ page, context }) => {
    const bodies = [];
    context.on("response", (response) => bodies.push(response.body()));
    await open(page, fragment);
    await expect(page.locator(".plot svg").first()).toBeVisible();
    const figures = () => page.locator("#results").innerText();
    const before = await figures();
    // An army at its cap has no room for more.
    await page.getByRole("button", { name: name.startsWith("warbands") ? /^Lower Troll/ : /^Raise / }).first().click();
    await expect.poll(figures).not.toBe(before);
    await settled(page);
    await page.evaluate(() => document.fonts.ready);
    const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(kilobytes * 1000);
  });
}

const tab = (page, name) => page.getByRole("tab", { name }).click();
const SHEET = { name: "club.csv", mimeType: "text/csv", buffer: Buffer.from("winner\na\nb\n") };
/** For each late part: its file, what needs it, and the sign that it has come. */
const PARTS = {
  "the studies": ["*studies*.wasm.xz", (page) => tab(page, "Playtests"), (page) => page.getByLabel("Choose files")],
  "the file reader": ["reader.wasm.xz", async (page) => [await tab(page, "Playtests"), await page.getByLabel("Choose files").setInputFiles(SHEET)], (page) => page.getByText("2 fights: 1 ")],
  "the panels": ["*panels*.wasm.xz", (page) => tab(page, "One fight"), (page) => page.locator(".verdict")],
  "the Dice page": ["split_dice.wasm.xz", (page) => page.getByRole("link", { name: "Dice", exact: true }).click(), (page) => page.locator("[data-roll]").first()],
  
  "another ruleset": ["worker-sepoys.wasm.xz", (page) => page.locator("h2 a[href^='#v1/sepoys']").click(), (page) => page.locator(".plot svg").first()],
};

const WORKERS_PART = ["worker-rules-*rosters*.wasm.xz", (page) => page.getByLabel("Start from an example").selectOption("roster"), (page) => page.locator("select[name=red]")];

test.describe("on a bad line", () => {
  test.use({ mayComplain: true });

  for (const [name, [file, need, sign]] of Object.entries({ ...PARTS, "a part of the scripts' worker": WORKERS_PART })) {
    test(`${name}: progress is shown, and a failed download can be tried again`, async ({ page, context }) => {
      const held = new Promise((hold) => context.route(`**/${file}`, hold, { times: 1 }));
      await open(page);
      await need(page);
      const request = await held;
      await expect(page.getByRole("progressbar", { name: "Downloading" })).toBeVisible();
      await request.abort();
      await expect(page.getByText(/(not be loaded|did not load)/)).toBeVisible();
      await button(page, "Try again").click();
      await settled(page);
      await expect(sign(page)).toBeAttached();
      await expect(page.getByRole("progressbar", { name: "Downloading" })).toBeHidden();
    });
  }
});

async function useEveryPart(page) {
  await expectChance(page, "a", DEFAULT_CHANCE);
  for (const [, need, sign] of Object.values(PARTS)) {
    await need(page);
    await settled(page);
    await expect(sign(page)).toBeAttached();
  }
  
  await button(page, "Write your own rules").click();
  await paste(page, 'if d6 >= 5: end "Hit"\nend "Miss"');
  await expect(page.locator(".cm-editor")).toBeVisible();
  await expectChance(page, "Hit", 1 / 3);
  await WORKERS_PART[1](page);
  await expect(WORKERS_PART[2](page)).toBeVisible();
}

test("every part is in the single file", async ({ page, elsewhere }) => {
  const file = pathToFileURL(fileURLToPath(new URL("sandtable.html", DIST))).href;
  elsewhere.push(file);
  await page.goto(file);
  await useEveryPart(page);
});

test.describe("hosted", () => {
  test.use({ serviceWorkers: "allow" });

  test("the copy is filled after the first answer, and then every part works offline", async ({ page, context }) => {
    const held = new Promise((hold) => context.route("**/worker-*.wasm.xz", hold, { times: 1 }));
    await page.goto("./");
    const request = await held;
    await page.waitForTimeout(2000);
    expect(await page.evaluate(() => navigator.serviceWorker.getRegistration())).toBeUndefined();
    await request.continue();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    await page.reload();
    await useEveryPart(page);
  });
});
