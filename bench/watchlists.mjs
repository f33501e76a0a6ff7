import { randomBytes, randomInt, randomUUID } from "node:crypto";
import { readDevices } from "./first-sync.mjs";
import { calm, interleaved, timed, until } from "./timing.mjs";

const MB = 1024 * 1024;
const HITS = 5;
const LARGEST = 50_000;
const AT_ONE_TIME = 50;

const hex = (bytes) => randomBytes(bytes).toString("hex");
const hash = (value) => ({ type: "hash", value });

/** Half are hashes, as in most advisories. None is in any record. */
const kinds = [
  () => hash(hex(32)),
  () => ({ type: "address", value: `198.18.${randomInt(256)}.${randomInt(256)}` }),
  () => hash(hex(16)),
  () => ({ type: "domain", value: `${hex(6)}.example` }),
  () => hash(hex(20)),
  () => ({ type: "url", value: `https://${hex(6)}.example/${hex(4)}` }),
];
const indicators = (count, hits) => [
  ...hits,
  ...Array.from({ length: count - hits.length }, (_, place) => kinds[place % kinds.length]()),
];

function detect(stage, account, { value: md5 }, more = {}) {
  const members = { account, threatDetails: { md5 }, threatMetadata: [md5], ...more };
  return stage.control("add-incidents", { members });
}

const listed = (stage, q, count) =>
  until(
    `${count} incidents`,
    async () => (await stage.json(`/incidents?limit=1&q=${q}`)).total >= count,
    500,
  );

/** Each round has other indicators, so that nothing is answered from a cache. */
function sweeps(stage, count, hits, rounds) {
  const bodies = Array.from({ length: rounds }, () =>
    JSON.stringify({ indicators: indicators(count, hits) }),
  );
  return async (round) => {
    const { summary } = await stage.json("/indicators/sweep", bodies[round]);
    if (summary.indicatorsHit !== hits.length)
      throw new Error(`A sweep found ${summary.indicatorsHit} indicators, and not ${hits.length}`);
  };
}

/** A new indicator in about every 500 characters. */
function prose(bytes) {
  const filler =
    "The loader waits, e.g. for 2.5 hours, and then starts setup.exe as the user. ".repeat(6);
  const paragraphs = indicators(Math.ceil(bytes / filler.length), []).map(
    ({ value }) => `${filler}It has been seen with ${value.replaceAll(".", "[.]")}.\n`,
  );
  return paragraphs.join("").slice(0, bytes);
}

async function reading(stage) {
  const [small, large] = [prose(MB), prose(10 * MB)];
  const read = (text) => () => stage.json("/indicators/extract", text);
  const waits = [];
  const asking = setInterval(() => waits.push(timed(stage.health)), 50);
  const { oneMb, tenMb } = await interleaved(
    { oneMb: read(small), tenMb: read(large) },
    { rounds: 3, warmUp: 1 },
  ).finally(() => clearInterval(asking));
  const slowestMeanwhile = Math.max(...(await Promise.all(waits)));
  return { oneMb: oneMb.median, tenMb: tenMb.median, slowestMeanwhile };
}

/** Until they are listed and the server has calmed down, since matching follows storing. */
async function costOfArrivals(stage, account, count, hit) {
  const rule = randomUUID();
  const before = await stage.processorSeconds();
  // A poll cannot page through thousands that have one time, and would ask for a full pass.
  for (let left = count - 1; left > 0; left -= AT_ONE_TIME) {
    const members = { account, rule };
    await stage.control("add-incidents", { count: Math.min(left, AT_ONE_TIME), members });
  }
  await detect(stage, account, hit, { rule });
  await listed(stage, `rule:${rule}`, count);
  await calm(stage);
  return (await stage.processorSeconds()) - before;
}

/** Returns the watchlist's path. */
export async function watch(stage, size = LARGEST, hits = []) {
  const list = { name: "Benchmark", accounts: "all", indicators: indicators(size, hits) };
  return `/watchlists/${(await stage.json("/watchlists", list)).id}`;
}

/** In halves, without, with, with and without, so that the growing database weighs on both alike. */
async function watching(stage, account, { arrivals, size }) {
  const hit = hash(hex(16));
  const half = () => costOfArrivals(stage, account, arrivals / 2, hit);
  const first = await half();
  const path = await watch(stage, size, [hit]);
  const watched = (await half()) + (await half());
  const { newHits } = await stage.json(path);
  if (newHits < 2) throw new Error(`The watchlist matched ${newHits} incidents, and not 2`);
  await stage.api(path, {}, "DELETE");
  return { watched, unwatched: first + (await half()) };
}

/** It adds twice `arrivals` incidents and removes the standing watchlist, so it comes late. */
export async function watchlists(stage, { size = LARGEST, arrivals = 5_000 } = {}) {
  const account = stage.accounts[0].PARAPET_ACCOUNT_ID;
  for (const { id } of (await stage.json("/watchlists")).items)
    await stage.api(`/watchlists/${id}`, {}, "DELETE");
  const hits = Array.from({ length: HITS }, () => hash(hex(16)));
  for (const hit of hits) await detect(stage, account, hit);
  // The next pass of the devices then comes too late to count.
  await readDevices(stage);
  await listed(stage, `hash:${hits.map(({ value }) => value).join(",")}`, HITS);
  return {
    ...(await interleaved(
      { floor: stage.health, advisory: sweeps(stage, 300, hits, 18) },
      { rounds: 15, warmUp: 3, pauseMs: 50 },
    )),
    ...(await interleaved(
      { tenth: sweeps(stage, size / 10, hits, 3), whole: sweeps(stage, size, hits, 3) },
      { rounds: 3, warmUp: 0 },
    )),
    ...(await reading(stage)),
    ...(await watching(stage, account, { arrivals, size })),
  };
}
