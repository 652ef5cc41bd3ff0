import { address, expect, expectChance, field, link, open, sandtable, setCores, settled, test } from "./fixtures.js";

const CORES = 3;

/** Run before anything else, in the page and in a worker: keeps each WebAssembly memory in sight. */
function watchMemories() {
  const instantiate = WebAssembly.instantiate;
  self.memories = [];
  WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    self.memories.push(made.instance.exports.memory);
    return made;
  };
}

/** Edits two values, with gaps from none to long enough for a batch and a sweep to get under way. */
async function editQuickly([first, count]) {
  for (let nth = first; nth < first + count; nth++) {
    const input = document.querySelector(nth % 2 ? '[name="a.mr"]' : '[name="b.mr"]');
    input.value = nth % 97 === 0 ? "oops" : String(20 + ((nth * 7) % 61));
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((later) => setTimeout(later, nth % 50 === 0 ? 300 : (nth % 4) * 5));
  }
}

test("1,000 quick edits under a batch and a sweep leave the right answer, the same workers and flat memory", async ({ page, context }) => {
  test.slow();
  await setCores(page, CORES);
  await page.addInitScript(watchMemories);
  await context.route("**/worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${watchMemories})();\n${await response.text()}` });
  });
  let started = 0;
  page.on("worker", () => started++);
  await open(page, link({ runs: 20_000_000, "study.over": "a.ce=30..60", "study.by": "b.ce=30..60:3", view: "sweep" }));
  const tools = await context.newCDPSession(page);
  const measure = async () => {
    await settled(page);
    await tools.send("HeapProfiler.collectGarbage");
    const wasm = await Promise.all([page, ...page.workers()].map((it) => it.evaluate(() => self.memories.at(-1).buffer.byteLength)));
    const { nodes, jsEventListeners } = await tools.send("Memory.getDOMCounters");
    return { wasm: wasm.reduce((sum, bytes) => sum + bytes), heap: (await tools.send("Runtime.getHeapUsage")).usedSize, nodes, jsEventListeners };
  };

  await page.evaluate(editQuickly, [1, 200]);
  const early = await measure();
  await page.evaluate(editQuickly, [201, 800]);
  const late = await measure();
  for (const key of Object.keys(early)) expect(late[key], `${key}, from ${early[key]}`).toBeLessThan(early[key] * 1.25);
  expect([page.workers().length, started]).toEqual([CORES, CORES]);

  await expect(field(page, "b.mr")).toHaveValue(String(20 + (7000 % 61)));
  await expectChance(page, "a", sandtable("run", await address(page), "--exact").outcomes.a.p);
  await page.locator(".study").getByRole("button", { name: "Table" }).click();
  const { points } = sandtable("sweep", await address(page));
  const shown = await page.locator(".study tbody tr").last().locator("td").first().innerText();
  expect(Math.abs(parseFloat(shown) - 100 * points[30].outcomes.a.p)).toBeLessThanOrEqual(0.05);
});
