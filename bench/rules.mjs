import { randomBytes } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { beginsPoll, quietDevices } from "./cases.mjs";
import { hasSynced, readDevices } from "./first-sync.mjs";
import { person } from "./stage.mjs";
import { interleaved, spread, until } from "./timing.mjs";

const RULES = 200;
const INCIDENTS = 40;
/** No divisor of the poll's five seconds, so that incidents appear at every point between two polls. */
const GAP_MS = 870;

const close = { kind: "close", disposition: "falsePositive" };
const assign = { kind: "assign", assignee: person.email };
const contain = { q: "severity:critical -remediated:true device:*", action: { kind: "contain" } };

const previews = {
  narrow: { q: 'rule:"Behaviour/ServiceChange.Unsigned" host:FIN-*', action: close },
  broad: { q: "severity:low,medium", action: close },
  contain,
};

/** Words, hashes and hosts. One in twenty matches some of the incidents that arrive all the time. */
function variedRule(place) {
  const hex = randomBytes(16).toString("hex");
  if (place % 20 === 0) return { q: `severity:low host:*-0${place / 20}*`, action: close };
  const searches = [
    `updater "release ${place}.${hex.slice(0, 4)}"`,
    `hash:${hex}`,
    `host:KIOSK-${place}-* score:>3`,
    `(miner${place} OR dropper${place}) -user:svc-*`,
  ];
  return { q: searches[place % searches.length], action: place % 3 ? close : assign };
}

/** The one that contains does nothing until an account allows it. */
export async function addRules(stage) {
  const varied = Array.from({ length: RULES - 1 }, (_, place) => variedRule(place));
  const common = { accounts: "all", mode: "on", reason: "Benchmark", acknowledge: true };
  for (const [place, rule] of [...varied, contain].entries())
    await stage.api("/rules", { ...common, ...rule, name: `Rule ${place}` });
}

/** A critical incident appears on each device in turn. The simulator's log times what follows. */
async function timeToIsolation(stage, account, devices) {
  await stage.control("clear-calls");
  const added = [];
  for (const { id, hostName } of devices) {
    const entities = { [id]: { type: "endpoint", name: hostName } };
    const unlinked = { user: null, threatDetails: {}, threatMetadata: [] };
    const members = { account, threatScore: 10, remediated: false, entities, ...unlinked };
    const askedAt = Date.now();
    await stage.control("add-incidents", { members });
    added.push({ id, askedAt, listedAt: Date.now() });
    await delay(GAP_MS);
  }

  let calls = [];
  const isolationOf = ({ id }) =>
    calls.find(({ path, body }) => path.endsWith("/isolation") && body.device_ids.includes(id));
  const isDone = async () => {
    calls = await stage.control("calls");
    return added.every(isolationOf);
  };
  await until("every device to be isolated", isDone, 1_000);

  const polls = calls.filter(beginsPoll(account));
  const times = added.map((one) => {
    const { at } = isolationOf(one);
    const between = polls.filter((poll) => poll.at >= one.askedAt && poll.at <= at);
    const poll = between.find((call) => call.at >= one.listedAt) ?? between[0];
    // With no poll in between, a full pass has read it first, and all of the time counts.
    return { whole: at - one.askedAt, afterPoll: at - (poll?.at ?? one.askedAt) };
  });
  return {
    whole: spread(times.map(({ whole }) => whole)),
    afterPoll: spread(times.map(({ afterPoll }) => afterPoll)),
  };
}

/** It does not wait for the last pass to end. */
async function inFullPasses(stage, work) {
  let since = "";
  let isWorking = true;
  const passes = async () => {
    for (; isWorking; await delay(250)) {
      if (!(await hasSynced(stage, since))) continue;
      since = new Date().toISOString();
      await stage.api("/sync", {});
    }
  };
  const [result] = await Promise.all([work().finally(() => (isWorking = false)), passes()]);
  return result;
}

/** Polls read the last minute again, so the incidents of an earlier step keep them busy that long. */
async function pollsAreShort(stage) {
  await stage.control("clear-calls");
  await delay(6_000);
  const calls = await stage.control("calls");
  return !calls.some(({ query }) => query?.sortOrder === "desc" && query.startAfter);
}

/** It leaves a full pass running, so it comes last. */
export async function rules(stage) {
  const account = stage.accounts[0].PARAPET_ACCOUNT_ID;
  const [first, second] = await quietDevices(stage, account, 2, "type:workstation,laptop");
  if (second.length < INCIDENTS) throw new Error("There are too few computers to isolate");
  await stage.api(`/accounts/${account}/profile`, { autoContain: true }, "PATCH");
  await stage.api("/automation", { devicesPerAccount: 1_000, devicesInAll: 1_000 }, "PATCH");
  await until("the polls to be short", () => pollsAreShort(stage), 0);
  await readDevices(stage);

  const asks = Object.entries(previews).map(([name, rule]) => [
    name,
    () => stage.json("/rules/preview", { ...rule, accounts: "all" }),
  ]);
  return {
    previews: await interleaved(
      { floor: stage.health, ...Object.fromEntries(asks) },
      { rounds: 20, pauseMs: 100 },
    ),
    quiet: await timeToIsolation(stage, account, first.slice(0, INCIDENTS)),
    inPass: await inFullPasses(stage, () =>
      timeToIsolation(stage, account, second.slice(0, INCIDENTS)),
    ),
  };
}
