// The benchmark's part on dice pools: the scripts of tests/pools beside icepool, and how they grow.
import { readFileSync } from "node:fs";
import { link } from "../support/browser.js";
import { python, solve } from "./native.js";

export const SIZES = [10, 30, 100];

/** @type {Record<string, (dice: number) => string>} */
const GROWING = {
  "Best three of d10s": (n) => `measure m = ${n}d10kh3`,
  "Best five of exploding d10s": (n) => `measure m = ${n}d10!kh5`,
  "Sets among d10s": (n) => `measure m = len([size for size, face in groups(roll(${n}, 10)) if size >= 2])`,
  "d6s cancelled by as many": (n) => `measure m = sum(highest(1, without(roll(${n}, 6), roll(${n}, 6))))`,
  "d6s paired off with as many": (n) => `measure m = len([a for a, b in zip(roll(${n}, 6), roll(${n}, 6)) if a > b])`,
};

/** Each script's time beside its baseline's, once their answers are seen to agree. */
export function besideIcepool() {
  /** @type {Record<string, { ms: number, figures: Record<string, number> }>} */
  const baselines = python("pools.py");
  return Object.entries(baselines).map(([name, { ms: baselineMs, figures }]) => {
    const rules = readFileSync(new URL(`../pools/${name}`, import.meta.url), "utf8");
    const { ms, report } = solve(rules);
    for (const [key, theirs] of Object.entries(figures)) {
      const ours = report.outcomes[key]?.p ?? report.measures[key].mean;
      if (!(Math.abs(ours - theirs) < 1e-9)) throw new Error(`${name} gives ${ours} for ${key}, and its baseline ${theirs}`);
    }
    return { name, ms, baselineMs, fragment: link({ rules }, "rules") };
  });
}

export const growth = () => Object.entries(GROWING).map(([name, rules]) => ({ name, sizes: SIZES.map((dice) => solve(rules(dice))) }));
