// Measures Sandtable beside its baselines, in one run. See docs/performance.md.

import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { launchOptions, link, setCores } from "../support/browser.js";
import { serve } from "../support/server.js";
import { BATTLES, BRIGADE, armies, nativeBattles, scriptAgainstBuiltIn, timeFirstBattles } from "./battles.js";
import { GAME, audit, strength, timeFirstSearch } from "./cards.js";
import { PIG, bestPlay, pigInPage } from "./choices.js";
import { firstVisit } from "./first-visit.js";
import { timeBatch, timeEdit, timeStop, watchWorkers } from "./in-page.js";
import { cargoBench, python } from "./native.js";
import { plainLoop } from "./plain-loop.js";
import { SIZES, besideIcepool, growth } from "./pools.js";
import { rosters } from "./rosters.js";
import { galleryFiles, galleryLink, runaways } from "./scripts.js";
import { timeLog, timeSingleSolves, timeSweep } from "./studies-in-page.js";

const ROUNDS = 5;
const TRUE_CHANCE = 0.612258781429;
const ONLY_WHEN_HIT = 0.611087022996;
const AT_COHESION_50 = 0.733173646359;

/** @param {string} name */
const baseline = (name) => python("baselines.py", name);

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/**
 * @template {Record<string, number>} T
 * @param {T[]} rounds
 */
const medians = (rounds) => /** @type {T} */ (Object.fromEntries(Object.keys(rounds[0]).map((key) => [key, median(rounds.map((round) => round[key]))])));

/**
 * A fast wrong answer must not count.
 * @template {{ p: number }} T
 * @param {T} result
 * @param {number} tolerance
 */
function checked(result, tolerance, truth = TRUE_CHANCE) {
  if (!(Math.abs(result.p - truth) < tolerance)) throw new Error(`wrong answer: ${JSON.stringify(result)}`);
  return result;
}

const site = await serve();
const browser = await chromium.launch(launchOptions);

/**
 * @template T
 * @param {{ cores?: number, fragment?: string, ready?: string }} options
 * @param {(page: import("@playwright/test").Page) => Promise<T>} measure
 */
async function onPage({ cores, fragment = "", ready = "#results[aria-busy=false] [data-runs]" }, measure) {
  // The JavaScript baseline runs in a blob worker, which the page's policy forbids.
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, bypassCSP: true, serviceWorkers: "block" });
  if (cores) await setCores(page, cores);
  await page.addInitScript(watchWorkers);
  await page.goto(site.url + fragment);
  await page.locator(ready).waitFor({ timeout: 120_000 });
  await page.waitForTimeout(500);
  const result = await measure(page);
  await page.close();
  return result;
}

/**
 * The best of three goes in a worker, so that the loop is fully compiled.
 * @param {import("@playwright/test").Page} page
 * @returns {Promise<{ rate: number, p: number }>}
 */
function javascript(page) {
  const source = `onmessage = ({ data }) =>
    postMessage([1, 2, 3].map(() => (${plainLoop})(data)).sort((a, b) => b.rate - a.rate)[0])`;
  return page.evaluate((source) => {
    const worker = new Worker(URL.createObjectURL(new Blob([source])));
    worker.postMessage({ ceA: 45, mrA: 50, ceB: 42, mrB: 47, cohesion: 5, fights: 3e6 });
    return new Promise((done) => (worker.onmessage = ({ data }) => done(data)));
  }, source);
}

async function sampling() {
  const [duel, fights] = [{ cores: 1, fragment: galleryLink("musket-duel.rules") }, 2e7];
  const houseRule = { cores: 1, fragment: link({ morale_check: "on-hit" }) };
  const rounds = [];
  // Taking turns spreads the machine's moods over them all.
  for (let round = 0; round < ROUNDS; round++) {
    const loop = checked(baseline("loop"), 0.01);
    const ours = checked(await onPage({ cores: 1 }, (page) => page.evaluate(timeBatch, fights)), 0.001);
    rounds.push({
      python: loop.rate,
      ours: ours.rate,
      houseRule: checked(await onPage(houseRule, (page) => page.evaluate(timeBatch, fights)), 0.001, ONLY_WHEN_HIT).rate,
      two: checked(await onPage({ cores: 2 }, (page) => page.evaluate(timeBatch, 2 * fights)), 0.001).rate,
      javascript: checked(await onPage({}, javascript), 0.002).rate,
      script: checked(await onPage(duel, (page) => page.evaluate(timeBatch, 5e6)), 0.002).rate,
    });
  }
  return medians(rounds);
}

/**
 * In a new page, before the browser has optimised anything.
 * @param {string} fragment
 * @returns {Promise<number>}
 */
const firstSolveMs = (fragment) => onPage({ cores: 1, fragment }, (page) => page.evaluate(() => Reflect.get(window, "lastSolveMs")));

/** @param {import("@playwright/test").Page} page */
async function edits(page) {
  const times = [];
  for (let ce = 50; ce < 71; ce++) {
    times.push(await page.evaluate(timeEdit, ce));
    await page.locator("[aria-busy=false]").waitFor();
  }
  return times;
}

/**
 * A default's first solve, and a batch.
 * @param {string} id
 */
async function experiment(id) {
  const options = { cores: 1, fragment: link({}, id) };
  const solves = [];
  for (let round = 0; round < ROUNDS; round++) solves.push(await firstSolveMs(options.fragment));
  const { rate } = await onPage(options, (page) => page.evaluate(timeBatch, BATTLES.includes(id) ? 5000 : id === GAME ? 1e5 : 5e6));
  return { id, rate, solveMs: median(solves) };
}

/** @param {string} id */
async function battles(id) {
  const [few, many] = [nativeBattles(id, 1), nativeBattles(id, 10)];
  /** @param {number} times */
  const inChromium = async (times) => {
    const options = { cores: 1, fragment: link({ ...armies(id, times), runs: 100 }, id) };
    return (await onPage(options, (page) => page.evaluate(timeBatch, 10_000 / times))).rate;
  };
  const [rate, slowRate] = [await inChromium(1), await inChromium(10)];
  const firstMs = await onPage({}, (page) => page.evaluate(timeFirstBattles, link({}, id)));
  const turns = few.turns / many.turns;
  return { id, rate, nativeRate: few.rate, growth: (rate / slowRate) * turns, nativeGrowth: (few.rate / many.rate) * turns, firstMs };
}

async function studies() {
  const sweep = { fragment: link({ "study.over": "a.ce=30..70", "study.by": "b.ce=30..70" }) };
  const playtests = { fragment: link({ view: "playtests" }) };
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    rounds.push({
      singles: await onPage({}, (page) => page.evaluate(timeSingleSolves)),
      sweep: await onPage(sweep, (page) => page.evaluate(timeSweep)),
      log: await onPage(playtests, (page) => page.evaluate(timeLog, 1e4)),
      longLog: await onPage(playtests, (page) => page.evaluate(timeLog, 1e5)),
    });
  }
  return {
    singles: median(rounds.map(({ singles }) => singles)),
    sweep: median(rounds.map(({ sweep }) => sweep.all)),
    firstPoints: Math.max(...rounds.map(({ sweep }) => sweep.first)),
    log: median(rounds.map(({ log }) => log.ms)),
    longLog: median(rounds.map(({ longLog }) => longLog.ms)),
    longestGap: Math.max(...rounds.flatMap(({ log, longLog }) => [log.longestGap, longLog.longestGap])),
  };
}

const { experiments: native, cohesion_10: cohesion10, long_duel: longDuel, risk } = cargoBench("native");
const solveMs = native["ordre-mixte/firefight"].solve_ms;
const storm = checked(baseline("storm"), 1e-5);
const icepool = checked(baseline("icepool"), 1e-9);
const storm10 = checked(baseline("storm-10"), 1e-5, cohesion10.p);
const icepoolRisk = checked(baseline("icepool-risk"), 1e-9, risk.p);
const longStorm = checked(baseline("storm-50"), 1e-4, AT_COHESION_50);
checked(longDuel, 1e-9, AT_COHESION_50);
const rates = await sampling();
const galleryMs = [];
for (const file of galleryFiles()) galleryMs.push(await firstSolveMs(galleryLink(file)));
const pools = [];
for (const pool of besideIcepool()) pools.push({ ...pool, chromiumMs: await firstSolveMs(pool.fragment) });
const poolRatios = pools.map(({ ms, baselineMs }) => baselineMs / ms);
const grown = growth();
const played = bestPlay();
const pig = await onPage({ fragment: PIG }, (page) => page.evaluate(pigInPage));
const priced = await rosters(onPage);
const stopped = await runaways((measure) => onPage({}, measure));
const editMs = await onPage({}, edits);
const long = checked(await onPage({}, (page) => page.evaluate(timeBatch, 1e8)), 0.001);
const stopMs = [];
for (let round = 0; round < ROUNDS; round++) {
  stopMs.push(await onPage({ fragment: link({ runs: 1e8 }), ready: ".meter" }, (page) => page.evaluate(timeStop)));
}
const study = await studies();
const workers = Math.min(cpus().length, 8);
const experiments = [];
for (const id of Object.keys(native)) experiments.push(await experiment(id));
const searchMs = [];
for (let round = 0; round < 3; round++) {
  searchMs.push(await onPage({ fragment: link({}, GAME) }, (page) => page.evaluate(timeFirstSearch)));
}
const fought = [];
for (const id of BATTLES) fought.push(await battles(id));
const brigade = { costs: scriptAgainstBuiltIn(), firstMs: await onPage({}, (page) => page.evaluate(timeFirstBattles, link({ rules: BRIGADE }, "rules"))) };
/** @param {string} fragment */
const visit = async (fragment) => medians([await firstVisit(browser, fragment), await firstVisit(browser, fragment), await firstVisit(browser, fragment)]);
const visits = { firefight: await visit(link({ "a.ce": 44 })), battle: await visit(link({}, "initiative/battle")), script: await visit(galleryLink("risk.rules")) };
const version = browser.version();
await browser.close();
site.close();

const [audited, greedy, search] = [audit(), strength("greedy", "random", 20_000), strength("search", "greedy", 2500)];
const gamesASecond = experiments.find(({ id }) => id === GAME)?.rate ?? NaN;

/** @param {number | undefined} value */
const figure = (value) => value?.toLocaleString("en", { maximumSignificantDigits: 3 }) ?? "none";

/** @type {[string, number][]} */
const figures = [
  ["Fights a second, CPython loop", rates.python],
  ["Fights a second, JavaScript loop", rates.javascript],
  ["Fights a second, one Chromium worker", rates.ours],
  ["Fights a second, two Chromium workers", rates.two],
  ["Fights a second, one worker with a house rule", rates.houseRule],
  ["Solve in ms, cohesion 10", cohesion10.ms],
  ["Solve in ms, Storm at cohesion 10", storm10.ms],
  ["Solve in ms, risk.rules at 10 v 10", risk.ms],
  ["Solve in ms, icepool on Risk", icepoolRisk.ms],
  ["Fights a second, musket-duel.rules, one worker", rates.script],
  ["Solve in ms, musket-duel.rules at cohesion 50", longDuel.ms],
  ["Solve in ms, Storm at cohesion 50", longStorm.ms],
  ["Best play in ms, risk-defence.rules at 60 v 60", played.risk],
  ["Best play in ms, Storm's sound mode", played.storm],
  ["Best play in ms, Pig to 100", played.pig],
  ["Best play in ms, Pig by CPython value iteration", played.loop],
  ["Best play in ms, Pig in Chromium", pig.ms],
  ["  its worker's memory in MB", pig.megabytes],
  ["Fights a second, armies.rules, one native thread", priced.native.armies.rate],
  ["Fights a second, the same in CPython", priced.loop.rate],
  ["Prices of 5 units in ms, one native thread", priced.native.five.prices_ms],
  ["  in Chromium", priced.five.all],
  ["Prices of 24 units in ms, one native thread", priced.native.twenty_four.prices_ms],
  ["  in Chromium", priced.many.all],
  ["A sheet of 50 rows and one fight, ms", priced.native.fifty_ms],
  ["Longest wait during a runaway script, ms", stopped.longestGap],
  ["Solve in ms, Storm", storm.ms],
  ["Solve in ms, icepool", icepool.ms],
  ["Edit to exact answer in ms, median", median(editMs)],
  ["Longest wait for the main thread in ms", long.longestGap],
  ["1,681 single solves in one worker, ms", study.singles],
  ["The 41 x 41 sweep, ms", study.sweep],
  ["A log of 100,000 fights, ms", study.longLog],
  ["Longest wait while reading a log, ms", study.longestGap],
  ["Card games audited", audited],
  ["Greedy against random, % of decided games", greedy.percent],
  ["Search against greedy, % of decided games", search.percent],
];

// Musketry follows 1,680 balls. It is listed, but has no target. Games and battles are never solved.
const tabletop = experiments.filter(({ id }) => id !== "ordre-mixte/musketry" && id !== GAME && !BATTLES.includes(id));

/** @type {[string, number, "at least" | "at most", number][]} */
const targets = [
  ["Two workers against one", rates.two / rates.ours, "at least", 1.7],
  ["One worker against the JavaScript loop", rates.ours / rates.javascript, "at least", 2],
  ["Native solve against Storm", storm.ms / solveMs, "at least", 10],
  ["Native solve against Storm, cohesion 10", storm10.ms / cohesion10.ms, "at least", 4],
  ["Native solve of Risk against icepool", icepoolRisk.ms / risk.ms, "at least", 20],
  ["Native solve against icepool", icepool.ms / solveMs, "at least", 500],
  ["Edit to exact answer in ms, worst", Math.max(...editMs), "at most", 100],
  ["Slowest first solve in ms, musketry apart", Math.max(...tabletop.map(({ solveMs }) => solveMs)), "at most", 50],
  ["Tasks over 50 ms in 100 million fights", long.longTasks, "at most", 0],
  ["Stop in ms, worst", Math.max(...stopMs), "at most", 200],
  ["Sweep against its solves over the workers", study.sweep / (study.singles / workers), "at most", 3],
  ["Sweep's first points in ms, worst", study.firstPoints, "at most", 300],
  ["A log of 10,000 fights, ms", study.log, "at most", 1000],
  ["Ten times the log against it", study.longLog / study.log, "at most", 12],
  ["A script in one worker against the CPython loop", rates.script / rates.python, "at least", 15],
  ["Its solve at cohesion 50, in Storm's times", longDuel.ms / longStorm.ms, "at most", 2],
  ["Slowest first solve in the gallery, ms", Math.max(...galleryMs), "at most", 1000],
  ["Pools against their baselines, geometric mean", poolRatios.reduce((all, ratio) => all * ratio) ** (1 / pools.length), "at least", 20],
  ["Pools against their baselines, worst", Math.min(...poolRatios), "at least", 2],
  ["Slowest first solve of a pool, ms", Math.max(...pools.map(({ chromiumMs }) => chromiumMs)), "at most", 1000],
  ["Best play of Risk against Storm", played.storm / played.risk, "at least", 1],
  ["armies.rules against its CPython loop", priced.native.armies.rate / priced.loop.rate, "at least", 5],
  ["First prices in ms, 5 units", priced.five.first, "at most", 1000],
  ["First prices in ms, 24 units", priced.many.first, "at most", 1000],
  ["Prices of 5 units, in sweeps", priced.native.five.prices_ms / priced.native.five.sweep_ms, "at most", 100],
  ["Prices of 24 units, in sweeps", priced.native.twenty_four.prices_ms / priced.native.twenty_four.sweep_ms, "at most", 100],
  ["A sheet of 500 rows against one of 50", priced.native.five_hundred_ms / priced.native.fifty_ms, "at most", 10],
  ["A runaway's message or sample in ms, worst", stopped.answerMs, "at most", 2000],
  ["The solver gives up on too many states, ms", stopped.givenUpMs, "at most", 2000],
  ["The workers' memory after it in MB, worst", stopped.megabytes, "at most", 512],
  ["Greedy against random, low end of 95%", greedy.percent - greedy.margin, "at least", 90],
  ["Search against greedy, low end of 95%", search.percent - search.margin, "at least", 55],
  ["A greedy game in firefights, Chromium", rates.ours / gamesASecond, "at most", 1000],
  ["A greedy game in firefights, native", native["ordre-mixte/firefight"].rate / native[GAME].rate, "at most", 1000],
  ["A search batch's first results in ms, worst", Math.max(...searchMs), "at most", 1000],
];
for (const [name, { kilobytes, chartMs, editMs }] of Object.entries(visits)) {
  targets.push([`KB until an edit is answered, ${name}`, kilobytes, "at most", name === "firefight" ? 700 : 850]);
  figures.push([`Slow phone, ${name}: first chart in ms`, chartMs], ["  an edit is answered in ms", editMs]);
}
for (const [id, cost] of Object.entries(brigade.costs)) targets.push([`brigade.rules in battles of ${id}, native`, cost, "at most", 3]);
targets.push(["brigade.rules: first results, ms", brigade.firstMs, "at most", 1000]);
for (const { id, rate, nativeRate, growth, nativeGrowth, firstMs } of fought) {
  targets.push(
    [`${id} in firefights, Chromium`, rates.ours / rate, "at most", 10_000],
    [`${id} in firefights, native`, native["ordre-mixte/firefight"].rate / nativeRate, "at most", 10_000],
    ["  a turn of ten times the units, Chromium", growth, "at most", 30],
    ["  a turn of ten times the units, native", nativeGrowth, "at most", 30],
    ["  first results in ms", firstMs, "at most", 1000],
  );
}

console.log(`\n${cpus().length} cores of ${cpus()[0].model}, Chromium ${version}\n`);
for (const [name, value] of figures) console.log(name.padEnd(50) + figure(value).padStart(12));
console.log(`\n${"Trials a second".padStart(48)}${"Solve in ms".padStart(24)}`);
console.log("".padEnd(24) + ["Chromium", "native", "Chromium", "native"].map((head) => head.padStart(12)).join(""));
for (const { id, rate, solveMs } of experiments) {
  const row = [rate, native[id].rate, solveMs, native[id].solve_ms];
  console.log(id.padEnd(24) + row.map((value) => figure(value).padStart(12)).join(""));
}
console.log(`\n${"Pools, in ms".padEnd(24)}${["native", "baseline", "ratio", "Chromium"].map((head) => head.padStart(12)).join("")}`);
for (const { name, ms, baselineMs, chromiumMs } of pools) {
  console.log(name.padEnd(24) + [ms, baselineMs, baselineMs / ms, chromiumMs].map((value) => figure(value).padStart(12)).join(""));
}
console.log(`\n${"".padEnd(30)}${SIZES.map((dice) => `${dice} dice`.padStart(32)).join("")}`);
for (const { name, sizes } of grown) {
  const cells = sizes.map(({ ms, megabytes, report }) => `${report ? "" : "too large, "}${figure(ms)} ms, ${figure(megabytes ?? undefined)} MB`);
  console.log(name.padEnd(30) + cells.map((cell) => cell.padStart(32)).join(""));
}
console.log();
for (const [name, value, sense, target] of targets) {
  const isMet = sense === "at least" ? value >= target : value <= target;
  console.log(`${name.padEnd(50)}${figure(value).padStart(12)}   ${isMet ? "met" : "MISSED"}: ${sense} ${target}`);
  if (!isMet) process.exitCode = 1;
}
