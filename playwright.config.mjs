import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/browser.mjs";

const { TEST_REPORT } = process.env;
const sharingDemo = [
  "demo.spec.ts",
  "every-page.spec.ts",
  "journey-helpdesk.spec.ts",
  "mail.spec.ts",
];

export default defineConfig({
  testDir: "e2e/browser",
  globalSetup: "./testing/shared-server.ts",
  outputDir: "test-results/browser",
  // Generous, because these are limits for a hang and never a measure of speed.
  timeout: 90_000,
  expect: { timeout: 20_000 },
  // More than two cores, because tests often wait for a poll.
  workers: 3,
  projects: [
    // One worker, so that the demo is started and synced once. It is first because it takes longest.
    { name: "demo", testMatch: sharingDemo, workers: 1 },
    { name: "console", testIgnore: sharingDemo },
  ],
  forbidOnly: true,
  reporter: TEST_REPORT ? [["list"], ["json", { outputFile: TEST_REPORT }]] : "list",
  use: {
    viewport: { width: 1440, height: 900 },
    // A spinner would be drawn again 60 times a second.
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findBrowser(),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        // Emulating a GPU costs more than drawing without one.
        "--disable-gpu",
        "--disable-software-rasterizer",
        // Each process that Chromium starts or talks to is a share of every page's cost.
        "--in-process-gpu",
        "--enable-features=NetworkServiceInProcess2",
        "--disable-site-isolation-trials",
        // A page is gone before optimising its scripts has paid off.
        "--js-flags=--no-turbofan --no-maglev",
      ],
    },
  },
});
