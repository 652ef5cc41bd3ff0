import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/browser.js";

export default defineConfig({
  testDir: "browser",
  outputDir: "test-results",
  forbidOnly: true,
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  // Generous, because these guard against hangs. Speed is the benchmark's business.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  // A service worker would answer requests that a test has broken on purpose.
  use: { serviceWorkers: "block", viewport: { width: 1280, height: 800 } },
  projects: [
    { name: "chromium", use: { launchOptions } },
    // The channel drives an ordinary Firefox, over WebDriver BiDi. `./dev` names it in FIREFOX.
    // Playwright is pinned, because 1.65 sends a command that Firefox ESR 153 does not know.
    { name: "firefox", testMatch: "flows.spec.js", use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: process.env.FIREFOX } } },
  ],
});
