import { expect } from "vitest";
import { DAY, HOUR } from "@/lib/model/time/time";
import { mirroredIncident } from "@/lib/server/incidents/detail";
import { test } from "@/testing/in-process";
import { daysAgo } from "@/testing/times";

test("an open incident is listed however old it is", async ({ parapet, upstream }) => {
  const { id } = await upstream.addIncident({ timestamp: daysAgo(900) });
  await parapet.pass();
  expect(await parapet.ids({ q: "-status:closed" })).toEqual([id]);
});

test("an upstream that allows only a short duration is asked for that", async ({
  parapet,
  upstream,
}) => {
  await upstream.setQuirks({ longestDurationDays: 90 });
  await upstream.addIncident({ timestamp: daysAgo(80) });
  await parapet.pass();
  expect(await parapet.list()).toMatchObject({ total: 1, incomplete: [] });
});

test("incidents that leave the upstream's window stay, and open ones are read by id", async ({
  parapet,
  upstream,
}) => {
  await upstream.setQuirks({ longestDurationDays: 30 });
  const open = await upstream.addIncident();
  const closed = await upstream.addIncident({ status: "closed" });
  await parapet.pass();
  parapet.advance(40 * DAY);
  await upstream.changeIncident(closed, { timestamp: daysAgo(40) });
  await upstream.changeIncident(open, { timestamp: daysAgo(40), status: "viewed" });

  await parapet.pass();
  await parapet.pass(HOUR);

  expect(await parapet.ids({ q: "status:viewed" })).toEqual([open.id]);
  expect(await parapet.ids({ q: "status:closed" })).toEqual([closed.id]);
});

test("passes that stop short remove nothing, and say what is missing", async ({
  parapet,
  upstream,
}) => {
  await upstream.addIncidents(700, { timestamp: daysAgo(2), status: "closed" });
  await parapet.pass();
  await upstream.setQuirks({ ignoreCursor: true });

  await parapet.pass(HOUR);
  await parapet.pass(HOUR);

  expect(await parapet.list()).toMatchObject({
    total: 700,
    incomplete: [
      { reason: "The vendor did not give all its incidents: it counts 700 and gave 500." },
    ],
  });
});

test("a record with no id is reported, and blocks nothing", async ({ parapet, upstream }) => {
  await upstream.addIncidents(2);
  await parapet.pass();

  await upstream.addIncident({}, { omit: ["id"] });
  await upstream.addIncident();
  await parapet.pass();

  expect(await parapet.list()).toMatchObject({
    total: 3,
    incomplete: [{ reason: "1 incident came with no id and could not be read." }],
  });
});

test("at 80% of the day's calls the passes stop, and the poll goes on", async ({
  parapet,
  upstream,
}) => {
  // Noon, so that the hour that passes does not begin a new day.
  parapet.advance(DAY + 12 * HOUR - (Date.now() % DAY));
  await parapet.pass();
  await expect
    .poll(() => parapet.services.db.selectFrom("callCounts").selectAll().execute())
    .toHaveLength(1);
  await parapet.services.db.updateTable("callCounts").set({ calls: 160_000 }).execute();
  await upstream.addIncident();
  await upstream.clearCalls();

  await parapet.pass(HOUR);

  expect(await parapet.list()).toMatchObject({
    total: 1,
    incomplete: [{ reason: expect.stringContaining("80%") }],
  });
  expect((await upstream.calls()).filter(({ query }) => query.sortBy === "id")).toEqual([]);
});

test("long text is shortened in a list's row, and whole in the detail", async ({
  parapet,
  upstream,
}) => {
  const summary = `${"a".repeat(2_000)} needle`;
  const incident = await upstream.addIncident({ summary, rule: summary });
  await parapet.pass();

  const shortened = `${"a".repeat(999)}…`;
  expect((await parapet.list({ q: "needle" })).items).toMatchObject([
    { summary: shortened, rule: shortened },
  ]);
  expect(await mirroredIncident(parapet.as(), incident)).toMatchObject({ summary, rule: summary });
});
