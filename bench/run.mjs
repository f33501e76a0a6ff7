import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { queueInChromium } from "./browser.mjs";
import { cases } from "./cases.mjs";
import { fewestCalls, firstSync, peakMemory, readDevices } from "./first-sync.mjs";
import { createDatabase } from "./postgres.mjs";
import { buildPrevious, PREVIOUS } from "./previous.mjs";
import { report } from "./report.mjs";
import { reports } from "./reports.mjs";
import { analysts, details, lists, searches, searchWords } from "./requests.mjs";
import { addRules, rules } from "./rules.mjs";
import { openStage } from "./stage.mjs";
import { interleaved } from "./timing.mjs";
import { watch, watchlists } from "./watchlists.mjs";

const sizes = {
  /** For trying a change to the benchmark itself. */
  tiny: { incidents: 1_000, devices: 800 },
  usual: { incidents: 10_000, devices: 2_500 },
  large: { incidents: 100_000, devices: 25_000 },
};

/** What follows the first sync, in this order. Each step has its rows in rows.mjs, by its name. */
const steps = {
  lists,
  searches,
  details,
  analysts,
  browser: (stage) => queueInChromium(stage),
  async analystsInPass(stage, words) {
    const [, result] = await Promise.all([readDevices(stage), analysts(stage, words)]);
    return result;
  },
  memory: peakMemory,
  async cases(stage) {
    // The next pass of the devices then comes too late to count as part of a storm.
    await readDevices(stage);
    return cases(stage);
  },
  watchlists: (stage) => watchlists(stage),
  rules,
};

/** Each of the last three has a stage of its own. `usual` and `previous` are there to be compared with. */
const parts = ["sync", ...Object.keys(steps), "usual", "previous", "reports"];

const text = { type: "string" };
const { values: flags } = parseArgs({
  options: { only: text, skip: text, size: text, postgres: text, verbose: { type: "boolean" } },
});

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function namesIn(flag, known) {
  const names = flags[flag]?.split(",");
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown !== undefined) refuse(`--${flag} takes ${known.join(", ")}, and not "${unknown}".`);
  return names;
}

const [only = parts, skipped = []] = [namesIn("only", parts), namesIn("skip", parts)];
const isWanted = (name) => only.includes(name) && !skipped.includes(name);
const [size] = namesIn("size", Object.keys(sizes)) ?? ["large"];
const failures = [];

/** A failure costs its own rows, and not the whole run. */
async function attempt(name, work) {
  console.error(`${new Date().toTimeString().slice(0, 8)} ${name}`);
  try {
    return await work();
  } catch (error) {
    console.error(error);
    failures.push(`${name}: ${error.message}`);
    return undefined;
  }
}

async function step(column, name, work) {
  column.results[name] = await attempt(`${column.heading}, ${name}`, work);
  if (flags.verbose) console.error(JSON.stringify(column.results[name]));
}

async function recordsIn(stage) {
  const counts = ["incidents", "devices", "patches", "software"].map(
    async (list) =>
      `${(await stage.json(`/${list}?limit=1`)).total.toLocaleString("en-US")} ${list}`,
  );
  return (await Promise.all(counts)).join(", ");
}

/** Gives a column of the tables. */
async function onStage(heading, options, work) {
  const column = { heading, results: {} };
  await attempt(heading, async () => {
    const stage = await openStage(options);
    await work(stage, column).finally(() => stage.close());
  });
  return column;
}

/** The first sync and those of these steps that are wanted, with rules and a watchlist on. */
function measure(heading, options, names) {
  return onStage(heading, options, async (stage, column) => {
    await addRules(stage);
    await watch(stage);
    await step(column, "sync", async () => ({
      ...(await firstSync(stage)),
      fewestCalls: await fewestCalls(stage),
      // A pass while empty requests are timed would make every ratio look better than it is.
      devicePass: await readDevices(stage),
      records: await recordsIn(stage),
    }));
    if (!column.results.sync) return;
    const words = await searchWords(stage);
    // The step `lists` times them itself, in turn with its pages.
    if (!isWanted("lists")) {
      const pace = { rounds: 100, warmUp: 100, pauseMs: 80 };
      column.empty = (await interleaved({ floor: stage.health }, pace)).floor.median;
    }
    for (const name of names.filter(isWanted))
      await step(column, name, () => steps[name](stage, words));
    column.empty ??= column.results.lists?.floor.median;
  });
}

// What may refuse comes first, so that it does not refuse half an hour in.
const build =
  isWanted("previous") && (await buildPrevious().catch(({ message }) => refuse(message)));
const database =
  flags.postgres &&
  (await createDatabase(flags.postgres).catch(({ message }) => refuse(`--postgres: ${message}`)));

const heading = size[0].toUpperCase() + size.slice(1);
const columns = {};
const isReportsAlone = !database && parts.filter(isWanted).join() === "reports";
columns.judged = isReportsAlone
  ? { heading, results: {} }
  : await measure(heading, sizes[size], Object.keys(steps));
if (isWanted("usual") && size === "large")
  columns.usual = await measure("Usual", sizes.usual, ["lists"]);
if (database) {
  const name = `${heading}, on PostgreSQL ${database.version}`;
  columns.postgres = await measure(name, { ...sizes[size], database }, ["lists", "searches"]);
  await attempt("Dropping the database", database.drop);
}
if (build) {
  columns.previous = await onStage(
    `${heading}, ${PREVIOUS}`,
    { ...sizes[size], build },
    (stage, column) => step(column, "sync", () => firstSync(stage)),
  );
}
if (isWanted("reports")) await step(columns.judged, "reports", () => reports());

const machine = `${cpus().length} cores (${cpus()[0].model}), ${Math.round(totalmem() / 2 ** 30)} GB`;
const tables = await attempt("The tables", () => report(size, columns));
console.log(
  `Node ${process.versions.node}, on ${machine}.\n\n${tables ?? JSON.stringify(columns)}`,
);
for (const failure of failures) console.log(`\n**Not measured.** ${failure}`);
process.exitCode = failures.length > 0 ? 1 : 0;
