import { expect } from "vitest";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Call } from "@/simulator/control/client";
import { test, type InProcess } from "@/testing/in-process";
import { admin } from "@/testing/operations";
import { ADDRESS, APPLIED_BUT_FAILED, Simulation, type Request } from "@/testing/simulation";
import { receipt } from "./request";

/** `SIMULATION_SEEDS=100` tries more. */
const seeds = Array.from({ length: Number(process.env.SIMULATION_SEEDS ?? 3) }, (_, n) => n + 1);

const numberIn = (text: string) => Number(/#(\d+)/.exec(text)?.[1] ?? NaN);

/** The requests that Parapet says were done to a record, oldest first. */
async function confirmedOn(parapet: InProcess, requests: Request[], { id }: RecordKey) {
  const confirmed: Request[] = [];
  for (const request of requests) {
    const { operation, changed } = request;
    const { targets = [] } = operation ? await receipt(parapet.as(admin), operation.id) : {};
    const isConfirmed = targets.some((one) => one.id === id && one.outcome === "confirmed");
    if (isConfirmed || changed?.id === id) confirmed.push(request);
  }
  return confirmed;
}

function appliedCalls(calls: Call[], path: RegExp, naming: string) {
  return calls
    .map((call, index) => ({ ...call, index, text: JSON.stringify(call.body ?? "") }))
    .filter((call) => call.method === "POST" && path.test(call.path) && call.text.includes(naming))
    .filter(({ status }) => status !== null && (status < 300 || status === APPLIED_BUT_FAILED));
}

/** A release carries no text, so its call is put down to the request that would suit Parapet best. */
function appliedToDevice(calls: Call[], requests: Request[], confirmed: Request[], id: string) {
  let releases = requests.filter(
    ({ operation }) =>
      operation?.kind === "release" && operation.targets.some((one) => one.id === id),
  );
  const applied = appliedCalls(calls, /isolation$/, id);
  let latest = 0;
  return applied.map(({ text, index }, position) => {
    if (!Number.isNaN(numberIn(text))) return (latest = numberIn(text));
    const later = applied.slice(position + 1).map((call) => numberIn(call.text));
    const nextIsolation = later.find((number) => !Number.isNaN(number)) ?? Infinity;
    const possible = releases
      .filter(
        ({ callsBefore, number }) =>
          callsBefore <= index && number >= latest && number < nextIsolation,
      )
      .sort((a, b) => a.number - b.number);
    const release = possible.find((one) => confirmed.includes(one)) ?? possible[0];
    releases = releases.filter((one) => one !== release);
    return (latest = release?.number ?? 0);
  });
}

function check(record: string, applied: number[], confirmed: Request[], story: string) {
  const unclaimed = [...applied];
  const neverApplied = confirmed
    .map(({ number }) => number)
    .filter(
      (number) => !unclaimed.includes(number) || !unclaimed.splice(unclaimed.indexOf(number), 1),
    );
  expect(neverApplied, `Confirmed on ${record}, and never applied${story}`).toEqual([]);
  expect(applied, `An earlier request overwrote a later one on ${record}${story}`).toEqual(
    applied.toSorted((a, b) => a - b),
  );
}

test.for(seeds)(
  "nothing is confirmed that was not applied, and no earlier request overwrites a later one (seed %i)",
  async (seed, { parapet, upstream }) => {
    const simulation = new Simulation(parapet, seed);
    await simulation.run(50);
    const { requests, incidents, devices } = simulation;
    const story = `, after:\n${simulation.story.join("\n")}\n`;
    const calls = await upstream.calls();
    const { items } = await parapet.list();

    for (const incident of incidents) {
      const confirmed = await confirmedOn(parapet, requests, incident);
      const statuses = confirmed.filter(({ assignee }) => assignee === undefined);
      const applied = (await upstream.commentsOf(incident)).map(({ comment }) => numberIn(comment));
      check(incident.id, applied, statuses, story);

      const shown = items.find(({ id }) => id === incident.id);
      const assigned = confirmed.findLast(({ assignee }) => assignee !== undefined);
      expect(shown?.assignee, `Assignee of ${incident.id}${story}`).toBe(
        assigned?.assignee ?? null,
      );
      const verdict = statuses.find(({ number }) => number === applied.at(-1));
      if (verdict)
        expect(shown?.disposition, `Disposition of ${incident.id}${story}`).toBe(
          verdict.disposition ?? null,
        );
    }
    for (const device of devices) {
      const confirmed = await confirmedOn(parapet, requests, device);
      check(device.id, appliedToDevice(calls, requests, confirmed, device.id), confirmed, story);
    }
    const blocks = appliedCalls(calls, /actions$/, ADDRESS).map(({ text }) => numberIn(text));
    check(ADDRESS, blocks, await confirmedOn(parapet, requests, simulation.intrusion), story);
  },
);
