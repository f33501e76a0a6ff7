import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/browser.mjs";

const { TEST_REPORT } = process.env;

export default defineConfig({
  testDir: "e2e/browser",
  outputDir: "test-results/browser",
  // Generous, because these are limits for a hang and never a measure of speed.
  timeout: 90_000,
  expect: { timeout: 20_000 },
  workers: 2,
  forbidOnly: true,
  reporter: TEST_REPORT ? [["list"], ["json", { outputFile: TEST_REPORT }]] : "list",
  use: {
    viewport: { width: 1440, height: 900 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findBrowser(),
      args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
    },
  },
});
