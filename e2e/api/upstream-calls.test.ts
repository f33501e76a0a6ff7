import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { routes } from "@/lib/api/routes";
import type { Call } from "@/simulator/control/client";
import { mfaPassword as password } from "@/simulator/mfa/users";
import { apiClient } from "@/testing/api-client";
import { startConsole } from "@/testing/console";
import { withEntities } from "@/testing/operations";
import { upstreamCalls } from "./upstream-calls";

const account = "ACC-1048213";

const nameOf = ({ method, path }: Call) =>
  upstreamCalls.find(({ pattern }) => pattern.test(`${method} ${path}`))?.call ?? path;
const isAccepted = ({ status }: Call) => status !== null && status < 300;

test("all 43 upstream calls are made through Parapet's own routes", async ({ onTestFinished }) => {
  const parapet = await startConsole();
  onTestFinished(() => parapet.stop());
  const { upstream } = parapet;
  const admin = apiClient(parapet, parapet.tokens.admin);
  const shown = new Set<string>();

  async function ask(route: string, params: Record<string, string> = {}, body?: object) {
    const [method, template = ""] = route.split(" ");
    const path = template
      .replace("{a}", `/accounts/${account}`)
      .replace(/\{(\w+)\}/g, (_, name) => params[name] ?? "");
    const { status, json } = await admin(path + (params.query ?? ""), { method, body });
    expect(status, `${route}: ${json.detail}`).toBeLessThan(300);
    return json;
  }

  /** Waits for the calls of these routes. Only what the simulator accepts after `act` begins counts. */
  async function causing<Result>(of: string[], act: () => Promise<Result>, only?: string) {
    const earlier = (await upstream.calls()).length;
    const result = await act();
    const wanted = upstreamCalls
      .filter(({ route, call }) => of.includes(route) && call === (only ?? call))
      .map(({ call }) => call);
    const missing = async () => {
      const made = (await upstream.calls()).slice(earlier).filter(isAccepted).map(nameOf);
      return wanted.filter((call) => !made.includes(call));
    };
    await expect.poll(missing).toEqual([]);
    for (const call of wanted) shown.add(call);
    return result;
  }
  const live = (route: string, params?: Record<string, string>, body?: object, only?: string) =>
    causing([route], () => ask(route, params, body), only);

  // Once the first sync is over, the records below can arrive only by the one that is asked for.
  const unread = async () =>
    (await ask("GET /sync")).items.filter(({ lastFullPass }: never) => lastFullPass === null);
  await expect.poll(unread).toEqual([]);
  const { id } = await upstream.addIncident(withEntities);
  const device = await upstream.addDevice();
  await upstream.setFactors(device, [60]);
  await upstream.addUnmanagedDevice({ host_name: "PRINTER" });
  await upstream.addEvent(device, 1, { item_name: "Trj/Dropper" });
  await upstream.addPatch(device, { patch_name: "KB7001" });
  await upstream.addSoftware(device, { name: "Ledger" });
  const task = await upstream.addTask({}, { jobs: [{ statuses: [{}], results: [{}] }] });

  const oneMalware = expect.arrayContaining([
    expect.objectContaining({ type: "malware", count: 1 }),
  ]);
  const mirrored = {
    "GET /incidents": { items: [{ id }] },
    "GET /devices": { items: [{ id: device.id, protection: "enabled" }] },
    "GET /unmanaged-devices": { items: [{ hostName: "PRINTER" }] },
    "GET /events": { items: [{ name: "Trj/Dropper" }] },
    "GET /patches": { items: [{ name: "KB7001" }] },
    "GET /software": { items: [{ name: "Ledger" }] },
    "GET /tasks": { items: [{ id: task.id }] },
    "GET /overview": { detections: oneMalware },
    "GET /event-counts": { items: oneMalware },
    "GET /risk": { factors: [{ factor: "antiTamperDisabled", devices: 1, reported: 1 }] },
  };
  await causing(Object.keys(mirrored), () => ask("POST /sync"));
  for (const [route, answer] of Object.entries(mirrored)) {
    await expect.poll(() => ask(route), { message: route }).toMatchObject(answer);
  }

  const block = { command: "blockAddress", parameters: { address: "203.0.113.9" } };
  await live("GET {a}/incidents/{id}", { id });
  await live("PATCH {a}/incidents/{id}", { id }, { status: "viewed" });
  await live("POST {a}/incidents/{id}/actions", { id }, block);
  const [action] = (await live("GET {a}/incidents/{id}/actions", { id })).items;
  await live("GET {a}/incidents/{id}/actions/{actionId}", { id, actionId: action.id });
  await live("POST {a}/actions", {}, block);
  await live("GET {a}/actions");

  await live("GET {a}/licenses");
  const configurationId = (await live("GET {a}/configurations")).items.find(
    ({ type }: never) => type === "workstationsAndServers",
  ).id;
  await live("GET {a}/installer", { query: `?platform=windows&configuration=${configurationId}` });
  await live("GET {a}/devices/{id}", device);
  const operations = {
    "POST /devices/isolation": { kind: "isolate" },
    "POST /devices/noisolation": { kind: "release" },
    "POST /devices/action": { kind: "reboot", options: { delayMinutes: 15 } },
    "POST /immediatescan": { kind: "scan" },
    "PATCH /managedconfigurations/{type}/{configId}": {
      kind: "assignConfiguration",
      options: { configurationId },
    },
  };
  for (const [call, spec] of Object.entries(operations)) {
    await live("POST /operations", {}, { ...spec, targets: [device], reason: "Drill" }, call);
  }
  await live("GET {a}/risk-settings");
  await live("PATCH {a}/risk-settings", {}, { items: [{ factor: "exclusions", enabled: false }] });
  const job = { type: "scan", id: task.id, jobId: task.jobIds[0]! };
  await live("GET {a}/tasks/{type}/{id}", job);
  await live("GET {a}/tasks/{type}/{id}/jobs/{jobId}/status", job);
  await live("GET {a}/tasks/{type}/{id}/jobs/{jobId}/results", job);

  const login = "standard";
  await upstream.fixOtp(login, "012345");
  await live("POST {a}/mfa/policy", {}, { login });
  await live("POST {a}/mfa/password", {}, { login: "passwordonly", password });
  await live("POST {a}/mfa/otp", {}, { login, password, otp: "012345" });
  const qr = await live("POST {a}/mfa/transactions", {}, { login, password, type: "qrcode" });
  const code = await upstream.scanQr(qr.qr);
  await live("POST {a}/mfa/qrcode", {}, { login, transactionId: qr.id, code });
  const push = await ask("POST {a}/mfa/transactions", {}, { login, password, type: "push" });
  await live("GET {a}/mfa/transactions/{id}", { id: push.id });
  const request = { login, hours: 2, reason: "Lost", identityCheck: "manager", acknowledge: true };
  const grant = await ask("POST {a}/mfa/grants", {}, request);
  const verificationCode = await upstream.verificationCode(login, grant.activationCode, 2);
  await live("POST {a}/mfa/grants/{id}/verify", { id: grant.id }, { verificationCode, password });

  expect([...shown].sort()).toEqual(upstreamCalls.map(({ call }) => call).sort());
  expect(shown.size).toBe(43);
  const others = new Set((await upstream.calls()).map(nameOf).filter((call) => !shown.has(call)));
  expect([...others].sort()).toEqual([
    "/oauth/token",
    `/rest/platform/accounts/v2/accounts/${account}/children`,
  ]);
});

test("the manual gives each call its route and a screen, and both exist", () => {
  const rows = [
    ...readFileSync("docs/upstream.md", "utf8").matchAll(
      /^\| `((?:GET|POST|PATCH) \S+)` +\| `([^`]+)` +\| (?:`(\S+)`|None) /gm,
    ),
  ].map(([, call, route, screen]) => ({ call, route, screen }));
  const declared = [...routes.values()].map(
    ({ method, path }) => `${method} ${path.replace("/accounts/{account}", "{a}")}`,
  );
  const pages = readdirSync("app/(console)", { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith("page.tsx"))
    .map((file) => `/${file.replace(/\(\w+\)\/|\/?page\.tsx/g, "")}`.replace(/(.)\/$/, "$1"))
    .map((path) => path.replace(/\[\w+\]/g, "*"));

  expect(rows).toMatchObject(upstreamCalls.map(({ call, route }) => ({ call, route })));
  expect(rows.filter(({ route }) => !declared.includes(route!))).toEqual([]);
  expect(rows.filter(({ screen }) => screen && !pages.includes(screen))).toEqual([]);
});
