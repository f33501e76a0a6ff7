import { afterAll, beforeAll, expect, test } from "vitest";
import { openInProcess, type InProcess } from "@/testing/in-process";
import { daysAgo } from "@/testing/times";

let parapet: InProcess;
const on = (name: string) => ({ e1: { type: "endpoint", name } });
const plain = {
  description: "",
  type: "t",
  rule: "r",
  user: null,
  threatDetails: {},
  threatMetadata: [],
  remediated: false,
};
const md5 = "5f1c09ab77e24d0c9b3e61a8d2f04c17";

beforeAll(async () => {
  parapet = await openInProcess();
  await parapet.connect();
  await parapet.connect(parapet.harbour);
  const incidents = [
    {
      id: "a",
      summary: "Résumé macro in STRAßE",
      threatScore: 9,
      category: "malware",
      entities: on("WS-1"),
      user: "CORP\\finance07",
      threatDetails: { path: "C:\\Program Files (x86)\\100%_a.exe", md5 },
      timestamp: daysAgo(0.1),
    },
    {
      id: "b",
      summary: "Beacon blocked",
      threatScore: 7,
      category: "malicious_url",
      entities: on("WS-10.corp.example"),
      status: "viewed",
      remediated: true,
      threatDetails: { url: "http://bad.example/x?q=1", dstAddr: "10.0.0.1" },
      timestamp: daysAgo(3),
    },
    {
      id: "c",
      summary: "Blocked beacon",
      threatScore: 3,
      category: "IPS",
      rule: "Port scan",
      entities: {},
      status: "closed",
      threatMetadata: ["needle-token", "2001:db8::7", "00:1A:2B:3C:4D:5E"],
      timestamp: "2026-01-05T10:00:00Z",
    },
    {
      id: "d",
      account: parapet.harbour.accountId,
      summary: "100 files",
      threatScore: null,
      severity: null,
      category: "ips",
      entities: on("ws-1"),
      timestamp: daysAgo(2),
    },
  ];
  for (const incident of incidents) await parapet.upstream.addIncident({ ...plain, ...incident });
  await parapet.pass();
});
afterAll(() => parapet.close());

test.for([
  ["", "abcd"],
  ["resume", "a"],
  ["RÉSUMÉ strasse", "a"],
  ["beacon blocked", "bc"],
  ['"beacon blocked"', "b"],
  ["“blocked beacon”", "c"],
  ["-beacon", "ad"],
  ["needle", "c"],
  ["beacon -needle", "b"],
  ["blocked (needle OR resume)", "c"],
  ["beacon (beacon OR resume) blocked", "bc"],
  ["beacon blocked -blocked", ""],
  ["db beacon", "c"],
  ["100%", "a"],
  ["%", "a"],
  ["0_f", ""],
  ["C:\\Program", "a"],
  ['"Files (x86)"', "a"],
  ["hxxp://bad[.]example/x?q=1", "b"],
  ["10.0.0[.]1", "b"],
  ["2001:db8::7", "c"],
  ["00:1a:2b:3c:4d:5e", "c"],
  ["status:new,viewed", "abd"],
  ["status:read", "b"],
  ["-status:closed", "abd"],
  ["Severity:CRITICAL", "a"],
  ["score:>5", "ab"],
  ["-score:>5", "cd"],
  ["score:3,9", "ac"],
  ["threatScore:>=7 && status:new", "a"],
  ["status:closed OR score:9", "ac"],
  ["(status:closed OR score:9) beacon", "c"],
  ["status:closed OR score:7 remediated:true", "bc"],
  ["-(status:closed OR score:9)", "bd"],
  ["category:ips", "cd"],
  ['rule:"port scan"', "c"],
  ["rule:port*", "c"],
  ["remediated:no", "acd"],
  ["host:ws-1", "ad"],
  ["host:ws-10", "b"],
  ["host:ws-1*", "abd"],
  ["host:none,ws-10", "bc"],
  ["-host:ws-1", "bc"],
  ["user:finance07", "a"],
  ["user:corp\\finance07", "a"],
  [`hash:${md5.toUpperCase()}`, "a"],
  ["address:10.0.0[.]1", "b"],
  ["address:2001:db8::7", "c"],
  ["assignee:none", "abcd"],
  ["after:24h", "a"],
  ["after:2026-01-05 before:2026-01-06", "c"],
  ["before:2026-01-05T10:00:00Z", ""],
  ["'; drop table incidents; --x", ""],
  ["\u0000", "abcd"],
] as const)("%s finds %s", async ([q, ids]) => {
  expect((await parapet.ids({ q, sort: "id" })).join("")).toBe(ids);
});

test("the longest search that is allowed can be run", async () => {
  expect(await parapet.ids({ q: `host:${"x,".repeat(990)}ws-10` })).toEqual(["b"]);
});

test("the list opens worst first, with unknown scores last", async () => {
  expect(await parapet.ids()).toEqual(["a", "b", "c", "d"]);
});

test("a facet counts within the search, leaving its own filter out", async () => {
  const { facets, total } = await parapet.list({
    q: "-status:closed severity:high",
    facets: "severity,status",
  });

  const counts = (name: string) => facets?.[name]?.map(({ value, count }) => `${value} ${count}`);
  expect(total).toBe(1);
  expect(counts("severity")).toEqual(["critical 1", "high 1", "medium 0", "low 0", "unknown 1"]);
  expect(counts("status")).toEqual(["new 0", "viewed 1", "closed 0"]);
});

test("a facet counts within the words of a search", async () => {
  const { facets } = await parapet.list({ q: "beacon host:ws-1", facets: "host" });

  expect(facets?.host).toMatchObject([{ value: "WS-10.corp.example", count: 1 }]);
});

test("a text facet joins spellings, and leaves out short forms", async () => {
  const { facets } = await parapet.list({ facets: "true" });

  expect(facets?.category).toEqual([
    { value: "IPS", label: "IPS", count: 2 },
    { value: "malicious_url", label: "Malicious URL", count: 1 },
    { value: "malware", label: "Malware", count: 1 },
  ]);
  expect(facets?.host?.map(({ value, count }) => `${value} ${count}`)).toEqual([
    "WS-1 2",
    "WS-10.corp.example 1",
  ]);
});

test("a person limited to one account finds and counts nothing of another", async () => {
  const limited = { scope: [parapet.harbour.accountId] };

  expect(await parapet.list({ q: "host:ws-1 OR beacon", facets: "host" }, limited)).toMatchObject({
    items: [{ id: "d" }],
    total: 1,
    facets: { host: [{ value: "ws-1", count: 1 }] },
  });
  await expect(parapet.list({ account: parapet.north.accountId }, limited)).rejects.toMatchObject({
    body: { status: 404 },
  });
  expect((await parapet.list({}, { scope: [] })).total).toBe(0);
});
