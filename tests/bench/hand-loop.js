// Builds the hand-written Rust loop for the same target as the worker, and times it in a worker.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

export function buildHandLoop() {
  const target = "wasm32-unknown-unknown";
  execFileSync("cargo", ["build", "--quiet", "--locked", "--release", "--target", target, "--package", "sandtable-hand-loop"]);
  return [...readFileSync(`target/${target}/release/sandtable_hand_loop.wasm`)];
}

/**
 * Runs in the page. The short goes let the browser optimise the loop before it is timed.
 * @param {{ bytes: number[], fights: number }} given
 * @returns {Promise<{ rate: number, p: number }>}
 */
export function timeHandLoop(given) {
  const source = `onmessage = async ({ data: { bytes, fights } }) => {
    const { roll } = (await WebAssembly.instantiate(new Uint8Array(bytes))).instance.exports;
    for (let go = 0; go < 10; go++) await new Promise((later) => setTimeout(later, 10, roll(1e5)));
    const started = performance.now();
    const p = roll(fights);
    postMessage({ p, rate: (fights / (performance.now() - started)) * 1000 });
  }`;
  const worker = new Worker(URL.createObjectURL(new Blob([source])));
  worker.postMessage(given);
  return new Promise((done) => (worker.onmessage = ({ data }) => done(data)));
}
