// The benchmark's part on the card game: its audit, its bots' strength, and how soon a search shows results.
import { execFileSync } from "node:child_process";

export const GAME = "battle-cards/game";

/** Fails unless every card and every play of this many games is in order. */
export function audit(games = 100_000) {
  const args = ["test", "--quiet", "--locked", "--package", "sandtable-rules-battle-cards", "--lib", "all_62_cards"];
  const told = execFileSync("cargo", args, { encoding: "utf8", env: { ...process.env, GAMES: String(games) } });
  if (!told.includes("1 passed")) throw new Error(`the audit did not run: ${told}`);
  return games;
}

/**
 * The first bot's share of the decided games, with each in each seat as often, and its 95% margin.
 * @param {string} first
 * @param {string} second
 * @param {number} games in each seat
 */
export function strength(first, second, games) {
  let [won, lost] = [0, 0];
  for (const [seat, other, seed] of [["a", "b", "1"], ["b", "a", "2"]]) {
    const flags = ["--set", `${seat}.bot=${first}`, "--set", `${other}.bot=${second}`, "--runs", String(games), "--seed", seed];
    const { outcomes } = JSON.parse(execFileSync("target/release/sandtable", ["run", GAME, "--json", ...flags], { encoding: "utf8" }));
    [won, lost] = [won + outcomes[seat].count, lost + outcomes[other].count];
  }
  const share = won / (won + lost);
  return { percent: 100 * share, margin: 196 * Math.sqrt((share * (1 - share)) / (won + lost)) };
}

/** Runs in the page: from choosing two search bots until their first games are painted. */
export async function timeFirstSearch() {
  const select = /** @type {HTMLSelectElement} */ (document.getElementById("preset"));
  const shown = () => Number(document.querySelector("[data-runs]")?.getAttribute("data-runs"));
  const [before, started] = [shown(), performance.now()];
  select.value = "search-v-search";
  select.dispatchEvent(new Event("change", { bubbles: true }));
  while (!(shown() < before)) await new Promise((later) => setTimeout(later, 5));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - started;
}
