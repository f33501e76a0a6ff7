import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { apiClient } from "@/testing/api-client";
import { startConsole, type RunningConsole } from "@/testing/console";
import { daysAgo } from "@/testing/times";

let parapet: RunningConsole;
let api: ReturnType<typeof apiClient>;
let path: string;

const listIsComplete = () =>
  vi.waitUntil(async () => (await api("/incidents")).json.incomplete.length === 0, 60_000);

beforeAll(async () => {
  parapet = await startConsole({
    async before(upstream) {
      // Not dated now: the poll would meet them as a tie, and mark the list incomplete for a pass.
      await upstream.addIncidents(620, { summary: "Noise", timestamp: daysAgo(1) });
      await upstream.addIncident({
        summary: '=HYPERLINK("x") café',
        rule: "＠once",
        threatScore: 9,
      });
      const { account, id } = await upstream.addIncident({
        id: "odd id/with?signs%20",
        summary: "Target",
      });
      path = `/accounts/${account}/incidents/${encodeURIComponent(id)}`;
    },
  });
  api = apiClient(parapet, parapet.tokens.analyst);
  await listIsComplete();
});
afterAll(() => parapet.stop());

test("a list answers fifty rows, its total, a cursor and its age", async () => {
  const { json } = await api("/incidents");

  expect(json.items).toHaveLength(50);
  expect(json).toMatchObject({ nextCursor: expect.any(String), asOf: expect.stringMatching(/Z$/) });
  expect(json.items[0]).toMatchObject({
    threatScore: 9,
    severity: "critical",
    status: "new",
    assignee: null,
  });
});

test("a new incident is listed, and raises the revision, with nobody asking the upstream", async () => {
  const before = (await api("/revisions")).json.incidents;

  await parapet.upstream.addIncident({ summary: "Arrived later" });

  await expect.poll(async () => (await api("/incidents?q=arrived")).json.total).toBe(1);
  expect((await api("/revisions")).json.incidents).toBeGreaterThan(before);
});

test("fifty analysts cost the upstream no list call", async () => {
  // With the poll held up, any further call could only have come from a request.
  await parapet.upstream.setFault("slow", { path: "/incidents$", delayMs: 600_000 });
  const waiting = async () =>
    (await parapet.upstream.calls()).filter(({ status }) => status === null);
  await expect.poll(waiting).toHaveLength(2);
  await parapet.upstream.clearCalls();

  const pages = [
    "/incidents?q=-status:closed&facets=true",
    "/revisions",
    "/sync",
    `${path}?live=false`,
  ];
  const answers = await Promise.all(
    Array.from({ length: 50 }, () => pages.map((page) => api(page))).flat(),
  );

  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200]));
  expect(
    (await parapet.upstream.calls()).filter(({ path }) => path.includes("/incidents")),
  ).toEqual([]);
  await parapet.upstream.clearFaults();
});

test("the CSV holds every matching row, whatever the limit", async () => {
  await listIsComplete();
  const { bytes, headers } = await api("/incidents?q=noise&format=csv&limit=5");

  const rows: { id: string; summary: string }[] = parse(bytes, { bom: true, columns: true });
  expect(new Set(rows.map(({ id }) => id)).size).toBe(620);
  expect(new Set(rows.map(({ summary }) => summary))).toEqual(new Set(["Noise"]));
  expect(headers.get("content-disposition")).toMatch(
    /^attachment; filename="incidents-[\d-]+\.csv"$/,
  );
});

test("the CSV opens in Excel with its accents, and with no formula", async () => {
  const { bytes } = await api("/incidents?q=hyperlink&format=csv");

  expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(parse(bytes, { bom: true, columns: true })).toMatchObject([
    { summary: `'=HYPERLINK("x") café`, rule: "'＠once", threatScore: "9" },
  ]);
});

test("a CSV of nothing has its headings, and ids freeze a whole selection", async () => {
  expect(parse((await api("/incidents?q=nomatch&format=csv")).bytes, { bom: true })).toHaveLength(
    1,
  );

  const { json } = await api("/incidents?q=noise&format=ids");
  expect(json.items).toHaveLength(620);
  expect(Object.keys(json.items[0])).toEqual(["account", "id"]);
});

test("a change is answered with the incident, and audited with what was said", async () => {
  const { json } = await api(path, {
    method: "PATCH",
    body: { status: "closed", comment: "<b>Done</b>" },
  });

  expect(json).toMatchObject({
    status: "closed",
    stale: false,
    comments: [
      { text: "<b>Done</b>", author: "analyst@corp.example", timestamp: expect.any(String) },
    ],
  });
  const audit = await apiClient(parapet, parapet.tokens.admin)("/audit?q=done");
  expect(audit.json.items).toMatchObject([
    {
      actor: "analyst@corp.example",
      via: "token",
      address: "127.0.0.1",
      event: "incident.updated",
      target: "odd id/with?signs%20",
      outcome: "succeeded",
      details: { status: "closed", comment: "<b>Done</b>" },
    },
  ]);
});

test("a write that the upstream refuses, or leaves in doubt, is a 502 and is audited as such", async () => {
  const admin = apiClient(parapet, parapet.tokens.admin);
  for (const [status, outcome] of [
    [403, "failed"],
    [500, "unknown"],
  ] as const) {
    await parapet.upstream.setFault("error", { method: "PATCH", status, times: 1 });

    expect((await api(`${path}/comments`, { body: { text: `Try ${status}` } })).status).toBe(502);
    expect((await admin(`/audit?q="try ${status}"`)).json.items).toMatchObject([{ outcome }]);
  }
});

test.for([
  ["limit=501", "limit: must be at most 500"],
  ["limit=ten", "limit: must be a number"],
  ["sort=-treatScore", 'sort: there is no sort "treatScore". Did you mean "threatScore"?'],
  ["sort=constructor&format=csv", 'sort: there is no sort "constructor"'],
  ["facets=colour", 'facets: there is no facet "colour"'],
  ["format=xml", "format: must be json, csv or ids"],
  ["q=sevrity:high", 'Did you mean "severity"?'],
] as const)("?%s is a 400 that names the field", async ([query, detail]) => {
  expect((await api(`/incidents?${query}`)).json).toMatchObject({
    status: 400,
    detail: expect.stringContaining(detail),
  });
});

test.for([
  [{}, 400, "text: is required"],
  [{ text: "  " }, 400, "text: is empty"],
  [{ text: "x", txet: "y" }, 400, "txet: is not known here"],
  [{ text: "x".repeat(10_001) }, 400, "text: is longer than the limit of 10,000 characters"],
  ["{not json", 400, "body: is not valid JSON"],
  [{ text: "x".repeat(2_100_000) }, 413, "The body is past the limit of 2 MB."],
] as const)(
  "bad comment %# is refused, and reaches no upstream",
  async ([body, status, detail]) => {
    await parapet.upstream.clearCalls();

    expect((await api(`${path}/comments`, { body })).json).toMatchObject({ status, detail });
    expect((await parapet.upstream.calls()).filter(({ method }) => method !== "GET")).toEqual([]);
  },
);

test("the OpenAPI document describes the routes, and all its references resolve", async () => {
  const { json, bytes } = await api("/openapi.json");

  expect(json.openapi).toBe("3.1.0");
  expect(json.paths["/accounts/{account}/incidents/{id}/comments"].post).toMatchObject({
    description: expect.stringContaining("a repeat with the same key looks for the comment"),
    parameters: [{ name: "account" }, { name: "id" }, { name: "Idempotency-Key" }],
    requestBody: { content: { "application/json": { schema: { required: ["text"] } } } },
    responses: {
      200: {
        content: {
          "application/json": { schema: { $ref: "#/components/schemas/IncidentDetail" } },
        },
      },
    },
  });
  expect(json.paths["/incidents"].get.description).toContain("due (overdue, soon, later, none)");
  const references = new Set(
    Array.from(bytes.toString().matchAll(/"\$ref":"([^"]+)"/g), ([, target]) => target),
  );
  expect(references).toEqual(
    new Set(Object.keys(json.components.schemas).map((name) => `#/components/schemas/${name}`)),
  );
});

test("health is open, and a route that does not exist is a problem", async () => {
  expect(await (await fetch(`${parapet.url}/api/health`)).json()).toEqual({ status: "ok" });
  expect((await api("/nothing")).json).toMatchObject({ status: 404, title: "Not found" });
});

test("after a kill, the mirror answers with the upstream down, and the poll is taken up again", async () => {
  await parapet.crash(() => parapet.upstream.setFault("down"));
  expect((await api("/incidents?q=noise")).json.total).toBe(620);

  await parapet.upstream.clearFaults();
  await parapet.upstream.addIncident({ summary: "Survivor" });
  await expect.poll(async () => (await api("/incidents?q=survivor")).json.total).toBe(1);
});
