import { expect, vi } from "vitest";
import { reportFigures } from "@/lib/model/reports/figures";
import { changeCase } from "@/lib/server/cases/changes";
import { changeIncident } from "@/lib/server/incidents/triage";
import { acceptRisk } from "@/lib/server/patches/accepted-risks";
import { patchProfile } from "@/testing/accounts";
import { onDevices } from "@/testing/devices";
import {
  at,
  figuresFor,
  hotfix,
  loadExploitedFlaws,
  ransomware,
  rollup,
  snapshotAt,
  test,
} from "@/testing/figures";
import { act } from "@/testing/operations";
import { makeRule, noise } from "@/testing/rules";

const bySeverity = (some: object) => ({
  critical: 0,
  high: 0,
  medium: 0,
  low: 0,
  unknown: 0,
  ...some,
});
const none = { count: 0, median: null, p90: null, missed: 0 };
const times = (count: number, seconds: number, missed = 0) => ({
  count,
  median: seconds,
  p90: seconds,
  missed,
});
const noTarget = { acknowledgeMinutes: null, closeMinutes: null };

// September in Auckland is from 31 August, 12:00 UTC, to 30 September, 11:00 UTC: the clocks change in it.
test("every figure of a month in another zone is that of the worked example", async ({
  parapet,
  upstream,
  admin,
}) => {
  const account = parapet.north.accountId;
  await patchProfile(admin, { timeZone: "Pacific/Auckland" });
  await makeRule(admin);
  await loadExploitedFlaws(parapet);
  const a = await upstream.addDevice({ host_name: "A", encryption: 1 });
  const b = await upstream.addDevice({ host_name: "B", encryption: 2 });
  await upstream.addPatch(a, rollup);
  await snapshotAt(parapet, "2026-08-30T00:00:00Z");

  vi.setSystemTime("2026-08-31T11:59:59Z");
  await noise(parapet, "august", { summary: "In August", threatScore: 8 });
  await upstream.addEvents(a, 12, 5);
  vi.setSystemTime("2026-08-31T12:00:00Z");
  const entities = { [b.id]: { type: "endpoint", name: "B" } };
  const first = await noise(parapet, "first", {
    summary: "Stolen <b>token</b>",
    threatScore: 8,
    entities,
  });
  await upstream.addEvents(a, 12, 2);
  await snapshotAt(parapet, "2026-08-31T12:00:00Z");
  vi.setSystemTime("2026-08-31T12:10:00Z");
  await changeIncident(admin, first, { status: "viewed" });
  vi.setSystemTime("2026-08-31T13:00:00Z");
  await changeIncident(admin, first, { status: "closed", disposition: "benign" });

  vi.setSystemTime("2026-09-15T00:00:00Z");
  const c = await upstream.addDevice({ host_name: "C", encryption: 0 });
  await ransomware(parapet, { A: a, C: c });
  await noise(parapet, "noise");
  await snapshotAt(parapet, "2026-09-15T00:00:00Z");
  vi.setSystemTime("2026-09-15T00:05:00Z");
  await changeCase(admin, { account, id: "1" }, { comment: "On it" });
  await onDevices(admin, "isolate", [a, c]);
  await onDevices(admin, "scan", [a]);
  await act(admin, account, {
    command: "blockAddress",
    parameters: { address: "198.51.100.23" },
    comment: "Out",
  });
  await at(parapet, "2026-09-15T00:05:00Z");
  await at(parapet, "2026-09-15T00:06:00Z");
  vi.setSystemTime("2026-09-15T05:00:00Z");
  await changeCase(admin, { account, id: "1" }, { status: "closed", disposition: "truePositive" });
  await onDevices(admin, "release", [a]);
  await at(parapet, "2026-09-15T05:00:00Z");

  vi.setSystemTime("2026-09-30T10:59:59Z");
  await noise(parapet, "last", { summary: "The last", threatScore: 5 });
  await upstream.addEvents(a, 12, 1);
  await upstream.addPatch(b, rollup);
  await upstream.addPatch(b, hotfix);
  await upstream.setFactors(b, [10]);
  await snapshotAt(parapet, "2026-09-30T10:59:59Z");
  vi.setSystemTime("2026-09-30T11:00:00Z");
  await noise(parapet, "october", { summary: "In October", threatScore: 8 });
  await upstream.addEvents(a, 12, 7);
  const until = Date.parse("2026-12-01T00:00:00Z");
  await acceptRisk(admin, account, {
    kind: "patch",
    value: "Hotfix",
    reason: "It breaks the till",
    until,
  });
  await snapshotAt(parapet, "2026-09-30T12:00:00Z");
  await upstream.clearCalls();

  const figures = reportFigures.parse(await figuresFor(parapet, { month: "2026-09" }));

  expect(await upstream.calls()).toEqual([]);
  const days = Array.from(
    { length: 30 },
    (_, index) => `2026-09-${String(index + 1).padStart(2, "0")}`,
  );
  const detected: Record<string, object> = {
    "2026-09-01": { high: 1 },
    "2026-09-15": { critical: 2, low: 1 },
    "2026-09-30": { medium: 1 },
  };
  const before = {
    day: "2026-08-30",
    devices: 2,
    protected: 2,
    encryptable: 2,
    encrypted: 1,
    // The vendor rates A as high, for its critical patch.
    risk: { critical: 0, high: 1, medium: 0, none: 1 },
    patches: { devices: 1, critical: 1, medianAgeDays: 60, olderThan30Days: 1 },
    licences: { used: 2, total: 250 },
  };
  const end = {
    day: "2026-09-30",
    devices: 3,
    protected: 3,
    encryptable: 2,
    encrypted: 1,
    risk: { critical: 1, high: 1, medium: 0, none: 1 },
    patches: { devices: 2, critical: 2, medianAgeDays: 91, olderThan30Days: 2 },
    licences: { used: 3, total: 250 },
  };
  const read: Record<string, object> = {
    "2026-09-01": { ...before, patches: { ...before.patches, medianAgeDays: 61 } },
    "2026-09-15": {
      ...end,
      risk: { critical: 0, high: 1, medium: 0, none: 2 },
      patches: { ...before.patches, medianAgeDays: 76 },
    },
    "2026-09-30": end,
  };
  const hole = Object.fromEntries(Object.keys(end).map((part) => [part, null]));
  expect(figures).toEqual({
    accountName: "Northmill",
    timeZone: "Pacific/Auckland",
    month: "2026-09",
    from: "2026-08-31T12:00:00.000Z",
    to: "2026-09-30T11:00:00.000Z",
    madeAt: "2026-09-30T12:00:00.000Z",
    detections: 3,
    incidents: {
      total: 5,
      bySeverity: bySeverity({ critical: 2, high: 1, medium: 1, low: 1 }),
      byDay: days.map((day) => ({ day, bySeverity: bySeverity(detected[day] ?? {}) })),
      closedByPeople: 3,
      closedByRules: 1,
      open: 1,
      truePositives: 2,
    },
    actions: { devicesIsolated: 2, devicesScanned: 1, addressesBlocked: 1 },
    caseCount: 1,
    cases: [
      {
        number: 1,
        title: "Ransomware on A and 1 more device",
        severity: "critical",
        detectedAt: "2026-09-15T00:00:00.000Z",
        closedAt: "2026-09-15T05:00:00.000Z",
        isOpen: false,
        disposition: "truePositive",
        paragraph:
          "On 15 Sep 2026, 2 related incidents were detected on A and C. The most serious was “Ransomware”, rated critical. " +
          "2 devices were cut off from the network and a scan was started on 1 device. " +
          "The case was closed on 15 Sep 2026 as a real threat. 1 device is cut off now.",
      },
    ],
    severeCount: 1,
    severe: [
      {
        summary: "Stolen <b>token</b>",
        hosts: ["B"],
        severity: "high",
        detectedAt: "2026-08-31T12:00:00.000Z",
        closedAt: "2026-08-31T13:00:00.000Z",
        isOpen: false,
        disposition: "benign",
      },
    ],
    responseTimes: [
      {
        key: "critical",
        target: { acknowledgeMinutes: 15, closeMinutes: 240 },
        count: 2,
        acknowledge: times(2, 300),
        close: times(1, 18_000, 2),
        missed: 2,
        closedByRules: 0,
      },
      {
        key: "high",
        target: { acknowledgeMinutes: 60, closeMinutes: 1_440 },
        count: 1,
        acknowledge: times(1, 600),
        close: times(1, 3_600),
        missed: 0,
        closedByRules: 0,
      },
      {
        key: "medium",
        target: noTarget,
        count: 1,
        acknowledge: none,
        close: none,
        missed: 0,
        closedByRules: 0,
      },
      {
        key: "low",
        target: noTarget,
        count: 1,
        acknowledge: none,
        close: none,
        missed: 0,
        closedByRules: 1,
      },
    ],
    hasBusinessHours: false,
    posture: { end, before, days: days.map((day) => ({ ...(read[day] ?? hole), day })) },
    nextSteps: [
      {
        title: "Install Rollup",
        why: "Ransomware uses CVE-2099-1001. Critical, on 2 devices.",
        devices: 2,
      },
      { title: "Turn protection back on", why: "Critical, on 1 device.", devices: 1 },
    ],
    exploited: {
      listDate: "2026-08-28T00:00:00.000Z",
      total: 2,
      items: [
        {
          cve: "CVE-2099-1001",
          product: "Quillpad",
          devices: 2,
          ransomware: true,
          accepted: false,
        },
        { cve: "CVE-2099-1002", product: "Reader", devices: 1, ransomware: false, accepted: true },
      ],
    },
    acceptedRisks: [
      {
        title: "Hotfix",
        reason: "It breaks the till",
        since: "2026-09-30T11:00:00.000Z",
        until: "2026-12-01T00:00:00.000Z",
      },
    ],
    licences: [
      {
        product: "Endpoint Protection, Detection and Response",
        used: 3,
        total: 250,
        expires: "2027-06-30T00:00:00.000Z",
      },
    ],
    notRead: [
      "Incidents were not monitored on 2 to 14 Sep 2026 and 16 to 29 Sep 2026.",
      "Incidents were monitored for only a part of 1 Sep 2026, 15 Sep 2026 and 30 Sep 2026.",
      "Incidents from those times are counted if they could be read later.",
      "Not all detections could be read, so there may have been more.",
      "There is no record of protection, encryption, risk, patches and licences for 2 to 14 Sep 2026 and 16 to 29 Sep 2026.",
    ],
  });
});

test("no word of another account is in the figures, nor a rule's name, a reason or an error", async ({
  parapet,
  upstream,
  admin,
}) => {
  const [account, other] = [parapet.north.accountId, parapet.harbour.accountId];
  await parapet.connect(parapet.harbour);
  await makeRule(admin, { name: "Harbour's printers", reason: "Harbour asked" });
  await loadExploitedFlaws(parapet);
  const a = await upstream.addDevice({ host_name: "A" });
  const b = await upstream.addDevice({ host_name: "B" });
  const theirs = await upstream.addDevice({ host_name: "HARBOUR-1", account: other });
  await upstream.addPatch(a, hotfix);
  await upstream.addPatch(theirs, { ...rollup, patch_name: "Harbour's rollup" });
  await upstream.addEvents(theirs, 12, 4);
  await at(parapet, "2026-08-30T00:00:00Z");
  vi.setSystemTime("2026-08-30T00:01:00Z");
  await ransomware(parapet, { A: a, B: b, "HARBOUR-1": theirs });
  await noise(parapet, "noise");
  await noise(parapet, "theirs", { account: other, summary: "Harbour's leak", threatScore: 8 });
  await at(parapet, "2026-08-30T00:01:00Z");
  await changeCase(admin, { account, id: "1" }, { comment: "The same as at Harbour" });
  await onDevices(admin, "isolate", [a, theirs], { reason: "It came from Harbour" });
  const until = Date.parse("2026-12-01T00:00:00Z");
  await acceptRisk(admin, other, {
    kind: "cve",
    value: "CVE-2099-1002",
    reason: "Harbour's till",
    until,
  });
  await at(parapet, "2026-08-30T00:01:00Z");
  await snapshotAt(parapet, "2026-08-30T00:02:00Z");
  await parapet.services.db
    .updateTable("syncStates")
    .set({ trouble: "The key of Harbour was refused." })
    .execute();

  const figures = await figuresFor(parapet, { month: "2026-08" });

  expect(JSON.stringify(figures)).not.toMatch(new RegExp(`harbour|${other}|2099-1001`, "i"));
  expect(figures).toMatchObject({
    detections: 0,
    incidents: { total: 3, closedByRules: 1 },
    actions: { devicesIsolated: 1 },
    cases: [
      {
        paragraph: expect.stringContaining(
          "1 device was cut off from the network. The case is still open.",
        ),
      },
    ],
    exploited: { items: [{ cve: "CVE-2099-1002", accepted: false }] },
    nextSteps: [{ title: "Install Hotfix" }],
    notRead: expect.arrayContaining([expect.stringMatching(/^Not all incidents could be read/)]),
  });
});
