import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { address, button, expect, expectChance, field, link, open, sandtable, saved, settled, test } from "./fixtures.js";

const FORMAT_1 = new URL("../formats/1/", import.meta.url);
const stored = async (name) => JSON.parse(await readFile(new URL(name, FORMAT_1), "utf8"));
const names = (page) => page.locator(".shelf li div .link");

async function openShelf(page, fragment = "") {
  await open(page, fragment);
  await button(page, "Shelf").click();
}

async function save(page, name) {
  await page.getByLabel("Name for this scenario").fill(name);
  await button(page, "Save").click();
}

test("a scenario is saved, survives another's link, and is reopened, deleted and brought back", async ({ page }) => {
  await openShelf(page, link({ "a.ce": 60, "variant.1": "Line", view: "compare" }));
  await save(page, "<b>Mine</b>");
  await page.goto("about:blank");
  await openShelf(page, link({}, "sepoys/nerve"));
  await button(page, "<b>Mine</b>").click();
  await expect(field(page, "variant.1")).toHaveValue("Line");
  await field(page, "b.mr").fill("abc");
  await page.reload();
  await expect(field(page, "a.ce")).toHaveValue("60");
  await expect(field(page, "b.mr")).toHaveValue("abc");
  await button(page, "Shelf").click();
  await button(page, "Delete <b>Mine</b>").click();
  await expect(names(page)).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(names(page)).toHaveText(["<b>Mine</b>"]);
});

test("two tabs keep each other's saves, and the shelf is exported and imported", async ({ page, context }) => {
  const other = await context.newPage();
  await openShelf(page, link({ "a.ce": 60 }));
  await openShelf(other, link({ "a.ce": 70 }));
  await save(page, "Same name");
  await save(other, "Same name");
  for (const tab of [page, other]) await expect(names(tab)).toHaveCount(2);

  const { text } = await saved(page, button(page, "Export all"));
  await page.evaluate(() => localStorage.clear());
  const file = (name, buffer) => ({ name, mimeType: "application/json", buffer });
  const files = [file("bad.json", Buffer.from("{")), file("shelf.json", Buffer.from(`\ufeff${text}`, "utf16le")), file("again.json", Buffer.from(text))];
  await page.getByLabel("Import files").setInputFiles(files);
  await expect(page.locator(".panel .problem")).toContainText(/bad.json: This is not valid JSON.*Added 2 new.*Added no new/);
  await expect(names(page)).toHaveCount(2);
});

test("a script that is pasted or saved as .txt opens", async ({ page }) => {
  const rules = (target) => `if d6 >= ${target}:\n    end "Hit"\nend "Miss"`;
  await openShelf(page);
  await page.getByLabel("Or paste").evaluate((box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, rules(4));
  await expectChance(page, "Hit", 1 / 2);
  await page.getByLabel("Import files").setInputFiles({ name: "mine.txt", mimeType: "text/plain", buffer: Buffer.from(rules(6)) });
  await expectChance(page, "Hit", 1 / 6);
});

test("full storage is reported and loses nothing, and an entry from a newer version is kept", async ({ page }) => {
  await openShelf(page);
  await save(page, "First");
  await page.evaluate(() => {
    localStorage.setItem("sandtable.shelf.0", '{"format":9}');
    for (let size = 1 << 23, nth = 0; size >= 1; ) {
      try {
        localStorage.setItem(`filler ${nth++}`, "x".repeat(size));
      } catch {
        size = Math.floor(size / 2);
      }
    }
  });
  await save(page, "Second");
  await expect(page.locator(".panel .problem")).toContainText("storage is full");
  await expect(names(page)).toHaveText(["First"]);
  await expect(page.locator(".shelf")).toContainText("from a newer Sandtable");
});

test("format 1's links, files and stored shelf open as the same scenarios with the same answers", async ({ page }) => {
  const [cases, storage] = [await stored("cases.json"), await stored("storage.json")];
  await open(page);
  await page.evaluate((storage) => Object.entries(storage).forEach(([key, text]) => localStorage.setItem(key, text)), storage);
  await button(page, "Shelf").click();
  for (const { name, link: sent, file, outcome, p } of cases) {
    const ways = [() => open(page, sent), () => button(page, name).click(), () => page.getByLabel("Import files").setInputFiles(fileURLToPath(new URL(file, FORMAT_1)))];
    for (const arrive of ways) {
      await open(page, link({}, "sepoys/nerve"));
      // Until the page has left it, the last answer would pass for the next.
      await expect(page.locator("[aria-current]")).toHaveText("Will nerve hold?");
      await settled(page);
      await arrive();
      await expectChance(page, outcome, p);
      await settled(page);
      expect(sandtable("link", await address(page))).toEqual(sandtable("link", sent));
    }
  }
  await expect(names(page)).toHaveCount(cases.length);
});

test("a file of 10 MB is imported, and one a byte longer is refused", async ({ page }) => {
  await openShelf(page);
  const file = (name, bytes) => ({ name, mimeType: "application/json", buffer: Buffer.from('{"experiment":"sepoys/nerve"}'.padEnd(bytes)) });
  await page.getByLabel("Import files").setInputFiles([file("over.json", 10 * 2 ** 20 + 1), file("within.json", 10 * 2 ** 20)]);
  await expect(page.locator(".panel .problem")).toContainText(/over.json: It is over the limit of 10 MB.*Added 1 new/);
});
