import { setTimeout as delay } from "node:timers/promises";
import { spread, timed } from "./timing.mjs";

const GIVE_UP_AFTER = 20 * 60_000;

const DEVICE_RESOURCES = ["devices", "protection", "riskLevels", "riskFactors"];

/** Resolves once these kinds of data, or all, have had a full pass that began after `since`. */
export async function synced(stage, since = "", resources = undefined) {
  for (const began = Date.now(); Date.now() - began < GIVE_UP_AFTER; await delay(250)) {
    const items = (await stage.json("/sync")).items.filter(
      ({ resource }) => resources?.includes(resource) ?? true,
    );
    if (items.length > 0 && items.every(({ lastFullPass }) => (lastFullPass ?? "") > since)) return;
  }
  throw new Error("The sync did not end");
}

/** The devices are read every five minutes. After this, nothing reads them for almost that long. */
export async function readDevices(stage) {
  const since = new Date().toISOString();
  await stage.api("/sync?list=devices", {});
  return { ms: await timed(() => synced(stage, since, DEVICE_RESOURCES)) };
}

/** With the largest pages, and nothing read twice. */
async function fewestCalls(stage, account) {
  const pages = async (list, size, q = "") =>
    Math.max(
      1,
      Math.ceil((await stage.json(`/${list}?account=${account}&limit=1&q=${q}`)).total / size),
    );
  const { factors } = await stage.json(`/risk?account=${account}`);
  const lists = [
    ...["incidents", "actions"].map((list) => pages(list, 500)),
    // Devices three times: their inventory, their protection and their risk.
    ...["devices", "devices", "devices", "unmanaged-devices", "tasks", "patches", "software"].map(
      (list) => pages(list, 3_000),
    ),
    ...factors.map(({ factor }) => pages("devices", 3_000, `factor:${factor}`)),
  ];
  const [token, eventTypes, figures] = [1, 19, 13];
  return (await Promise.all(lists)).reduce(
    (sum, count) => sum + count,
    token + eventTypes + figures,
  );
}

export async function firstSync(stage) {
  const lists = ["/incidents?q=-status:closed", "/devices"];
  for (const path of [...lists, "/sync"]) await stage.json(path);
  const processorBefore = await stage.processorSeconds();
  const times = [];
  let syncing = true;
  const asking = async () => {
    for (let turn = 0; syncing; turn += 1) {
      // Sent on a fixed schedule, so that a stall counts against every request that it delays.
      times.push(timed(() => stage.json(lists[turn % lists.length])));
      await delay(100);
    }
  };
  const sync = timed(() => stage.connect().then(() => synced(stage))).finally(
    () => (syncing = false),
  );
  const [ms] = await Promise.all([sync, asking()]);
  const processorSeconds = (await stage.processorSeconds()) - processorBefore;

  const made = await stage.control("calls");
  // The poll goes on whether or not there is a sync, and is the only thing that reads newest first.
  const polls = made.filter(({ query }) => query?.sortOrder === "desc").length;
  const calls = made.length - polls;
  const fewest = await Promise.all(
    stage.accounts.map((one) => fewestCalls(stage, one.PARAPET_ACCOUNT_ID)),
  );
  return {
    ms,
    processorSeconds,
    calls,
    polls,
    fewestCalls: fewest[0] + fewest[1],
    lists: spread(await Promise.all(times)),
  };
}

/** The server's peak memory while it re-reads everything and every list is exported. */
export async function peakMemory(stage) {
  let peak = 0;
  const sampling = setInterval(() => (peak = Math.max(peak, stage.memoryMb())), 250);
  const since = new Date().toISOString();
  await stage.api("/sync", {});
  const exports = ["incidents", "devices", "events", "patches", "software"].map(async (list) => {
    await (await stage.api(`/${list}?format=csv`)).body.pipeTo(new WritableStream());
  });
  const ms = await timed(() => Promise.all([synced(stage, since), ...exports]));
  clearInterval(sampling);
  return { mb: peak, ms };
}
