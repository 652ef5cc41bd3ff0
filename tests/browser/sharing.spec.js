import { DEFAULT_CHANCE, address, button, expect, expectChance, field, link, open, sandtable, saved, settled, share, test } from "./fixtures.js";

const WEAKER = { "a.ce": 44, "b.ce": 38 };
const WEAKER_CHANCE = 0.691689297649;

test("a link opens as it was sent, whatever a forum did to it", async ({ page }) => {
  const sent = link({ ...WEAKER, turn_limit: 900 });
  for (const handled of [`${sent}).`, sent.replaceAll("&", "&amp;"), sent.replace("_", "\\_"), `${sent}#?secret=aB3`]) {
    await page.goto("about:blank");
    await open(page, handled);
    await expectChance(page, "a", WEAKER_CHANCE);
    await expect(field(page, "turn_limit")).toHaveValue("900");
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test("every proper prefix of a link is refused or flagged", async ({ page }) => {
  const sent = link({ "a.ce": 44 });
  for (let end = 1; end < sent.length; end++) {
    await open(page, sent.slice(0, end));
    await page.getByRole("button", { name: /^(Dismiss|Answer for these values)$/ }).click();
  }
});

test("a post is held to a chat's limit, though its link is short", async ({ page }) => {
  const inputs = Array.from({ length: 30 }, (_, nth) => `input n${nth} = 1 "${"A long label ".repeat(5)}"\nm += n${nth}`);
  await open(page, link({ rules: `m = 0\n${inputs.join("\n")}\nmeasure m` }, "rules"));
  await share(page, "Link");
  await expect(page.locator(".panel")).not.toContainText("some chats");
  await share(page, "Post");
  await expect(page.locator(".panel")).toContainText("This post has");
});

test("a bulky study is packed and runs on the command line, and a long link offers a file", async ({ page }) => {
  const units = Array.from({ length: 24 }, (_, at) => [[`profile.${at + 1}`, `Unit ${at}`], [`profile.${at + 1}.ce`, 30 + at]]);
  await open(page, link({ ...Object.fromEntries(units.flat()), "study.over": "a.profiles" }));
  await page.getByRole("tab", { name: "Sweep" }).click();
  expect(await address(page)).toContain("packed=");
  expect(sandtable("sweep", await address(page)).points).toHaveLength(24);

  let state = 1;
  const noise = Array.from({ length: 4000 }, () => ((state = (state * 48271) % 2147483647) % 36).toString(36)).join("");
  await open(page, link({ ...WEAKER, "variant.1": noise }));
  await share(page, "Link");
  await expect(page.locator(".panel")).toContainText("some chats take only 2,000");
  const { path } = await saved(page, button(page, "Save the scenario"));
  expect(sandtable("compare", path).reports.map(({ name }) => name)).toEqual([noise, "Now"]);
});

for (const name of ["<img src=x onerror=alert(1)>", "=1+1", "[/url]"]) {
  test(`a side named ${name} stays text everywhere`, async ({ page, elsewhere }) => {
    await open(page, link({ "a.name": name }));
    await expect(page.locator(".headline")).toContainText(`${name} wins`);

    const { text: svg } = await saved(page, button(page, `Save as SVG: Hits on ${name}`));
    const drawn = await page.evaluate((svg) => {
      const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
      return { tags: [...new Set([...picture.querySelectorAll("*")].map((each) => each.tagName))].sort(), words: picture.documentElement.textContent };
    }, svg);
    expect(drawn.tags).toEqual(["circle", "polyline", "rect", "svg", "text"]);
    expect(drawn.words).toContain(`${name}: Firing (CE) = 45`);

    const { text: csv } = await saved(page, button(page, "Save as CSV: All the figures"));
    expect(csv.split("\r\n")[1].split(",").slice(0, 2)).toEqual([name.startsWith("=") ? `"'${name} wins"` : `${name} wins`, "61.2%"]);

    await share(page, "Post");
    const post = () => page.getByLabel("The result as text").inputValue();
    expect((await post()).match(/\[\/?\w+|<\w/g)).toEqual(["[b", "[/b", "[list", "[/list", "[url", "[/url"]);
    expect((await post()).replaceAll("\u200b", "")).toContain(`[b]${name} wins 61.2%`);
    await button(page, "Markdown").click();
    expect((await post()).replace(/\\./g, "").match(/[[\]<>]/g)).toEqual(["[", "]"]);
    expect((await post()).replace(/\\(.)/g, "$1")).toContain(`**${name} wins 61.2%`);
    await button(page, "Plain text").click();
    expect(sandtable("link", (await post()).split(" ").at(-1)).scenario.values).toEqual({ "a.name": name });

    await share(page, "Embed");
    const snippet = await page.getByLabel("The snippet").inputValue();
    const tags = await page.evaluate((html) => [...new DOMParser().parseFromString(html, "text/html").body.querySelectorAll("*")].map((each) => each.tagName), snippet);
    expect(tags).toEqual(["IFRAME", "P", "A"]);
    await expect(page.frameLocator("iframe").locator(".headline")).toContainText(`${name} wins`);

    await share(page, "Files");
    const { path } = await saved(page, button(page, "Save Sandtable"));
    elsewhere.push("file://");
    await page.goto(`file://${path}`);
    await expect(page.locator(".headline")).toContainText(`${name} wins 61.2%`);
  });
}

test("a chart is saved as a PNG, and its table as CSV", async ({ page }) => {
  await open(page, link({ "study.over": "a.cl=4..5", "study.by": "range", view: "sweep" }));
  const { bytes } = await saved(page, button(page, "Save as PNG: French line wins"));
  expect([bytes.subarray(1, 4).toString(), bytes.readUInt32BE(16), bytes.length > 20_000]).toEqual(["PNG", 1440, true]);
  await button(page, "Table").click();
  const { text } = await saved(page, button(page, "Save as CSV: French line wins"));
  expect(text).toMatch(/^\ufeffFrench line’s Cohesion \(CL\),Range = 150 yards,Range = 100 yards,Range = 50 yards\r\n4,.*\r\n5,61.2%,/);
});

test("a million single trials are saved, and are the batch's own", async ({ page }) => {
  await open(page, link({ runs: 1_000_001 }));
  await share(page, "Files");
  const { path } = await saved(page, button(page, "Save the fights"));
  const [listed, batch] = [sandtable("check", "ordre-mixte/firefight", "--results", path), sandtable("run", "ordre-mixte/firefight", "--runs", "1e6")];
  expect([listed.trials, listed.outcomes.a.observed, listed.measures.turns.observed]).toEqual([1e6, batch.outcomes.a.count, batch.measures.turns.mean]);
});

test("where the clipboard is blocked, the text is there to select", async ({ page }) => {
  await page.addInitScript(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("blocked"))));
  await open(page);
  await share(page, "Link");
  await button(page, "Copy link").click();
  await expect(page.locator(".panel")).toContainText("Select it and copy it yourself");
  await open(page, new URL(await page.getByLabel("Link to this page").inputValue()).hash);
  await expectChance(page, "a", DEFAULT_CHANCE);
  await settled(page);
});

test("a post leads with the open study, and lists its figures", async ({ page }) => {
  for (const study of [{ "variant.1": "Close", "variant.1.range": 50, view: "compare" }, { "study.over": "a.ce=44..46", view: "sweep" }, { view: "balance" }, { view: "sensitivity" }]) {
    await page.goto("about:blank");
    await open(page, link(study));
    await expect(page.locator(".says .tag")).toHaveText("Exact");
    await share(page, "Post");
    await button(page, "Plain text").click();
    const [first, ...rest] = (await page.getByLabel("The result as text").inputValue()).split("\n");
    expect(first).toMatch(/\d/);
    await expect(page.locator(".says")).toContainText(first);
    expect(rest.filter((line) => /^- .*\d(%| points)/.test(line)).length, study.view).toBeGreaterThan(1);
    expect(rest.join("\n")).toContain("At the values below: French line wins 61.2%");
  }
});
