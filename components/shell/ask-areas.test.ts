import { expect, test } from "vitest";
import { permission, type Permission } from "@/lib/model/people/people";
import { parseSearch } from "@/lib/model/search/parse";
import { recognise } from "@/lib/model/search/recognise";
import { permittedSearches } from "./ask-areas";
import { areas } from "./palette-areas";

const ask = (typed: string, permissions: Permission[] = permission.options) =>
  permittedSearches(recognise(typed), permissions);
const asked = (typed: string, permissions?: Permission[]) =>
  ask(typed, permissions).map(({ area }) => area);

test("only the lists that can hold a value are asked", () => {
  expect(asked("44d88612fea8a8f36de82e1278abb02f")).toEqual(["incidents", "events", "operations"]);
  expect(asked("CVE-2026-900001")).toEqual(["cves", "patches", "unpatched", "incidents", "events"]);
  expect(ask("cve-2026")).toEqual([
    { area: "cves", q: "cve:CVE-2026*" },
    { area: "patches", q: "cve:CVE-2026*" },
  ]);
  expect(asked("severity:critical")).toEqual(["incidents", "cases"]);
  expect(asked("ws")).toEqual([]);
});

test("a case is found by its number, however that is written", () => {
  for (const typed of ["case 7", "Case #7", "case:7", "#7"])
    expect(ask(typed)[0]).toEqual({ area: "cases", q: "id:7" });
  expect(ask("214").filter(({ area }) => area === "cases")).toEqual([
    { area: "cases", q: "id:214 OR 214" },
  ]);
  expect(asked("10")).toEqual([]);
  expect(asked("#7", ["devices:read"])).toEqual([]);
});

test("of a pasted list, each list is asked for any item that it can hold", () => {
  expect(ask("CVE-2026-900001, CVE-2026-900002; 10.0.0.0/8")).toEqual(
    expect.arrayContaining([
      { area: "cves", q: "cve:CVE-2026-900001 OR cve:CVE-2026-900002" },
      { area: "events", q: "CVE-2026-900001 OR CVE-2026-900002 OR address:10.0.0.0/8" },
      { area: "devices", q: "address:10.0.0.0/8" },
    ]),
  );
});

test("only the lists that the person may read are asked", () => {
  expect(asked("FIN-LT-014", ["devices:read"])).toEqual(["devices", "unmanaged"]);
  expect(asked("CVE-2026-900001", ["devices:read"])).toEqual([]);
});

test.each([
  "0b7e1c52-9d3a-4f60-8c11-5a2e7d94b3f8",
  "44d88612fea8a8f36de82e1278abb02f",
  "203[.]0[.]113[.]9",
  "fe80::1",
  "10.20.4.0/23",
  "CVE-2026-900001, 00:1a:2b:3c:4d:5e 203.0.113.9 evil.example",
  "00:1a:2b:3c:4d:5e",
  "CVE-2026-900001",
  "CORP\\none",
  "o'neil@corp.example",
])("each list understands what it is asked about %s", (typed) => {
  expect(ask(typed).length).toBeGreaterThan(2);
  for (const { area, q } of ask(typed)) {
    expect(() => parseSearch(q, areas[area].route.list, { now: 0, me: "" })).not.toThrow();
  }
});
