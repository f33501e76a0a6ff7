// Runs every test, and adds up what the two runners report.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installBrowser } from "./browser.mjs";
import { root, succeeds } from "./run.mjs";

const results = join(root, "test-results");

function runTests(args, reportName, count, env = {}) {
  const report = join(results, reportName);
  const ok = succeeds("npx", args, { TEST_REPORT: report, ...env });
  const { passed, failed } = existsSync(report)
    ? count(JSON.parse(readFileSync(report, "utf8")))
    : { passed: 0, failed: 1 };
  // A runner can fail with no test failing, as when a file does not load.
  return { passed, failed: ok ? failed : Math.max(failed, 1) };
}

rmSync(results, { recursive: true, force: true });
installBrowser();

const server = runTests(["vitest", "run"], "vitest.json", (report) => ({
  passed: report.numPassedTests,
  failed: report.numFailedTests,
}));
const browser = runTests(
  ["playwright", "test"],
  "playwright.json",
  ({ stats }) => ({
    passed: stats.expected,
    failed: stats.unexpected + stats.flaky,
  }),
  { TEST_DATABASE_URL: "" },
);

const failed = server.failed + browser.failed;
const totals = `${server.passed + browser.passed} passed, ${failed} failed\n`;
writeFileSync(join(results, "totals"), totals);
process.stdout.write(totals);
process.exit(failed === 0 ? 0 : 1);
