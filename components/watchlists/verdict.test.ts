import { expect, test } from "vitest";
import type { HitSummary } from "@/lib/model/watchlists/watchlist";
import { verdictOf } from "./verdict";

type Account = HitSummary["accounts"][number];

const asOf = "2026-12-01T12:00:00.000Z";
const since = (day: string) => ({ since: `${day}T12:00:00.000Z`, asOf, incomplete: [] });
const empty = since("2026-12-01");
const unread = { since: null, asOf: null, incomplete: [] };
const partial = { ...since("2026-10-01"), incomplete: [{ account: "a", reason: "It failed." }] };

const account = (sources: Partial<Account["sources"]>, hits: Partial<Account> = {}): Account => ({
  ...{ account: "a", incidents: 0, events: 0, patches: 0, devices: 0, lastAt: null, ...hits },
  sources: { incident: since("2026-10-01"), event: empty, device: empty, ...sources },
});

const summary = (accounts: Account[], more: Partial<HitSummary> = {}): HitSummary => ({
  ...{ searched: 3, indicators: [], indicatorsHit: 0, devices: [], devicesHit: 0 },
  ...{ openIncidents: [], accounts, ...more },
});

const detections = ["incident", "event"] as const;

test("no hit is dated by the source that reaches back least", () => {
  const accounts = [account({}), account({ event: since("2026-11-03") })];
  expect(verdictOf(summary(accounts), detections, "UTC").title).toBe(
    "Not in detections since 3 Nov 2026",
  );
});

test.each([
  ["an unread source", [account({}), account({ event: unread })]],
  ["a source read in part", [account({ incident: partial })]],
  ["no account", []],
])("%s never looks clear", (_name, accounts) => {
  expect(verdictOf(summary(accounts), detections, "UTC").kind).toBe("unknown");
});

test("unread patches matter only to a sweep for CVEs", () => {
  const result = summary([account({ device: unread })]);
  expect(verdictOf(result, detections, "UTC").kind).toBe("none");
  expect(verdictOf(result, [...detections, "device"], "UTC").kind).toBe("unknown");
});

test("hits say that there may be more if something was not read", () => {
  const accounts = [account({}, { incidents: 2, events: 1 }), account({ event: unread })];
  const result = summary(accounts, { indicatorsHit: 1, devicesHit: 2 });
  expect(verdictOf(result, detections, "UTC")).toEqual({
    kind: "hit",
    title: "Found on 2 devices in 1 of 2 accounts",
    detail:
      "1 of 3 indicators matched 2 incidents and 1 event. Not everything could be read, so there may be more.",
  });
});
