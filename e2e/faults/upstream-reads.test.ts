// Every mirrored resource at once, under each fault of each service.
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import { servedActions } from "@/lib/server/actions/lists";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { syncReport } from "@/lib/server/core/sync/report";
import { scheduleSync } from "@/lib/server/core/sync/schedule";
import { servedDevices, servedUnmanaged } from "@/lib/server/devices/lists";
import { servedEvents } from "@/lib/server/events/list";
import { servedIncidents } from "@/lib/server/incidents/list";
import { overviewOf } from "@/lib/server/overview/overview";
import { servedMissingPatches } from "@/lib/server/patches/lists";
import { riskDashboardOf } from "@/lib/server/risk/dashboard";
import { servedInstallations } from "@/lib/server/software/lists";
import { mirroredResources } from "@/lib/server/start/resources";
import { servedTasks } from "@/lib/server/tasks/mirror";
import { openForFaults, servicePaths, underEachFault } from "@/testing/faults";
import type { InProcess } from "@/testing/in-process";

const endpointLists = "devices risks unmanaged tasks events patches software".split(" ");
const endpointCards = [
  ..."overdueIsolations unprotectedDevices unmanagedDevices endingLicences detections".split(" "),
  ..."affectedDevices levels trend factors fixFirst".split(" "),
];
const endpointResources = [
  ..."devices protection unmanaged-devices tasks riskLevels riskFactors riskSummary".split(" "),
  ..."riskTrend detectedRisks securityOverview eventCounters licences events".split(" "),
  ..."patches software".split(" "),
];
const incidentCards = ["criticalIncidents", "incidents", "affectedDevices"];
const both = ["incidents", "actions"];

/** What must say that it is incomplete while each service is out, and nothing else may. */
const marked = {
  nothing: { resources: [], lists: [], cards: [] },
  incidents: { resources: both, lists: both, cards: incidentCards },
  endpoint: { resources: endpointResources, lists: endpointLists, cards: endpointCards },
  token: {
    resources: [...both, ...endpointResources],
    lists: [...both, ...endpointLists],
    cards: [...new Set([...incidentCards, ...endpointCards])],
  },
};

/** Three of everything, so that a page of two ends in the middle of each list. */
async function stock({ upstream }: InProcess) {
  for (const device of await upstream.addDevices(3)) {
    await upstream.addIncident();
    await upstream.addAction({ command: "blockAddress", status: "performed" });
    await upstream.addUnmanagedDevice();
    await upstream.addTask();
    await upstream.addEvent(device, 1);
    await upstream.setFactors(device, [10, 20]);
    for (const name of ["Reader", "Browser", "Archiver"]) {
      await upstream.addPatch(device, { patch_id: name, patch_name: name });
      await upstream.addSoftware(device, { name });
    }
  }
}

async function survey(parapet: InProcess) {
  const page = <Item>(served: ServedList<Item>, q?: string) => parapet.page(served, { q });
  const lists = {
    incidents: await page(servedIncidents),
    actions: await page(servedActions),
    devices: await page(servedDevices),
    risks: await page(servedDevices, "risk:critical,high,medium"),
    unmanaged: await page(servedUnmanaged),
    tasks: await page(servedTasks),
    events: await page(servedEvents),
    patches: await page(servedMissingPatches),
    software: await page(servedInstallations),
  };
  const overview = await overviewOf(parapet.as(), { days: 7 });
  const risk = await riskDashboardOf(parapet.as(), { days: 7 });
  const { items } = await syncReport(parapet.as());
  const incomplete = (parts: Record<string, { incomplete: unknown[] }>) =>
    Object.keys(parts).filter((name) => parts[name]?.incomplete.length);
  return {
    overview,
    risk,
    stored: {
      totals: Object.values(lists).map(({ total }) => total),
      rows: Object.values(lists).map((list) => list.items),
      malware: overview.detections.find(({ type }) => type === "malware")?.count,
      factors: risk.factors.map(({ factor, devices, reported }) => [factor, devices, reported]),
      trend: risk.trend.at(-1),
    },
    marked: {
      resources: incomplete(Object.fromEntries(items.map((one) => [one.resource, one]))),
      lists: incomplete(lists),
      cards: incomplete({ ...overview.cards, ...risk.cards }),
    },
  };
}

async function readEverything(parapet: InProcess) {
  const { db, now } = parapet.services;
  await scheduleSync(db, [parapet.north.accountId], now(), mirroredResources);
  await parapet.pass(0);
}

const sorted = (marks: Record<string, string[]>, except = "") =>
  Object.values(marks).map((names) => names.filter((name) => name !== except).sort());

const posture = { posture: true, stillClock: true };

underEachFault(
  "no service's fault loses a record or looks clear, and the other services go on",
  posture,
  async (fault, parapet, expect) => {
    const { upstream } = parapet;
    await stock(parapet);
    await parapet.connect();
    // On a busy machine a healthy call can miss a hang's short time-out too, so the step is repeated.
    async function surveyAfter(marks: string[][], step: () => Promise<void>) {
      for (let tries = fault === "hang" ? 5 : 1; ; tries -= 1) {
        await step();
        const found = await survey(parapet);
        if (tries > 1 && !isDeepStrictEqual(sorted(found.marked), marks)) continue;
        expect(sorted(found.marked)).toEqual(marks);
        return found;
      }
    }
    async function recover() {
      await upstream.clearFaults();
      return surveyAfter(sorted(marked.nothing), () => parapet.pass(MINUTE));
    }

    await upstream.setFault(fault, { path: servicePaths.token });
    await readEverything(parapet);
    const unread = await survey(parapet);
    expect(sorted(unread.marked)).toEqual(sorted(marked.token));
    expect(unread.overview).toMatchObject({
      attention: { criticalIncidents: null, unprotectedDevices: null, unmanagedDevices: null },
      endingLicences: null,
      incidents: null,
      detections: [],
    });
    expect(unread.risk.levels).toEqual({ critical: null, high: null, medium: null, none: null });
    const { stored } = await recover();
    expect(stored).toMatchObject({ totals: [3, 3, 3, 3, 3, 3, 3, 9, 9], malware: 3 });

    for (const service of ["incidents", "endpoint", "token"] as const) {
      if (service === "token") await upstream.expireTokens();
      await upstream.setFault(fault, { path: servicePaths[service] });
      // The specification makes `null` from the event export an empty list.
      const except = fault === "nullBody" && service === "endpoint" ? "events" : "";

      const during = await surveyAfter(sorted(marked[service], except), async () => {
        await upstream.clearCalls();
        await readEverything(parapet);
      });

      expect(during.stored, service).toEqual(stored);
      const exports = (await upstream.calls()).filter(({ path }) => path.includes("/export/"));
      if (service !== "incidents" && !except) expect(exports.length).toBeLessThanOrEqual(3);
      expect((await recover()).stored, `after ${service}`).toEqual(stored);
    }
  },
);

test("the same page for ever ends each pass, and takes away nothing that is held", async (context) => {
  const parapet = await openForFaults(context, posture);
  const { upstream } = parapet;
  await stock(parapet);
  await parapet.connect();
  await parapet.pass();
  const { stored } = await survey(parapet);

  await upstream.setQuirks({ ignoreCursor: true, largestPage: 1 });
  // A record goes after two whole passes without it, and these must not count as such.
  for (let pass = 0; pass < 3; pass += 1) await readEverything(parapet);

  const during = await survey(parapet);
  expect(during.stored).toEqual(stored);
  expect(during.marked.resources).toEqual([
    ...["incidents", "actions", "devices", "protection", "unmanaged-devices", "tasks"],
    ...["riskLevels", "riskFactors", "patches", "software"],
  ]);
  expect(sorted(during.marked)[1]).toEqual(sorted(marked.token, "events")[1]);

  await upstream.setQuirks({ ignoreCursor: false, largestPage: null });
  await parapet.pass(HOUR);
  expect((await survey(parapet)).marked).toEqual(marked.nothing);
});

test("a device keeps a risk factor whose list stops short of it", async (context) => {
  const parapet = await openForFaults(context, posture);
  const { upstream } = parapet;
  const [first, second] = await upstream.addDevices(2);
  await upstream.setFactors(first!, [10]);
  await upstream.setFactors(second!, [10, 20]);
  await parapet.connect();
  await parapet.pass();
  const { stored } = await survey(parapet);

  await upstream.setQuirks({ ignoreCursor: true, largestPage: 1 });
  await readEverything(parapet);

  expect((await survey(parapet)).stored.factors).toEqual(stored.factors);
});
