import { setTimeout as delay } from "node:timers/promises";
import { plainProxy, UPSTREAM_MS } from "./baseline.mjs";
import { cost, interleaved, spread, timed } from "./timing.mjs";

const QUEUE = "/incidents?q=-status:closed";
const FACETS = "status,severity,category,type,rule,host,user,assignee";

async function lastPage(stage, path) {
  const { total } = await stage.json(path);
  let cursor = "";
  for (let left = total - 50; left > 0; left -= 500) {
    cursor = (await stage.json(`${path}&limit=${Math.min(left, 500)}&cursor=${cursor}`)).nextCursor;
  }
  return `${path}&cursor=${cursor}`;
}

/** Words from the data, so that each search finds something. `next` never gives one twice. */
export async function searchWords(stage) {
  const groups = async (by) =>
    (await stage.json(`/incidents/groups?by=${by}&limit=200`)).items.map(({ value }) => value);
  const kinds = await Promise.all(["host", "user", "hash", "address"].map(groups));
  const programs = (await stage.json("/software/by-program?limit=100")).items;
  const cves = (await stage.json("/patches/by-cve?limit=100&sort=-devices")).items;
  const inTurn = kinds[0].flatMap((_, place) => kinds.flatMap((values) => values[place] ?? []));
  const unused = [...new Set(inTurn)];
  const encoded = (word) => encodeURIComponent(`"${word}"`);
  return {
    next: () => encoded(unused.shift()),
    program: (round) => encodeURIComponent(`${programs[round].name} ${programs[round].version}`),
    cve: (round) => cves[round].id,
  };
}

export async function lists(stage) {
  const [lastIncidents, lastDevices] = [
    await lastPage(stage, QUEUE),
    await lastPage(stage, "/devices?q="),
  ];
  const pages = {
    floor: stage.health,
    incidents: () => stage.json(QUEUE),
    lastIncidents: () => stage.json(lastIncidents),
    devices: () => stage.json("/devices"),
    lastDevices: () => stage.json(lastDevices),
  };
  // Over some twenty seconds, in which four polls bring new incidents.
  const times = await cost(stage, () =>
    interleaved(pages, { rounds: 150, warmUp: 100, pauseMs: 80 }),
  );
  return { ...times, baseline: await baselines(stage) };
}

export function searches(stage, words) {
  const asks = {
    search: () => stage.json(`/incidents?q=${words.next()}&facets=${FACETS}`),
    program: (round) => stage.json(`/software?q=${words.program(round)}`),
    cve: (round) => stage.json(`/patches/by-device?q=${words.cve(round)}`),
  };
  return cost(stage, () => interleaved(asks, { rounds: 40, pauseMs: 100 }));
}

async function baselines(stage) {
  const { incidents, devices } = await plainProxy(stage.accounts[0]);
  const direct = await interleaved({ incidents, devices }, { rounds: 9, warmUp: 2 });
  return {
    incidents: direct.incidents.median + UPSTREAM_MS,
    devices: direct.devices.median + UPSTREAM_MS,
  };
}

export async function details(stage) {
  const proxy = await plainProxy(stage.accounts[0]);
  const account = stage.accounts[0].PARAPET_ACCOUNT_ID;
  const { items } = await stage.json(`${QUEUE}&account=${account}`);
  const incident = (round) => `/accounts/${account}/incidents/${items[round].id}`;
  const contexts = await interleaved(
    { context: (round) => stage.json(`${incident(round)}/context`) },
    { rounds: 40, pauseMs: 100 },
  );
  // Here the delay is real, since Parapet may make several calls, at once or in turn.
  await stage.control("set-fault", { name: "slow", path: "/incidents/", delayMs: UPSTREAM_MS });
  const live = await interleaved(
    {
      detail: (round) => stage.json(incident(round)),
      directDetail: (round) => proxy.incident(items[round].id),
    },
    { rounds: 15, warmUp: 3 },
  );
  await stage.control("clear-faults");
  return { ...contexts, ...live };
}

/** Each sends on a fixed schedule, whether or not its last response has arrived. */
export async function analysts(stage, words, { count = 50, seconds = 30 } = {}) {
  const { items } = await stage.json(QUEUE);
  const usual = [
    () => "/revisions",
    () => QUEUE,
    (turn) => `/accounts/${items[turn % 50].account}/incidents/${items[turn % 50].id}`,
    () => "/devices",
  ];
  const timings = [];
  /** Those that do not wait for the simulator, as a live detail does. */
  const local = [];
  let errors = 0;
  const began = performance.now();
  for (let turn = 0; turn < count * seconds; turn += 1) {
    await delay(began + (turn * 1_000) / count - performance.now());
    const path =
      turn % 20 === 19
        ? `/incidents?q=${words.next()}&facets=${FACETS}`
        : usual[turn % usual.length](turn);
    timings.push(timed(() => stage.json(path).catch(() => (errors += 1))));
    if (!path.startsWith("/accounts/")) local.push(timings.at(-1));
  }
  return { ...spread(await Promise.all(timings)), local: spread(await Promise.all(local)), errors };
}
