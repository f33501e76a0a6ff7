import { setTimeout as delay } from "node:timers/promises";
import { plainProxy } from "./baseline.mjs";
import { calm, cost, spread, timed, until } from "./timing.mjs";

const GIVE_UP_AFTER = 30 * 60_000;
const NEWEST = 500;

const DEVICE_RESOURCES = ["devices", "protection", "riskLevels", "riskFactors"];

/** Whether these kinds of data, or all, have had a full pass that began after `since`. */
export async function hasSynced(stage, since = "", resources = undefined) {
  const items = (await stage.json("/sync")).items.filter(
    ({ resource, switchedOff }) => !switchedOff && (resources?.includes(resource) ?? true),
  );
  return items.length > 0 && items.every(({ lastFullPass }) => (lastFullPass ?? "") > since);
}

export const synced = (stage, since, resources) =>
  until("the sync to end", () => hasSynced(stage, since, resources), 250, GIVE_UP_AFTER);

/** The devices are read every five minutes. After this, nothing reads them for almost that long. */
export async function readDevices(stage) {
  const since = new Date().toISOString();
  await stage.api("/sync?list=devices", {});
  return { ms: await timed(() => synced(stage, since, DEVICE_RESOURCES)) };
}

/** With the largest pages, and nothing read twice. */
async function fewestCallsOf(stage, account) {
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

export async function fewestCalls(stage) {
  const [one, other] = await Promise.all(
    stage.accounts.map((account) => fewestCallsOf(stage, account.PARAPET_ACCOUNT_ID)),
  );
  return one + other;
}

/** The lists that an analyst needs first, and how many rows the simulator has for each. */
async function firstNeeds(account) {
  const proxy = await plainProxy(account);
  const times = (await proxy.newest(NEWEST)).items.map(({ timestamp }) => Date.parse(timestamp));
  const [from, to] = [times.at(-1) - 1, times[0] + 1].map((time) => new Date(time).toISOString());
  const own = `account=${account.PARAPET_ACCOUNT_ID}&limit=1`;
  return [
    { path: `/incidents?${own}&q=after:${from} before:${to}`, total: times.length },
    { path: `/devices?${own}`, total: (await proxy.devices()).total_items },
  ];
}

/** One after the other, so that asking costs the server little. */
async function listed(stage, needs) {
  for (const { path, total } of needs)
    await until(path, async () => (await stage.json(path)).total >= total, 500, GIVE_UP_AFTER);
}

export async function firstSync(stage) {
  const lists = ["/incidents?q=-status:closed", "/devices"];
  for (const path of [...lists, "/sync"]) await stage.json(path);
  const needs = (await Promise.all(stage.accounts.map(firstNeeds))).flat();
  await stage.control("clear-calls");
  const times = [];
  let syncing = true;
  const asking = async () => {
    for (let turn = 0; syncing; turn += 1) {
      // Sent on a fixed schedule, so that a stall counts against every request that it delays.
      times.push(timed(() => stage.json(lists[turn % lists.length])).catch(() => Infinity));
      await delay(100);
    }
  };
  const { processorSeconds, syncMs, usableMs, made } = await cost(stage, async () => {
    const connected = stage.connect();
    const [syncMs, usableMs] = await Promise.all([
      timed(() => connected.then(() => synced(stage))).finally(() => (syncing = false)),
      timed(() => connected.then(() => listed(stage, needs))),
      asking(),
    ]);
    const made = await stage.control("calls");
    await calm(stage);
    return { syncMs, usableMs, made };
  });
  // The poll goes on whether or not there is a sync, and is the only thing that reads newest first.
  const polls = made.filter(({ query }) => query?.sortOrder === "desc").length;
  return {
    ms: syncMs,
    usableMs,
    processorSeconds,
    calls: made.length - polls,
    polls,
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
