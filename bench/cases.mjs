import { randomBytes } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { cost, interleaved, spread, timed, until } from "./timing.mjs";

const IDLE_FOR = 10_000;

/** Devices that no simulated incident is about, in equal parts, so that no two outbreaks are linked. */
export async function quietDevices(stage, account, parts, q = "") {
  const devices = [];
  for (let cursor = ""; cursor !== null && devices.length < 500 * parts;) {
    const page = await stage.json(`/devices?account=${account}&q=${q}&limit=500&cursor=${cursor}`);
    devices.push(...page.items.filter(({ ipAddress }) => !ipAddress?.startsWith("192.0.2.")));
    cursor = page.nextCursor;
  }
  return Array.from({ length: parts }, (_, part) =>
    devices.filter((_, place) => place % parts === part).slice(0, 500),
  );
}

/** A test of the simulator's calls. A poll's later pages go back in time, and bring nothing new. */
export const beginsPoll =
  (account) =>
  ({ path, query }) =>
    path.endsWith(`/${account}/incidents`) && query.sortOrder === "desc" && !query.startAfter;

/** A new file, which is detected as a high incident on each of these devices in turn. */
function outbreak(stage, account, devices) {
  const md5 = randomBytes(16).toString("hex");
  const threatDetails = { md5, path: `C:\\Windows\\${md5.slice(0, 8)}.exe` };
  const grouped = () =>
    stage.json(`/incidents?account=${account}&limit=1&sort=timestamp&q=hash:${md5} -case:none`);
  let added = 0;
  return {
    async add() {
      const { id, hostName } = devices[added++ % devices.length];
      const entities = { [id]: { type: "endpoint", name: hostName, threatDetails } };
      const members = { account, threatScore: 8, user: null, threatMetadata: [md5] };
      await stage.control("add-incidents", { members: { ...members, threatDetails, entities } });
    },
    isGrouped: async () => (await grouped()).total === added,
    firstCase: async () => (await grouped()).items[0].case,
  };
}

/** From the poll's call reaching the simulator until the list shows the incident in its case. */
async function timeToCase(stage, account, file, rounds) {
  const isPolled = async () => (await stage.control("calls")).some(beginsPoll(account));
  await Promise.all([file.add(), file.add()]);
  await until("a case to open", file.isGrouped, 50);
  const times = [];
  // Each round begins just after a poll, so the next one to be logged is the one that reads it.
  for (let round = 0; round < rounds; round += 1) {
    await stage.control("clear-calls");
    await file.add();
    await until("a poll", isPolled, 10);
    times.push(await timed(() => until("an incident to join its case", file.isGrouped, 25)));
  }
  return { ...spread(times), slowest: Math.max(...times) };
}

/** What the server would have used anyway is taken off, or it would hide the small storm's cost. */
async function storm(stage, file, count, idle) {
  const { ms, processorSeconds } = await cost(stage, async () => {
    for (let added = 0; added < count; added += 1) await file.add();
    await until(`a storm of ${count} to be in cases`, file.isGrouped, 500);
  });
  const anyway = (idle.processorSeconds * ms) / idle.ms;
  return { ms, processorSeconds: Math.max(0, processorSeconds - anyway) };
}

/** It adds eleven times `size` incidents, so it comes after the measurements of lists. */
export async function cases(stage, { size = 1_000, rounds = 6 } = {}) {
  const account = stage.accounts[0].PARAPET_ACCOUNT_ID;
  const [trickle, small, large] = (await quietDevices(stage, account, 3)).map((devices) =>
    outbreak(stage, account, devices),
  );
  const toCase = await timeToCase(stage, account, trickle, rounds);
  const idle = await cost(stage, () => delay(IDLE_FOR));
  const smallStorm = await storm(stage, small, size, idle);

  const path = `/accounts/${account}/cases/${await small.firstCase()}`;
  const { incidents } = await stage.json(path);
  if (incidents.length !== size)
    throw new Error(`The storm's case holds ${incidents.length} incidents, and not ${size}`);
  const opening = await interleaved(
    { floor: stage.health, open: () => stage.json(path) },
    { rounds: 30, pauseMs: 100 },
  );
  const largeStorm = await storm(stage, large, 10 * size, idle);
  return { toCase, smallStorm, largeStorm, ...opening };
}
