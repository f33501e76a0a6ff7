import { cpus, totalmem } from "node:os";
import { queueInChromium } from "./browser.mjs";
import { cases } from "./cases.mjs";
import { firstSync, peakMemory, readDevices } from "./first-sync.mjs";
import { report } from "./report.mjs";
import { analysts, searchWords, singleRequests } from "./requests.mjs";
import { openStage } from "./stage.mjs";

async function recordsIn(stage) {
  const counts = ["incidents", "devices", "patches", "software"].map(
    async (list) =>
      `${(await stage.json(`/${list}?limit=1`)).total.toLocaleString("en-US")} ${list}`,
  );
  return (await Promise.all(counts)).join(", ");
}

async function measure(name, size, { withCases = false } = {}) {
  const step = async (what, work) => {
    console.error(`${name}: ${what}`);
    const result = await work();
    if (process.argv.includes("--verbose")) console.error(JSON.stringify(result));
    return result;
  };
  const stage = await openStage(size);
  try {
    const sync = await step("the first sync", () => firstSync(stage));
    // A pass during the baseline measurement would make every ratio look better than it is.
    const devicePass = await step("a pass of the devices", () => readDevices(stage));
    const words = await searchWords(stage);
    return {
      sync,
      devicePass,
      records: await recordsIn(stage),
      ...(await step("single requests", () => singleRequests(stage, words))),
      analysts: await step("50 analysts", () => analysts(stage, words)),
      browser: await step("the queue in Chromium", () => queueInChromium(stage)),
      analystsInPass: await step("50 analysts, and a pass of the devices", async () => {
        const [, result] = await Promise.all([readDevices(stage), analysts(stage, words)]);
        return result;
      }),
      memory: await step("a sync, and an export of everything", () => peakMemory(stage)),
      cases:
        withCases &&
        (await step("cases", async () => {
          // The next pass of the devices then comes too late to count as part of a storm.
          await readDevices(stage);
          return cases(stage);
        })),
    };
  } finally {
    await stage.close();
  }
}

const usual = await measure("Usual", { incidents: 10_000, devices: 2_500 });
const large = await measure("Large", { incidents: 100_000, devices: 25_000 }, { withCases: true });
const machine = `${cpus().length} cores (${cpus()[0].model}), ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`Node ${process.versions.node} and SQLite, on ${machine}.\n\n${report(usual, large)}`);
