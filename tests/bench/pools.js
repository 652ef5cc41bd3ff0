// The benchmark's part on dice pools: the scripts of tests/pools beside icepool, and how they grow.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { link } from "../support/browser.js";

const FOLDER = fileURLToPath(new URL("../pools/", import.meta.url));
export const SIZES = [10, 30, 100];

/** @type {Record<string, (dice: number) => string>} */
const GROWING = {
  "Best three of d10s": (n) => `measure m = ${n}d10kh3`,
  "Best five of exploding d10s": (n) => `measure m = ${n}d10!kh5`,
  "Sets among d10s": (n) => `measure m = len([size for size, face in groups(roll(${n}, 10)) if size >= 2])`,
  "d6s cancelled by as many": (n) => `measure m = sum(highest(1, without(roll(${n}, 6), roll(${n}, 6))))`,
  "d6s paired off with as many": (n) => `measure m = len([a for a, b in zip(roll(${n}, 6), roll(${n}, 6)) if a > b])`,
};

/** @type {(program: string, ...args: string[]) => any} */
const run = (program, ...args) => JSON.parse(execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }));

/**
 * @param {string} file
 * @returns {{ ms: number, megabytes: number | null, report: any }}
 */
const solve = (file) => run("cargo", "bench", "--quiet", "--locked", "--package", "sandtable-runtime", "--bench", "script", "--", file);

/** Each script's time beside its baseline's, once their answers are seen to agree. */
export function besideIcepool() {
  /** @type {Record<string, { ms: number, figures: Record<string, number> }>} */
  const baselines = run(process.env.PYTHON ?? "python3", "tests/bench/pools.py");
  return Object.entries(baselines).map(([name, { ms: baselineMs, figures }]) => {
    const { ms, report } = solve(join(FOLDER, name));
    for (const [key, theirs] of Object.entries(figures)) {
      const ours = report.outcomes[key]?.p ?? report.measures[key].mean;
      if (!(Math.abs(ours - theirs) < 1e-9)) throw new Error(`${name} gives ${ours} for ${key}, and its baseline ${theirs}`);
    }
    return { name, ms, baselineMs, fragment: link({ rules: readFileSync(join(FOLDER, name), "utf8") }, "rules") };
  });
}

/** For each rule and size, the time and the memory until it is solved or found too large. */
export function growth() {
  const folder = mkdtempSync(join(tmpdir(), "sandtable-"));
  const measure = (/** @type {string} */ rules) => {
    writeFileSync(join(folder, "pool.rules"), rules);
    const { ms, megabytes, report } = solve(join(folder, "pool.rules"));
    return { ms, megabytes, isSolved: report !== null };
  };
  const all = Object.entries(GROWING).map(([name, rules]) => ({ name, sizes: SIZES.map((dice) => measure(rules(dice))) }));
  rmSync(folder, { recursive: true });
  return all;
}
