import { sql } from "kysely";
import type { Db } from "@/lib/db/engine/database";
import { DAY } from "@/lib/model/time/time";
import { bumpRevision } from "./revisions";

const ROWS_AT_ONCE = 200;

/** Deletes some of one account's events, or closed incidents, that are older. False once none is left. */
export async function pruneMirror(
  db: Db,
  table: "incidents" | "events",
  account: string,
  before: number,
): Promise<boolean> {
  const old =
    table === "events"
      ? db
          .selectFrom("events")
          .select("id")
          .where("timestamp", "<", before)
          .where("account", "=", account)
          .limit(ROWS_AT_ONCE)
      : db
          .selectFrom("incidents")
          .select("id")
          // A time of 0 stands for none, which is not old.
          .where((where) => where.between("timeKey", 1, before))
          .where("updateKey", "<", before)
          .where((where) => where.and({ account, statusKey: "closed" }))
          // A case keeps its incidents. Not an equality, or SQLite would take the index of cases.
          .where(sql`length("caseId")`, "=", 0)
          .limit(ROWS_AT_ONCE);
  const ids = (await old.execute()).map(({ id }) => id);
  if (ids.length === 0) return false;
  await db.deleteFrom(table).where("account", "=", account).where("id", "in", ids).execute();
  if (table === "incidents")
    for (const own of ["incidentTriage", "incidentClocks"] as const)
      await db.deleteFrom(own).where("account", "=", account).where("id", "in", ids).execute();
  await db
    .deleteFrom("mirrorRecords")
    .where((where) => where.and({ account, resource: table }))
    .where("id", "in", ids)
    .execute();
  await bumpRevision(db, account, table);
  return true;
}

export async function pruneCounters(db: Db, before: number): Promise<void> {
  await db.deleteFrom("incidentRequests").where("requestedAt", "<", before).execute();
  await db.deleteFrom("incidentWrites").where("renewedAt", "<", before).execute();
  for (const table of ["mfaAttempts", "deviceReleases"] as const)
    await db.deleteFrom(table).where("at", "<", before).execute();
  for (const table of ["callCounts", "deviceUsers"] as const) {
    await db
      .deleteFrom(table)
      .where("day", "<", Math.floor(before / DAY))
      .execute();
  }
}
