// Runs the programs that are measured outside the browser. Each prints JSON.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** @type {(program: string, ...args: string[]) => any} */
const run = (program, ...args) => JSON.parse(execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }));

/** @type {(file: string, ...args: string[]) => any} */
export const python = (file, ...args) => run(process.env.PYTHON ?? "python3", `tests/bench/${file}`, ...args);

/** @type {(bench: string, ...args: string[]) => any} */
export const cargoBench = (bench, ...args) => run("cargo", "bench", "--quiet", "--locked", "--package", "sandtable-runtime", "--bench", bench, "--", ...args);

/**
 * The time and the memory until a script is solved, or found too large. Then it has no report.
 * @param {string} rules
 * @returns {{ ms: number, megabytes: number | null, report: any }}
 */
export function solve(rules) {
  const folder = mkdtempSync(join(tmpdir(), "sandtable-"));
  writeFileSync(join(folder, "timed.rules"), rules);
  const solved = cargoBench("script", join(folder, "timed.rules"));
  rmSync(folder, { recursive: true });
  return solved;
}
