// The benchmark's part on whole battles: what one costs, and how that grows with the armies.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** @param {string[]} args */
const sandtable = (...args) => execFileSync("target/release/sandtable", args, { encoding: "utf8", maxBuffer: 2 ** 26 });

/** The mirrored scenarios. The initiative game's is cut from 17 units a side to 12. */
const TWELVE_A_SIDE = {
  "simplicity/battle": [],
  "initiative/battle": ["--preset", "encounter", ...["a.army.ligne", "b.army.line"].flatMap((row) => ["--set", `${row}.copies=3`])],
  "sepoys/battle": ["--preset", "brigades"],
};

export const BATTLES = Object.keys(TWELVE_A_SIDE);

/**
 * The values of 12 units a side, repeated with their terrain along a table as many times as wide.
 * @param {string} id
 * @param {number} times
 * @returns {Record<string, string | number>}
 */
export function armies(id, times) {
  const flags = TWELVE_A_SIDE[/** @type {keyof typeof TWELVE_A_SIDE} */ (id)];
  const { width } = JSON.parse(sandtable("list", id, "--json")).map;
  /** @param {string} list */
  const repeated = (list) => {
    const [head, ...rows] = sandtable("roster", id, list, ...flags).trim().split("\n").map((row) => row.split(","));
    const shifted = Array.from({ length: times }, (_, nth) => rows.map((row) => row.map((cell, at) => (head[at] === "x" ? Number(cell) + nth * width : cell))));
    return [head, ...shifted.flat()].join("\n");
  };
  return { "table.width": width * times, "a.army": repeated("a"), "b.army": repeated("b"), terrain: repeated("terrain") };
}

/**
 * Battles a second and their mean length, on one native thread.
 * @param {string} id
 * @param {number} times
 */
export function nativeBattles(id, times) {
  const flags = Object.entries(armies(id, times)).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
  const [runs, started] = [10_000 / times, performance.now()];
  const { measures } = JSON.parse(sandtable("run", id, "--json", "--threads", "1", "--runs", String(runs), ...flags));
  return { rate: (runs / (performance.now() - started)) * 1000, turns: measures.turns.mean };
}

export const BRIGADE = readFileSync("static/gallery/brigade.rules", "utf8");

/**
 * What a battle of the gallery's brigade costs at 12 units a side, in battles of each ruleset at that size.
 * @returns {Record<string, number>}
 */
export function scriptAgainstBuiltIn() {
  const flags = ["a", "b"].flatMap((side) => ["--set", `${side}.army.line.copies=8`]);
  const [runs, started] = [10_000, performance.now()];
  sandtable("run", "static/gallery/brigade.rules", "--json", "--threads", "1", "--runs", String(runs), ...flags);
  const rate = (runs / (performance.now() - started)) * 1000;
  return Object.fromEntries(BATTLES.map((id) => [id, nativeBattles(id, 1).rate / rate]));
}

/**
 * Runs in the page: from following a link to a battle until its first results are painted.
 * @param {string} fragment
 */
export async function timeFirstBattles(fragment) {
  const started = performance.now();
  location.hash = fragment;
  while (!document.querySelector(".roll-call")) await new Promise((later) => setTimeout(later, 5));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - started;
}
