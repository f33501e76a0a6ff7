import { expect } from "vitest";
import { incidentReport } from "@/components/incidents/export/incident-report";
import { toMarkdown } from "@/lib/model/reports/markdown";
import { getIncidentContext } from "@/lib/api/investigation";
import { insertGrant } from "@/lib/db/mfa/grants";
import { countedLists, tallyWords, type Tally } from "@/lib/model/investigation/incident-context";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Person } from "@/lib/model/people/people";
import { HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { servedDevices } from "@/lib/server/devices/lists";
import { servedEvents } from "@/lib/server/events/list";
import { mirroredIncident } from "@/lib/server/incidents/detail";
import { servedIncidents } from "@/lib/server/incidents/list";
import { uploadCatalogue } from "@/lib/server/exploited/editions";
import { servedMissingPatches } from "@/lib/server/patches/lists";
import { postureTest, test, type InProcess } from "@/testing/in-process";
import { admin, md5 } from "@/testing/operations";
import { daysAgo } from "@/testing/times";
import { contextOfIncident } from "./incident-context";

const contextOf = async (parapet: InProcess, key: RecordKey, person?: Partial<Person>) =>
  getIncidentContext.response.parse(await contextOfIncident(parapet.as(person), key));

const on = ({ id }: { id: string }, name?: string) => ({
  entities: { [id]: { type: "endpoint", name } },
});
const ago = (milliseconds: number) => toIso(Date.now() - milliseconds);
const sha256 = "ab".repeat(32);
const eventId = "0b8f6a52-77c1-4d0e-9a43-5f2d1c9e7b10";

function grant({ services, north }: InProcess, username: string, more: object = {}) {
  const at = services.now();
  return insertGrant(services.db, {
    account: north.accountId,
    id: username,
    username,
    email: null,
    hours: 4,
    at,
    reason: "Ticket 4711",
    identityCheck: "callBack",
    by: "helpdesk@corp.example",
    warnings: "[]",
    state: "granted",
    tries: 1,
    until: at + 4 * HOUR,
    deadline: null,
    note: null,
    sealedCodes: null,
    linkDigest: null,
    ...more,
  });
}

postureTest(
  "an incident's device, events and patches come from the mirror, and each count is its list's total",
  async ({ parapet, upstream }) => {
    const laptop = await upstream.addDevice({ host_name: "FIN-1", isolation_state: 1 });
    const other = await upstream.addDevice({ host_name: "FIN-2" });
    await upstream.setFactors(laptop, [40]);
    for (const index of [1, 2, 3, 4])
      await upstream.addPatch(laptop, { patch_id: `p${index}`, patch_criticality: 201 });
    await upstream.addPatch(laptop, {
      patch_id: "minor",
      patch_criticality: 204,
      patch_cve_ids: ["CVE-2099-1001"],
    });
    for (const minutes of [1, 2, 3, 4, 5, 59, 65])
      await upstream.addEvent(laptop, 1, { date: ago(minutes * MINUTE).slice(0, 19) });
    await upstream.addEvent(other, 1, { hash: md5.toUpperCase() });
    await upstream.addEvent(other, 18, { id: eventId });
    const incident = await upstream.addIncident({
      ...on(laptop),
      timestamp: ago(2 * MINUTE),
      threatDetails: { md5 },
      events: [eventId.toUpperCase(), "elsewhere"],
      threatMetadata: [],
    });
    await parapet.pass();
    await upstream.clearCalls();

    const { devices, indicators, namedEvents } = await contextOf(parapet, incident);

    expect(await upstream.calls()).toEqual([]);
    expect(devices).toMatchObject([
      {
        match: "id",
        device: { hostName: "FIN-1", isolation: "isolated", protection: "enabled" },
        criticalPatches: { total: 4, incomplete: [] },
        exploitedPatches: {
          total: 0,
          incomplete: [{ reason: expect.stringContaining("not known") }],
        },
        events: { total: 6, incomplete: [] },
      },
    ]);
    expect(devices[0]?.device.riskFactors).not.toEqual([]);
    expect(namedEvents).toMatchObject({ items: [{ eventId }], unmatched: ["elsewhere"] });
    expect(indicators).toMatchObject([
      {
        value: md5,
        incidents: { total: 1, items: [] },
        events: { total: 1 },
        devices: { total: 2, items: [{ hostName: "FIN-2" }] },
      },
    ]);
    const listed = async <Item>(served: ServedList<Item>, tally?: Tally) =>
      (await parapet.page(served, { ...tally?.search })).total;
    expect(await listed(servedMissingPatches, devices[0]?.criticalPatches)).toBe(4);
    expect(await listed(servedEvents, devices[0]?.events)).toBe(6);
    expect(await listed(servedEvents, indicators[0]?.events)).toBe(1);
    expect(await listed(servedDevices, indicators[0]?.devices)).toBe(2);

    const list = JSON.stringify({ vulnerabilities: [{ cveID: "CVE-2099-1001" }] });
    await uploadCatalogue(parapet.as(), new TextEncoder().encode(list), false);
    expect((await contextOf(parapet, incident)).devices).toMatchObject([
      { exploitedPatches: { total: 1, incomplete: [] }, ransomwarePatches: { total: 0 } },
    ]);
    expect(await listed(servedIncidents, indicators[0]?.incidents)).toBe(1);
  },
);

test("a hash is followed into the person's other accounts and no further, and a private address into none", async ({
  parapet,
  upstream,
}) => {
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  await parapet.connect(parapet.harbour);
  const threatDetails = { md5, sha256, remoteAddress: "10.9.8.7" };
  await upstream.addDevice({ host_name: "HOLDER", ip_address: "10.9.8.7" });
  await upstream.addDevice({ host_name: "TWIN" });
  await upstream.addDevice({ host_name: "TWIN" });
  await upstream.addDevice({ host_name: "OPS-1", ip_address: "10.9.8.7", account: harbour });
  const incident = await upstream.addIncident({
    id: "same",
    threatDetails,
    threatMetadata: [],
    ...on({ id: "x" }, "TWIN"),
  });
  await upstream.addIncident({
    id: "same",
    account: harbour,
    threatDetails: { md5, sha256 },
    ...on({ id: "y" }, "ops-1"),
  });
  await parapet.pass();

  const whole = await contextOf(parapet, incident);
  expect(whole.unmatchedEndpoints.names).toEqual(["TWIN"]);
  expect(whole.indicators).toMatchObject([
    {
      kind: "hash",
      twins: [sha256],
      incidents: { total: 2, items: [{ account: harbour, id: "same" }] },
      devices: { total: 1, items: [{ account: harbour, hostName: "OPS-1" }] },
    },
    { kind: "address", devices: { total: 1, items: [{ hostName: "HOLDER" }] } },
  ]);

  const limited = await contextOf(parapet, incident, { scope: [north] });
  expect(limited.indicators[0]).toMatchObject({ incidents: { total: 1 }, devices: { total: 0 } });
  expect(JSON.stringify(limited)).not.toContain(harbour);
  await expect(contextOf(parapet, incident, { scope: [harbour] })).rejects.toThrow("no incident");
});

test("a user is one person under any spelling, and only the ledger's readers learn who granted access", async ({
  parapet,
  upstream,
}) => {
  const incident = await upstream.addIncident({
    user: "CORP\\Ana",
    threatDetails: { userName: "ana" },
  });
  for (const user of ["ana", "ana@corp.example", "OTHER\\ANA", "anabel", "a*"])
    await upstream.addIncident({ user, threatDetails: {} });
  const byAddress = await upstream.addIncident({ user: "B.Ng@corp.example", threatDetails: {} });
  const starred = await upstream.addIncident({ user: 'a*" OR user:ana', threatDetails: {} });
  await parapet.pass();
  const userOf = async (key: RecordKey, person?: Partial<Person>) =>
    (await contextOf(parapet, key, person)).users;

  expect(await userOf(incident)).toMatchObject([
    { name: "CORP\\Ana", otherIncidents: { total: 2 }, forgotToken: null },
  ]);
  expect(await userOf(starred)).toMatchObject([{ otherIncidents: { total: 0 } }]);

  await grant(parapet, "ana");
  await grant(parapet, "bng", { email: "b.ng@corp.example", state: "unknown" });
  expect(await userOf(incident)).toMatchObject([
    { forgotToken: { inForce: true, certain: true, ledger: null } },
  ]);
  expect(await userOf(byAddress, admin)).toMatchObject([
    { forgotToken: { certain: false, ledger: { q: "user:bng", by: "helpdesk@corp.example" } } },
  ]);

  parapet.advance(5 * HOUR);
  expect(await userOf(incident)).toMatchObject([{ forgotToken: { inForce: false } }]);
});

postureTest(
  "what is unlicensed, too old, stale or not permitted is never called none, in the report either",
  async ({ parapet, upstream }) => {
    const laptop = await upstream.addDevice({ host_name: "FIN-1" });
    const old = await upstream.addIncident({ ...on(laptop), timestamp: daysAgo(20) });
    const recent = await upstream.addIncident(on(laptop));
    await upstream.setFault("error", { status: 403, path: "patch" });
    await parapet.pass();
    const deviceOf = async (key: RecordKey, person?: Partial<Person>) =>
      (await contextOf(parapet, key, person)).devices[0]!;
    const reasons = ({ incomplete }: Tally) => incomplete.map(({ reason }) => reason).join(" ");

    expect(tallyWords((await deviceOf(recent)).events, countedLists.events)).toBe("No events");
    expect(reasons((await deviceOf(old)).events)).toContain("holds no events from before");
    const { criticalPatches } = await deviceOf(recent, { role: "helpdesk" });
    expect(reasons(criticalPatches)).toBe("Your role may not read missing patches.");

    const report = incidentReport(
      { origin: "https://parapet.example", timeZone: "UTC", accountName: () => "Northmill" },
      {
        incident: await mirroredIncident(parapet.as(), old),
        context: await contextOf(parapet, old),
        operations: "The database is away.",
        by: "ana@corp.example",
        at: "2026-03-01T09:30:00Z",
      },
    );
    const markdown = toMarkdown(report);
    expect(markdown).toContain("**Patches:** Missing patches not known");
    expect(markdown).toContain("**Within an hour:** Events not known");
    expect(markdown).toContain("Requests made in Parapet could not be read. The database is away.");
    expect(markdown).toContain("**Report made:** 1 Mar 2026, 09:30:00 UTC by `ana@corp.example`");
    expect(markdown).not.toContain("No action is on record");

    parapet.advance(HOUR);
    expect(reasons((await deviceOf(recent)).events)).toContain("has not been read lately");
  },
);

test("an incident with very many values has the first few looked up, and says so", async ({
  parapet,
  upstream,
}) => {
  const hashes = Array.from({ length: 8 }, (_, index) => String(index).repeat(32));
  const incident = await upstream.addIncident({
    user: '"'.repeat(5_000),
    threatDetails: { hashes },
    entities: {},
    threatMetadata: [],
  });
  await parapet.pass();
  const { indicators, omitted } = await contextOf(parapet, incident);
  expect(indicators.filter(({ kind }) => kind === "hash")).toHaveLength(5);
  expect(omitted).toEqual(["3 hashes"]);
});
