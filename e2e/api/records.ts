// One record of each kind in the first account, and a valid input for each route that needs one.
import { expect, vi } from "vitest";
import type { Route } from "@/lib/api/route";
import { apiClient } from "@/testing/api-client";
import type { RunningConsole } from "@/testing/console";
import { png } from "@/testing/logos";
import { withEntities } from "@/testing/operations";
import { caseInputs } from "./case-records";
import { mfaInputs } from "./mfa-records";
import { peopleInputs } from "./people-records";
import { reportInputs } from "./report-records";
import { ruleInputs } from "./rule-records";
import { watchlistInputs } from "./watchlist-records";
import { webhookInputs } from "./webhook-records";

export interface Input {
  params?: Record<string, string>;
  query?: object;
  /** An object names records of the account; text is sent as it is, and names none by its key. */
  body?: object | string;
}

export async function recordsIn(parapet: RunningConsole) {
  const admin = apiClient(parapet, parapet.tokens.admin);
  const [first] = parapet.accounts;
  const incident = await parapet.upstream.addIncident({
    summary: "Only for insiders",
    rule: "Inside rule",
    ...withEntities,
  });
  const incidentPath = `/accounts/${incident.account}/incidents/${incident.id}`;
  expect(
    (await admin(`${incidentPath}/comments`, { body: { text: "Inside comment" } })).status,
  ).toBe(200);

  const block = { command: "blockAddress", parameters: { address: "203.0.113.77" } };
  const { account } = incident;
  const action = await parapet.upstream.addAction({
    ...block,
    incidentId: incident.id,
    status: "performed",
  });
  await admin(`/accounts/${account}/actions`);
  const view = { list: "incidents", name: "Inside view", shared: true, account };
  const savedView = {
    params: { id: (await admin("/views", { body: { ...view, name: "Inside view 2" } })).json.id },
  };

  const analyst = apiClient(parapet, parapet.tokens.analyst);
  const waiting = async () => ({
    params: { id: (await analyst(`/accounts/${account}/actions`, { body: block })).json.id },
  });
  const assignment = {
    kind: "assign",
    targets: [{ account, id: "missing" }],
    options: { assignee: null },
  };
  const failed = { params: { id: (await admin("/operations", { body: assignment })).json.id } };
  await vi.waitUntil(
    async () => (await admin(`/operations/${failed.params.id}`)).json.state === "finished",
    30_000,
  );

  const device = await parapet.upstream.addDevice({
    host_name: "INSIDE-PC",
    description: "Inside desk",
  });
  await parapet.upstream.addUnmanagedDevice({ host_name: "Inside printer" });
  await parapet.upstream.addEvent(device, 1, { event_id: 7001, item_name: "Inside threat" });
  await parapet.upstream.addPatch(device, {
    patch_name: "Inside patch",
    patch_cve_ids: ["CVE-2099-7001"],
  });
  await parapet.upstream.addSoftware(device, { name: "Inside program" });
  await admin("/sync", { method: "POST" });
  for (const list of ["/devices", "/events", "/patches", "/software"]) {
    await vi.waitUntil(async () => (await admin(list)).json.total > 0, 30_000);
  }
  await admin("/operations", {
    body: { kind: "isolate", targets: [device], reason: "Inside reason" },
  });
  const [configuration] = await parapet.upstream.configurations();

  const task = await parapet.upstream.addTask(
    { name: "Inside task" },
    { jobs: [{ statuses: [{}], results: [{}] }] },
  );
  const onJob = { params: { account, type: "scan", id: task.id, jobId: task.jobIds[0] ?? "" } };
  await admin(`/accounts/${account}/tasks/scan/${task.id}`);
  const calendar = { cron: "0 22 29 2 *", timeZone: "UTC" };
  const schedule = { name: "Inside schedule", targets: [device], ...calendar };
  const scheduled = async () => ({
    params: { id: (await admin("/schedules", { body: schedule })).json.id },
  });
  const onSchedule = await scheduled();

  const { accessId, accessPassword, apiKey } = first;
  const third = {
    name: "Third",
    url: parapet.upstreamUrl,
    accountId: "ACC-3",
    accessId,
    accessPassword,
    apiKey,
  };
  const unread = { ...third, accountId: "ACC-4", incidents: false, endpoint: false };
  const spare = { params: { id: (await admin("/connections", { body: unread })).json.id } };

  const acceptance = (value: string) => ({
    kind: "cve",
    value,
    reason: "Inside reason",
    until: "2100-01-01T00:00:00Z",
  });
  const accepted = async (cve: string) => {
    const { json } = await admin(`/accounts/${account}/accepted-risks`, { body: acceptance(cve) });
    return { params: { account, id: json.id } };
  };

  const { logoId } = (await admin("/branding/logo", { body: png(8, 8) })).json;

  const onAccount = { params: { account } };
  const onIncident = { params: { ...incident } };
  const inputs: Record<string, Input> = {
    "GET /accounts/{account}/incidents/{id}": onIncident,
    "PATCH /accounts/{account}/incidents/{id}": { ...onIncident, body: { status: "viewed" } },
    "POST /accounts/{account}/incidents/{id}/comments": { ...onIncident, body: { text: "Noted" } },
    "GET /accounts/{account}/incidents/{id}/context": onIncident,
    "GET /incidents/groups": { query: { by: "rule" } },
    "GET /accounts/{account}/incidents/{id}/actions": onIncident,
    "GET /accounts/{account}/incidents/{id}/actions/{actionId}": {
      params: { ...incident, actionId: action.id },
    },
    "POST /accounts/{account}/incidents/{id}/actions": { ...onIncident, body: block },
    "GET /accounts/{account}/incidents/{id}/containment": onIncident,
    "POST /accounts/{account}/incidents/{id}/containment": {
      ...onIncident,
      body: { actions: [{ entityId: "pc", command: "isolate" }], reason: "Inside reason" },
    },
    "GET /accounts/{account}/actions": { params: { account } },
    "POST /accounts/{account}/actions": { params: { account }, body: block },
    "POST /operations": { body: assignment },
    "GET /operations/{id}": failed,
    "POST /operations/{id}/retry": failed,
    "POST /operations/{id}/approve": await waiting(),
    "POST /operations/{id}/reject": await waiting(),
    "POST /operations/{id}/cancel": await waiting(),
    "GET /accounts/{account}/devices/{id}": { params: { ...device } },
    "GET /accounts/{account}/devices/{id}/timeline": { params: { ...device } },
    "PATCH /accounts/{account}/devices/{id}/isolation": {
      params: { ...device },
      body: { until: "2100-01-01T00:00:00Z" },
    },
    "GET /overview/since": { query: { since: "2020-01-01T00:00:00Z" } },
    "POST /shift-notes": { body: { text: "All quiet", accounts: [account] } },
    "POST /devices/match": { body: "INSIDE-PC" },
    "GET /accounts/{account}/accepted-risks": onAccount,
    "POST /accounts/{account}/accepted-risks": { ...onAccount, body: acceptance("CVE-2099-7002") },
    "DELETE /accounts/{account}/accepted-risks/{id}": await accepted("CVE-2099-7003"),
    "POST /exploited-flaws": { body: '{"vulnerabilities": [{"cveID": "CVE-2099-9001"}]}' },
    "PATCH /exploited-flaws/download": { body: { fromCisa: false } },
    "POST /devices/impact": { body: { targets: [device] } },
    "GET /accounts/{account}/licenses": onAccount,
    "GET /accounts/{account}/configurations": onAccount,
    "GET /accounts/{account}/installer": {
      ...onAccount,
      query: { platform: "windows", configuration: configuration?.id },
    },
    "GET /accounts/{account}/tasks/{type}/{id}": onJob,
    "GET /accounts/{account}/tasks/{type}/{id}/jobs/{jobId}/status": onJob,
    "GET /accounts/{account}/tasks/{type}/{id}/jobs/{jobId}/results": onJob,
    "GET /events/groups": { query: { by: "name" } },
    "GET /accounts/{account}/events/{id}": { params: { account, id: "malware-7001" } },
    "GET /accounts/{account}/risk-settings": onAccount,
    "PATCH /accounts/{account}/risk-settings": {
      ...onAccount,
      body: { items: [{ factor: "exclusions", severity: "high" }] },
    },
    "GET /accounts/{account}/profile": onAccount,
    "PATCH /accounts/{account}/profile": { ...onAccount, body: { notes: "Inside note" } },
    "PATCH /account-profiles": { body: { accounts: [account], targets: { low: null } } },
    "POST /account-profiles/contacts": { body: { accounts: [account] } },
    "POST /devices/scans": { body: { targets: [device] } },
    "POST /schedules/preview": { body: JSON.stringify(calendar) },
    "POST /schedules": { body: schedule },
    "GET /schedules/{id}": onSchedule,
    "PATCH /schedules/{id}": { ...onSchedule, body: { paused: true } },
    "POST /schedules/{id}/run": onSchedule,
    "DELETE /schedules/{id}": await scheduled(),
    ...(await caseInputs(parapet)),
    ...(await mfaInputs(parapet)),
    ...(await peopleInputs(parapet)),
    ...(await reportInputs(parapet)),
    ...(await ruleInputs(parapet)),
    ...(await watchlistInputs(parapet)),
    ...(await webhookInputs(parapet)),
    "PATCH /branding": { body: { name: "Keystone" } },
    "POST /branding/logo": { body: png(8, 8) },
    "GET /branding/logo": { query: { id: logoId } },
    "POST /views": { body: view },
    "POST /accounts/{account}/sync/accept": { ...onAccount, body: { list: "devices" } },
    "DELETE /views/{id}": savedView,
    "POST /blocked-addresses/preview": { body: { addresses: ["203.0.113.77"] } },
    "POST /actions": { body: { ...block, accounts: [account] } },
    "POST /connections/test": { body: { ...third, accountId: first.accountId } },
    "POST /connections/{id}/test": { params: { id: "environment" }, body: {} },
    "PATCH /connections/{id}": { ...spare, body: { name: "Renamed" } },
    "DELETE /connections/{id}": spare,
    "POST /connections/{id}/discover": { params: { id: "environment" } },
    "PATCH /connections/{id}/accounts/{accountId}": {
      params: { id: "environment", accountId: account },
      body: { enabled: true },
    },
    "POST /connections": { body: third },
  };

  function inputFor({ method, path, body }: Route): Input {
    const input = inputs[`${method} ${path}`];
    if (!input && (body || path.includes("{")))
      throw new Error(`Add an input for ${method} ${path}`);
    return input ?? {};
  }

  return {
    account: first.accountId,
    /** Text that only someone who may reach the account can have seen. */
    markers: [
      incident.id,
      first.name,
      "Only for insiders",
      "Inside rule",
      "Inside comment",
      device.id,
      "Inside desk",
      "Inside printer",
      "Inside threat",
      "Inside patch",
      "CVE-2099-7001",
      "Inside program",
      "Inside task",
      "Inside schedule",
      "Inside reason",
      "Inside automation",
      "Inside view",
      "Inside watchlist",
      "Inside case",
      "Inside note",
      "Inside ticket",
      "inside@north.example",
      "203.0.113.77",
      failed.params.id,
    ],
    inputFor,
    namesAccount: (route: Route) =>
      Boolean(inputFor(route).params) ||
      (typeof inputFor(route).body === "object" && route.path !== "/blocked-addresses/preview"),
    /** Resolves once no operation has anything left to send. */
    allSent: () =>
      vi.waitUntil(
        async () => (await admin("/operations?q=state:running")).json.total === 0,
        30_000,
      ),
  };
}

export type Records = Awaited<ReturnType<typeof recordsIn>>;
