// A first visit on a slow phone: what is downloaded until an edit has been answered, and how long that takes.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, TYPES } from "../support/server.js";

const BYTES_A_MS = 1_600_000 / 8 / 1000;
const LATENCY_MS = 150;
const PACKET = 4096;

/** Serves gzip over one slow line. Chromium's own throttle would leave out a worker's requests. */
async function slowHost() {
  const host = { url: "", sent: 0, close: () => {} };
  let freeAt = 0;
  /** @param {number} ms */
  const wait = (ms) => new Promise((later) => setTimeout(later, ms));
  /** @type {Map<string, Buffer>} */
  const packed = new Map();
  const server = createServer(async (request, response) => {
    const file = request.url?.slice(1) || "index.html";
    const waited = wait(LATENCY_MS);
    const body = packed.get(file) ?? gzipSync(await readFile(new URL(`./${file}`, DIST)).catch(() => ""));
    packed.set(file, body);
    await waited;
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain", "content-encoding": "gzip" });
    for (let at = 0; at < body.length && !response.destroyed; at += PACKET) {
      const packet = body.subarray(at, at + PACKET);
      // A timer that fires a little late must not slow the line.
      freeAt = Math.max(freeAt, performance.now() - 5) + packet.length / BYTES_A_MS;
      await wait(freeAt - performance.now());
      host.sent += packet.length;
      response.write(packet);
    }
    response.end();
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  host.url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
  host.close = () => server.close().closeAllConnections();
  return host;
}

/** Run before the page starts. Raises a value as soon as the first chart is painted, and tells when each happened. */
async function editAtOnce() {
  const painted = (/** @type {() => unknown} */ isThere) =>
    new Promise((done) => {
      const look = () => requestAnimationFrame(() => (isThere() ? setTimeout(() => done(performance.now())) : look()));
      look();
    });
  const chartMs = await painted(() => document.querySelector(".plot svg"));
  const figures = () => Array.from(document.querySelectorAll("[data-p]"), (it) => it.getAttribute("data-p")).join();
  const [before, raise] = [figures(), document.querySelector(".form button[aria-label^=Raise]")];
  /** @type {HTMLElement} */ (raise).click();
  await painted(() => document.querySelector("#results[aria-busy=true]") || figures() !== before);
  const editMs = await painted(() => figures() !== before && !document.querySelector(".answer.stale"));
  console.log(`visit ${JSON.stringify({ chartMs, editMs })}`);
}

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} fragment
 */
export async function firstVisit(browser, fragment) {
  const host = await slowHost();
  const page = await browser.newPage({ viewport: { width: 360, height: 740 }, isMobile: true, serviceWorkers: "block" });
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript(editAtOnce);
  const answered = page.waitForEvent("console", (message) => message.text().startsWith("visit "));
  await page.goto(host.url + fragment, { waitUntil: "commit" });
  /** @type {{ chartMs: number, editMs: number }} */
  const times = JSON.parse((await answered).text().slice(6));
  await page.close();
  host.close();
  return { ...times, kilobytes: host.sent / 1000 };
}
