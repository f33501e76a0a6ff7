import { expect, test } from "vitest";
import type { DeviceImpact } from "@/lib/model/devices/device-operations";
import type { DeviceSpec } from "@/lib/model/operations/operation";
import { approvalSplit, byConcern, impactSentences } from "./device-impact";

const now = Date.parse("2026-03-01T12:00:00Z");
const isolate: DeviceSpec = { kind: "isolate", options: { until: null, onExpiry: "remind" } };
const release: DeviceSpec = { kind: "release", options: {} };

const device = (hostName: string, facts: Partial<DeviceImpact> = {}): DeviceImpact => ({
  account: "a",
  id: hostName,
  hostName,
  type: "workstation",
  platform: "windows",
  users: [],
  lastSeen: "2026-03-01T11:59:00Z",
  isolation: "none",
  protection: "enabled",
  attention: [],
  rebootRequested: false,
  configurationId: null,
  isProtected: false,
  sharesAddressWith: null,
  openIncidents: 0,
  ...facts,
});
const server = device("SRV", { type: "server" });
const workstations = (length: number) => Array.from({ length }, (_, n) => device(`WS-${n}`));

const analyst = { permissions: [], twoPersonRule: false };

test("flagged devices and servers come before the rest, which are in natural order", () => {
  const devices = [
    device("WS-10"),
    device("WS-2"),
    device("AWAY", { lastSeen: null }),
    device("ODD", { type: "unknown-9" }),
    server,
    device("WS-99", { sharesAddressWith: "browser" }),
  ];
  const names = byConcern("isolate", devices, now).map(({ hostName }) => hostName);
  expect(names).toEqual(["WS-99", "SRV", "ODD", "AWAY", "WS-2", "WS-10"]);
});

test("before a release, a device with open incidents comes even before a server", () => {
  const [first] = byConcern("release", [server, device("WS", { openIncidents: 1 })], now);
  expect(first?.hostName).toBe("WS");
});

test("the impact counts servers, people, offline devices and those in that state already", () => {
  const devices = [
    server,
    device("A", { lastSeen: "2026-03-01T09:00:00Z", users: ["kim"] }),
    device("B", { lastSeen: null, isolation: "isolating" }),
    device("C", { lastSeen: null, isolation: "isolated" }),
  ];
  expect(impactSentences(isolate, devices, now)).toEqual([
    "1 is a server.",
    "1 has someone logged on.",
    "2 are offline and will be isolated when they next connect.",
    "1 is isolated already, and this replaces its reason and end.",
  ]);
});

test("an unknown isolation state is not said to be released already", () => {
  const odd = device("A", { isolation: "unknown-7", openIncidents: 2 });
  expect(impactSentences(release, [odd], now)).toEqual(["It still has open incidents."]);
});

test("an analyst is offered to isolate the workstations now, and to request the rest", () => {
  const [laptop, odd] = [device("LT", { type: "laptop" }), device("ODD", { type: "unknown" })];
  expect(approvalSplit(analyst, isolate, [server, laptop, odd])).toEqual({
    atOnce: [laptop],
    waiting: [server, odd],
  });
  expect(approvalSplit(analyst, isolate, [server, ...workstations(25)])?.atOnce).toHaveLength(25);
});

test("nothing is offered where all targets wait, or none does", () => {
  expect(approvalSplit(analyst, isolate, [server])).toBeNull();
  expect(approvalSplit(analyst, isolate, [server, ...workstations(26)])).toBeNull();
  expect(approvalSplit(analyst, release, [server, ...workstations(1)])).toBeNull();
  expect(approvalSplit(analyst, isolate, workstations(3))).toBeNull();
  expect(
    approvalSplit({ ...analyst, permissions: ["operations:unattended"] }, isolate, [
      server,
      device("A"),
    ]),
  ).toBeNull();
});

test("a protected workstation is listed first, named, and waits while the others may go", () => {
  const [ordinary, till] = [device("A-1"), device("TILL", { isProtected: true })];

  expect(byConcern("isolate", [ordinary, till], now)).toEqual([till, ordinary]);
  expect(impactSentences(isolate, [ordinary, till], now)).toEqual(["1 is a protected device."]);
  expect(approvalSplit(analyst, isolate, [ordinary, till])).toEqual({
    atOnce: [ordinary],
    waiting: [till],
  });
});
