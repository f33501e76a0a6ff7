import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";
import { root } from "./scripts/run.mjs";

const { TEST_DATABASE_URL, TEST_REPORT, TEST_LONG } = process.env;
const all = ["{lib,simulator,components,e2e}/**/*.test.ts"];
const services = ["lib/{db,server}/**/*.test.ts"];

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

/** The longest come first, so that no core is idle at the end. A fresh clone has no timings. */
class LongestFirst extends BaseSequencer {
  async sort(files) {
    // A project's files stay together, because a worker starts afresh for each project.
    const rank = ({ project, moduleId }) =>
      2 * Number(project.name === "sqlite") + Number(!moduleId.startsWith(join(root, "e2e")));
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

const project = (name, include, more = {}) => ({ extends: true, test: { name, include, ...more } });

/** The rest run only on PostgreSQL, since it is the stricter of the two. */
const withPostgres = [
  project("postgres", all, {
    exclude: TEST_LONG ? pure : [...pure, ...slow],
    globalSetup: "testing/template-database.ts",
  }),
  // The built server meets SQLite in the browser tests.
  project("sqlite", TEST_LONG ? services : [...pure, ...slow, ...onBoth], {
    env: { TEST_DATABASE_URL: "" },
  }),
];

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
    // Both projects, and the next run, reuse what has been compiled.
    experimental: { fsModuleCache: true },
    sequence: { sequencer: LongestFirst },
    reporters: TEST_REPORT ? ["default", ["json", { outputFile: TEST_REPORT }]] : ["default"],
    globalSetup: "testing/bundle-workers.mjs",
    projects: TEST_DATABASE_URL ? withPostgres : [project("sqlite", all)],
  },
});
