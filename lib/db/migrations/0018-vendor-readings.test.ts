import { sql } from "kysely";
import { expect } from "vitest";
import { DAY } from "@/lib/model/time/time";
import { servedEvents } from "@/lib/server/events/list";
import { mirroredEvents } from "@/lib/server/events/mirror";
import { saveToMirror } from "@/lib/server/core/sync/store";
import { test, type InProcess } from "@/testing/in-process";
import { vendorReadings } from "./0018-vendor-readings";

/** The database has the new column already. */
async function upgrade({ services: { db } }: InProcess) {
  for (const step of vendorReadings(sql`text`).slice(1)) await step.execute(db);
}

test("events that were misread are read again from their records, without the upstream", async ({
  parapet,
}) => {
  const { db, now } = parapet.services;
  const account = parapet.north.accountId;
  const date = new Date(now() - 30 * DAY).toISOString();
  const records = [
    { id: "blockedProgram-1", raw: { date, action: 0, was_run: false } },
    { id: "intrusionAttempt-2", raw: { date, ip_address: "10.0.0.5" } },
    { id: "indicatorOfAttack-3", raw: { date, rule_mitre: "tactic: TA0006, technique: T1003" } },
  ];
  const misreading = {
    ...mirroredEvents,
    toItem: (key: { account: string; id: string }) => ({
      ...mirroredEvents.toItem(key, { date }),
      action: "allowed",
    }),
  };
  await saveToMirror(db, misreading, account, { records, at: now(), source: "page" });
  const ids = async (q: string) =>
    (await parapet.page(servedEvents, { q })).items.map(({ id }) => id).sort();
  expect(await ids("outcome:stopped")).toEqual([]);

  await upgrade(parapet);
  await parapet.pass();

  expect(await ids("outcome:stopped")).toEqual(["blockedProgram-1", "intrusionAttempt-2"]);
  expect(await ids("address:10.0.0.5")).toEqual(["intrusionAttempt-2"]);
  expect(await ids("mitre:T1003")).toEqual(["indicatorOfAttack-3"]);
});

test("a schedule in an abbreviated zone keeps its times, under the zone's full name", async ({
  parapet,
}) => {
  const { db } = parapet.services;
  for (const timeZone of ["BST", "Europe/London", "UTC"]) {
    const settings = JSON.stringify({ cron: "0 2 * * *", timeZone });
    const row = { id: timeZone, owner: "a@corp.example", scope: '"all"', settings, nextAt: 7 };
    await db.insertInto("schedules").values(row).execute();
  }

  await upgrade(parapet);

  const rows = await db.selectFrom("schedules").selectAll().orderBy("id").execute();
  expect(rows.map(({ settings, nextAt }) => [JSON.parse(settings), nextAt])).toEqual([
    [{ cron: "0 2 * * *", timeZone: "Asia/Dhaka" }, 7],
    [{ cron: "0 2 * * *", timeZone: "Europe/London" }, 7],
    [{ cron: "0 2 * * *", timeZone: "UTC" }, 7],
  ]);
});
