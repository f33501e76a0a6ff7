import { expect } from "vitest";
import { test } from "@/testing/in-process";
import { liveIncident } from "./detail";

const allButTheId = `account category type timestamp threatScore severity summary description rule
  remediated entities user threatDetails events threatMetadata entityIds occurrences status
  lastUpdateTime updatedBy`.split(/\s+/);

test("a record with nothing but an id is shown, as open and of unknown severity", async ({
  parapet,
  upstream,
}) => {
  const key = await upstream.addIncident({}, { omit: allButTheId });
  await parapet.pass();

  const shown = {
    ...key,
    summary: "Incident with no summary",
    severity: "unknown",
    status: "unknown",
    threatScore: null,
    timestamp: null,
    remediated: null,
    hosts: [],
  };
  expect(await parapet.list({ q: "-status:closed" })).toMatchObject({
    items: [shown],
    incomplete: [],
  });
  expect(await liveIncident(parapet.as(), key)).toMatchObject({
    ...shown,
    entities: [],
    stale: false,
  });
});

test("members of the wrong type are left out, and the rest is shown", async ({
  parapet,
  upstream,
}) => {
  const key = await upstream.addIncident({
    summary: "Half readable \u0000 \ud800",
    threatScore: { value: 9 },
    severity: "CRITICAL",
    occurrences: 1e30,
    remediated: "perhaps",
    status: "escalated",
    category: 7,
    threatMetadata: "not a list",
    entities: { a: "not an entity", b: { type: "firebox", name: "Edge", recommendedActions: [4] } },
  });
  await parapet.pass();

  expect(await parapet.ids({ q: "status:unknown severity:critical readable" })).toEqual([key.id]);
  expect(await liveIncident(parapet.as(), key)).toMatchObject({
    threatScore: null,
    occurrences: null,
    remediated: null,
    status: "escalated",
    category: "7",
    entities: [
      { id: "b", type: "appliance", reportedType: "firebox", name: "Edge", recommendedActions: [] },
    ],
    unreadable: 1,
  });
});

test("both spellings of a time, and of the status viewed, read the same", async ({
  parapet,
  upstream,
}) => {
  await upstream.addIncident({ timestamp: "2026-03-02T18:52:20Z", status: "viewed" });
  await upstream.addIncident({ timestamp: "2026-03-02 18:52:20+00:00", status: "read" });
  await parapet.pass();

  const same = { timestamp: "2026-03-02T18:52:20.000Z", status: "viewed" };
  expect((await parapet.list()).items).toMatchObject([same, same]);
});

test("threat details of any shape become labelled fields", async ({ parapet, upstream }) => {
  const key = await upstream.addIncident({
    threatDetails: {
      srcAddr: "203.0.113.9",
      file: { path: "C:\\a.exe", md5: "5f1c09ab77e24d0c9b3e61a8d2f04c17", signed: false },
      tactics: ["TA0002", "TA0040"],
      nothing: null,
    },
  });

  expect((await liveIncident(parapet.as(), key)).threatDetails).toEqual([
    { label: "Source address", value: "203.0.113.9", kind: "address" },
    { label: "File path", value: "C:\\a.exe", kind: "path" },
    { label: "File MD5", value: "5f1c09ab77e24d0c9b3e61a8d2f04c17", kind: "hash" },
    { label: "File signed", value: "No", kind: "text" },
    { label: "Tactics", value: "TA0002", kind: "text" },
    { label: "Tactics", value: "TA0040", kind: "text" },
  ]);
});
