import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";
import { root } from "./scripts/run.mjs";

const { TEST_DATABASE_URL, TEST_REPORT, TEST_LONG } = process.env;
const services = ["lib/{db,server}/**/*.test.ts"];
const api = ["e2e/api/**/*.test.ts"];
const usingDatabase = [...services, ...api];

/** These open no database, or only SQLite, so once is enough. */
const pure = [
  "lib/server/**/{match,csv,budget,address-guard,defang,calendar,settings}.test.ts",
  "lib/db/engine/{reader,checkpointer,sqlite-driver}.test.ts",
];

/** Slow on PostgreSQL, where other tests run the same statements. `npm run test:long` adds them. */
const slow = [
  "lib/server/core/sync/{poll,full-pass}.test.ts",
  "lib/server/devices/*.test.ts",
  "lib/server/cases/quality.test.ts",
  "lib/server/notifications/{mail-delivery,webhooks}.test.ts",
  "lib/server/{events/events,actions/actions,connections/providers,incidents/triage,auth/second-step}.test.ts",
];

/** The engines differ here, in SQL or in how writers take turns. */
const onBoth = [
  "lib/db/**/*.test.ts",
  "lib/server/{core,backup,start}/**/*.test.ts",
  "lib/server/{incidents/concurrent,cases/grouping}.test.ts",
];

/** With a PostgreSQL, the rest run only there, since it is the stricter of the two. */
function sqliteFiles() {
  // The built server then meets SQLite in the browser tests.
  if (TEST_DATABASE_URL) return TEST_LONG ? services : [...pure, ...slow, ...onBoth];
  return usingDatabase;
}

/** The longest come first, so that no core is idle at the end. A fresh clone has no timings. */
class LongestFirst extends BaseSequencer {
  async sort(files) {
    // A project's files stay together, because a worker starts afresh for each project.
    const rank = ({ project, moduleId }) =>
      2 * ["unit", "postgres", "sqlite"].indexOf(project.name) +
      Number(!moduleId.startsWith(join(root, "e2e")));
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

const project = (name, include, more = {}) => ({ extends: true, test: { name, include, ...more } });

export default defineConfig({
  resolve: { alias: { "@/": root } },
  test: {
    // Generous, because these are limits for a hang and never a measure of speed.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 50 } },
    // One more than two cores: tests often wait for a repeat, a poll or another process.
    maxWorkers: 3,
    // A worker loads each module once, so a test must undo any change to a module or a global.
    isolate: false,
    // The three projects, and the next run, reuse what has been compiled.
    experimental: { fsModuleCache: true },
    sequence: { sequencer: LongestFirst },
    reporters: TEST_REPORT ? ["default", ["json", { outputFile: TEST_REPORT }]] : ["default"],
    globalSetup: "testing/bundle-workers.mjs",
    projects: [
      project("unit", ["{lib,simulator,components,e2e}/**/*.test.ts"], { exclude: usingDatabase }),
      project("sqlite", sqliteFiles(), { env: { TEST_DATABASE_URL: "" } }),
      ...(TEST_DATABASE_URL
        ? [
            project("postgres", usingDatabase, {
              exclude: TEST_LONG ? pure : [...pure, ...slow],
              globalSetup: "testing/template-database.ts",
            }),
          ]
        : []),
    ],
  },
});
