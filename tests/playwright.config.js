import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/browser.js";

export default defineConfig({
  testDir: "browser",
  outputDir: "test-results",
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  // Generous, because these guard against hangs. Speed is the benchmark's business.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  // A service worker would answer requests that a test has broken on purpose.
  use: { launchOptions, serviceWorkers: "block", viewport: { width: 1280, height: 800 } },
});
