import { sql, type RawBuilder } from "kysely";
import { z } from "zod";
import type { Db } from "@/lib/db/engine/database";

const storedSettings = z.looseObject({ timeZone: z.string() });

/** A schedule in "BST" runs on Bangladesh's time. It goes on doing so, under a name that says it. */
async function spellOutZones(db: Db): Promise<void> {
  const { rows } = await sql<{ id: string; settings: string }>`
    select id, settings from schedules`.execute(db);
  for (const row of rows) {
    const settings = storedSettings.parse(JSON.parse(row.settings));
    if (!/^(?!UTC|GMT)[A-Z]{3}$/i.test(settings.timeZone)) continue;
    const format = new Intl.DateTimeFormat("en", { timeZone: settings.timeZone });
    const spelledOut = JSON.stringify({ ...settings, timeZone: format.resolvedOptions().timeZone });
    await sql`update schedules set settings = ${spelledOut} where id = ${row.id}`.execute(db);
  }
}

export function vendorReadings(
  text: RawBuilder<unknown>,
): { execute: (db: Db) => Promise<unknown> }[] {
  return [
    sql`alter table "unpatchedDevices" add column "patchManagement" ${text} not null default 'unknown'`,
    sql`insert into jobs (kind, subject, "dueAt")
      select distinct 'events.rederive', account, 0 from events`,
    { execute: spellOutZones },
  ];
}
