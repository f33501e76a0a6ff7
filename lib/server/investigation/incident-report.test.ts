import { expect } from "vitest";
import { incidentReport, type ReportInput } from "@/components/incidents/export/incident-report";
import { toMarkdown } from "@/lib/model/reports/markdown";
import { listQuery } from "@/lib/api/list-route";
import type { RecordKey } from "@/lib/model/lists/list";
import { serveList } from "@/lib/server/core/lists/serve-list";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { servedOperations } from "@/lib/server/core/operations/list";
import { servedDevices } from "@/lib/server/devices/lists";
import { liveIncident } from "@/lib/server/incidents/detail";
import { contain, infected } from "@/testing/containment";
import { test, type InProcess } from "@/testing/in-process";
import { admin, later } from "@/testing/operations";
import { makeRule, noise, test as ruleTest } from "@/testing/rules";
import { contextOfIncident } from "./incident-context";

async function markdownOf(parapet: InProcess, key: RecordKey, more: Partial<ReportInput> = {}) {
  const accountName = (id: string) => (id === key.account ? "Northmill" : "Harbour");
  const report = incidentReport(
    { origin: "https://parapet.example", timeZone: "UTC", accountName },
    {
      incident: await liveIncident(parapet.as(), key),
      context: await contextOfIncident(parapet.as(), key),
      operations: [],
      by: "ana@corp.example",
      at: "2026-03-01T09:30:00Z",
      ...more,
    },
  );
  return toMarkdown(report);
}

async function csvOf<Item>(parapet: InProcess, list: ServedList<Item>, account?: string) {
  const query = listQuery.parse({ format: "csv", account });
  return ((await serveList(parapet.as(admin), list, query)) as Response).text();
}

test("a report and one account's exports name no other customer that shares a containment", async ({
  parapet,
  upstream,
}) => {
  const account = parapet.harbour.accountId;
  await parapet.connect(parapet.harbour);
  const own = await upstream.addDevice({ host_name: "FIN-1", type: 2 });
  const foreign = await upstream.addDevice({ host_name: "DOCK-7", type: 2, account });
  const incident = await upstream.addIncident(infected(own.id, "FIN-1"));
  await upstream.addIncident({ ...infected(foreign.id, "DOCK-7"), account, summary: "Crane" });
  await parapet.pass();
  const request = { devices: [own, foreign], reason: "Also at Harbour" };
  const containment = await later(parapet, await contain(parapet.as(admin), incident, request));

  const markdown = await markdownOf(parapet, incident, { operations: [containment] });

  expect(containment.accounts).toHaveLength(2);
  expect(markdown).not.toMatch(new RegExp(`Harbour|DOCK|Crane|${account}|2 devices`, "i"));
  expect(markdown).toContain("**Seen in, counting this one:** [1 incident]");
  expect(markdown).toMatch(/Isolate 1 device\n +- `FIN-1`/);

  const exportsOf = (only?: string) =>
    Promise.all([csvOf(parapet, servedOperations, only), csvOf(parapet, servedDevices, only)]);
  for (const csv of await exportsOf()) expect(csv).toContain("Also at Harbour");
  for (const csv of await exportsOf(incident.account)) {
    expect(csv).toContain(incident.account);
    expect(csv).not.toMatch(new RegExp(`Harbour|${account}`));
  }
});

ruleTest("a report and one account's exports never name a rule", async ({ parapet, admin }) => {
  await parapet.pass();
  const ofTwo = { name: "As at Harbour", reason: "Harbour asked" };
  await makeRule(admin, ofTwo);
  const assigning = { kind: "assign", assignee: "admin@corp.example" };
  await makeRule(admin, { ...ofTwo, mode: "observe", action: assigning });
  const incident = await noise(parapet, "a");
  await parapet.pass();
  const detail = await liveIncident(admin, incident);

  const markdown = await markdownOf(parapet, incident, { incident: detail });

  expect(JSON.stringify(detail.history)).toContain("As at Harbour");
  expect(markdown).toContain("A rule set the status to Closed");
  expect(markdown).not.toMatch(/Harbour|Would have/);
  expect(await csvOf(parapet, servedOperations, incident.account)).not.toContain("Harbour");
});

test("a report says first that it is a saved copy, if the upstream could not be read", async ({
  parapet,
  upstream,
}) => {
  const incident = await upstream.addIncident();
  await parapet.pass();

  expect(await markdownOf(parapet, incident)).not.toContain("saved copy");
  expect(await markdownOf(parapet, incident, { readFailure: "It is down." })).toMatch(
    /^# .*\n\n- \*\*Not current:\*\* This is a saved copy from .* It is down\./,
  );
});
