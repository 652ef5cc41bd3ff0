// The benchmark's part on best play: Risk beside Storm, and Pig beside plain value iteration.
import { readFileSync } from "node:fs";
import { link } from "../support/browser.js";
import { python, solve } from "./native.js";

const script = (/** @type {string} */ name) => readFileSync(new URL(`../choices/${name}`, import.meta.url), "utf8");

export const PIG = link({ rules: script("pig.rules") }, "rules");

/** Times in ms, once the answers are seen to agree. Storm's own bounds are a millionth apart. */
export function bestPlay() {
  const { storm, pig: loop } = python("choices.py");
  const [risk, pig] = [script("risk-defence.rules").replaceAll("armies = 10", "armies = 60"), script("pig.rules")].map(solve);
  for (const [ours, theirs, tolerance] of [[risk, storm, 2e-6], [pig, loop, 1e-9]]) {
    if (!(Math.abs(ours.report.outcomes.red.p - theirs.p) < tolerance)) throw new Error(`${ours.report.outcomes.red.p} is not ${theirs.p}`);
  }
  return { risk: risk.ms, storm: storm.ms, pig: pig.ms, loop: loop.ms };
}

/** Runs in the page, once Pig is solved. */
export function pigInPage() {
  return { ms: Reflect.get(window, "lastSolveMs"), megabytes: Math.max(...Reflect.get(window, "workerMegabytes").values()) };
}
