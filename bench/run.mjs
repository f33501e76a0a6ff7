import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { queueInChromium } from "./browser.mjs";
import { cases } from "./cases.mjs";
import { firstSync, peakMemory, readDevices } from "./first-sync.mjs";
import { report } from "./report.mjs";
import { reports } from "./reports.mjs";
import { analysts, searchWords, singleRequests } from "./requests.mjs";
import { rules } from "./rules.mjs";
import { openStage } from "./stage.mjs";
import { interleaved } from "./timing.mjs";
import { watchlists } from "./watchlists.mjs";

const sizes = {
  usual: { incidents: 10_000, devices: 2_500 },
  large: { incidents: 100_000, devices: 25_000 },
};

/** What follows the first sync, in this order. Each step has its rows in report.mjs, by its name. */
const steps = {
  requests: singleRequests,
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
  rules,
  watchlists: (stage) => watchlists(stage),
  reports: () => reports(),
};

/** None of their targets compares the sizes, so they run at the usual one only when asked to. */
const largeOnly = ["cases", "rules", "watchlists", "reports"];

const { values: flags } = parseArgs({
  options: { only: { type: "string" }, size: { type: "string" }, verbose: { type: "boolean" } },
});

function checked(flag, names, known) {
  const unknown = names?.find((name) => !Object.hasOwn(known, name));
  if (unknown === undefined) return names;
  console.error(`--${flag} takes ${Object.keys(known).join(", ")}, and not "${unknown}".`);
  process.exit(2);
}

async function recordsIn(stage) {
  const counts = ["incidents", "devices", "patches", "software"].map(
    async (list) =>
      `${(await stage.json(`/${list}?limit=1`)).total.toLocaleString("en-US")} ${list}`,
  );
  return (await Promise.all(counts)).join(", ");
}

async function measure(size, names) {
  const results = {};
  const step = async (name, work) => {
    console.error(`${size}: ${name}`);
    results[name] = await work();
    if (flags.verbose) console.error(JSON.stringify(results[name]));
  };
  const stage = await openStage(sizes[size]);
  try {
    await step("sync", async () => ({
      ...(await firstSync(stage)),
      // A pass while empty requests are timed would make every ratio look better than it is.
      devicePass: await readDevices(stage),
      records: await recordsIn(stage),
    }));
    const words = await searchWords(stage);
    // The step `requests` times them itself, in turn with its pages.
    const alone = names.includes("requests")
      ? undefined
      : await interleaved({ floor: stage.health }, { rounds: 100, warmUp: 100, pauseMs: 80 });
    for (const name of names) await step(name, () => steps[name](stage, words));
    return { size, results, empty: (alone ?? results.requests).floor.median };
  } finally {
    await stage.close();
  }
}

const only = checked("only", flags.only?.split(","), steps);
const chosen =
  checked("size", flags.size && [flags.size], sizes) ?? (only ? ["large"] : Object.keys(sizes));
const measured = [];
for (const size of chosen) {
  const isWanted = (name) =>
    only?.includes(name) ?? (size === "large" || !largeOnly.includes(name));
  measured.push(await measure(size, Object.keys(steps).filter(isWanted)));
}
const machine = `${cpus().length} cores (${cpus()[0].model}), ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`Node ${process.versions.node} and SQLite, on ${machine}.\n\n${report(measured)}`);
