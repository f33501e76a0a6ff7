import { expect } from "vitest";
import { timelineLines } from "@/components/incidents/export/response-lines";
import { timelineOf } from "@/components/incidents/timeline-items";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import { HOUR } from "@/lib/model/time/time";
import { test } from "@/testing/in-process";
import { closeAll, later } from "@/testing/operations";
import { daysAgo } from "@/testing/times";
import { liveIncident } from "./detail";
import { changeIncident } from "./triage";

const setting = { origin: "", timeZone: "UTC", accountName: String };

/** The exported timeline's lines, after the detection. */
const wordsOf = (incident: IncidentDetail) =>
  timelineLines(setting, timelineOf(incident))
    .slice(1)
    .map(({ spans, more = [] }) =>
      [spans, ...more.map((line) => line.spans)]
        .map((line) => line.map((span) => (typeof span === "string" ? span : Object.values(span))))
        .map((line) => line.join(""))
        .join(": "),
    );

test("the timeline tells each change once, with the vendor down or up", async ({
  parapet,
  upstream,
}) => {
  const [ana, bo] = [parapet.as({ email: "ana@x.example" }), parapet.as({ email: "bo@x.example" })];
  await parapet.pass();
  const key = await upstream.addIncident({ threatScore: 7 });
  await parapet.pass();
  await upstream.changeIncident(key, { threatScore: 9 });
  await parapet.pass();
  await changeIncident(ana, key, { status: "closed", disposition: "benign", comment: "A drill" });
  await changeIncident(ana, key, { status: "closed", disposition: "duplicate" });
  await changeIncident(bo, key, { status: "viewed" });
  await upstream.setStatus(key, "closed");
  await parapet.pass();
  await upstream.setStatus(key, "new");
  await parapet.pass();
  await later(parapet, await closeAll(bo, [key]));
  const story = [
    "Arrived in Parapet with high severity",
    "Severity rose from High to Critical",
    "ana@x.example set the status to Closed · Benign: A drill",
    "ana@x.example set the status to Closed · Duplicate",
    "bo@x.example reopened it as Viewed",
    "Closed at the vendor",
    "Reopened at the vendor",
  ];
  const bulkClose = "bo@x.example set the status to Closed · False positive";

  await upstream.setFault("error", { times: 10, status: 400 });
  expect(wordsOf(await liveIncident(ana, key))).toEqual([...story, bulkClose]);
  await upstream.clearFaults();
  expect(wordsOf(await liveIncident(ana, key))).toEqual([...story, `${bulkClose}: Backup agent`]);
});

test("a missed target stands where it was due", async ({ parapet, upstream }) => {
  await parapet.pass();
  const key = await upstream.addIncident({ threatScore: 9 });
  await parapet.pass();
  await parapet.pass(HOUR);

  expect(wordsOf(await changeIncident(parapet.as(), key, { status: "viewed" }))).toEqual([
    "Arrived in Parapet with critical severity",
    "Missed the target to acknowledge it",
    "analyst@corp.example set the status to Viewed",
  ]);
});

test("an incident from before the first sync has no arrival, and says when the vendor drops it", async ({
  parapet,
  upstream,
}) => {
  await upstream.addIncident();
  const key = await upstream.addIncident({ timestamp: daysAgo(2) });
  await parapet.pass();
  await upstream.removeIncident(key);
  for (let pass = 0; pass < 3; pass++) await parapet.pass(2 * HOUR);

  expect(wordsOf(await liveIncident(parapet.as(), key))).toEqual([
    "Gone at the vendor, so it counts as closed",
  ]);
});
