// What may be worth announcing. Conditions are literals, so that both engines use the partial indexes.
import { sql, type Expression, type SqlBool } from "kysely";
import { currentIsolations, type Isolation } from "@/lib/db/devices/isolations";
import { fromJson, withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { visibleOperations } from "@/lib/db/operations/operation-list";
import type { StoredChange } from "@/lib/db/people/security";
import type { Tables } from "@/lib/db/tables";
import type { AccountScope } from "@/lib/model/people/people";
import { change } from "@/lib/model/people/people-changes";
import { DAY, HOUR } from "@/lib/model/time/time";

/** Far shorter than notices are kept, so that nothing is announced again after its notice is pruned. */
const LOOK_BACK = 7 * DAY;

const isWaiting = sql<SqlBool>`state = 'awaitingApproval'`;

function unannounced(key: Expression<string>): Expression<SqlBool> {
  return sql`not exists (select 1 from notices where notices.key = ${key})`;
}

/** The accounts with a notice due, and a key for each. One notice stands for all of an hour. */
export function unannouncedSetAside(
  db: Db,
  now: number,
): Promise<{ key: string; account: string }[]> {
  const key = sql<string>`'setAside:' || entry.account || ':' || ("setAsideAt" / ${sql.lit(HOUR)})`;
  return db
    .selectFrom("setAsideEntries as entry")
    .select(["account", key.as("key")])
    .distinct()
    .where("setAsideAt", ">", now - LOOK_BACK)
    .where(unannounced(key))
    .execute();
}

export function unannouncedRequests(
  db: Db,
  now: number,
): Promise<(Tables["operations"] & { key: string })[]> {
  const key = sql<string>`'request:' || operations.id`;
  return db
    .selectFrom("operations")
    .selectAll()
    .select(key.as("key"))
    .where(isWaiting)
    .where("requestedAt", ">", now - LOOK_BACK)
    .where(unannounced(key))
    .execute();
}

export async function unannouncedChanges(db: Db): Promise<(StoredChange & { key: string })[]> {
  const key = sql<string>`'change:' || waiting.id`;
  const rows = await db
    .selectFrom("pendingChanges as waiting")
    .selectAll()
    .select(key.as("key"))
    .where(unannounced(key))
    .execute();
  return rows.map((row) => ({ ...row, change: fromJson(change, row.change) }));
}

/**
 * Isolations past their end whose device is still isolated or has disappeared. A changed end is
 * announced again.
 */
export function unannouncedEnds(
  db: Db,
  now: number,
): Promise<(Isolation & { key: string; deviceState: string | null })[]> {
  const key = sql<string>`'isolation:' || isolations.account || ':' || isolations.id || ':' || until`;
  const deviceState = sql<string | null>`(select isolation from devices
    where devices.account = isolations.account and devices.id = isolations.id)`;
  return currentIsolations(db)
    .select([key.as("key"), deviceState.as("deviceState")])
    .where("until", ">", now - LOOK_BACK)
    .where("until", "<=", now)
    .where(sql<SqlBool>`coalesce(${deviceState}, 'gone') in ('isolated', 'isolating', 'gone')`)
    .where(unannounced(key))
    .execute();
}

/** A run that started also counts as failed once it is clear that its scan reached no device. */
export function unannouncedFailedRuns(
  db: Db,
  now: number,
): Promise<(Tables["scheduleRuns"] & { key: string })[]> {
  const key = sql<string>`'run:' || run."scheduleId" || ':' || run.id`;
  const hasTarget = (outcomes: string[]): Expression<SqlBool> => sql`exists (
    select 1 from "operationTargets" as target
    where target."operationId" = run."operationId" and target.outcome in (${sql.join(outcomes)})
  )`;
  return db
    .selectFrom("scheduleRuns as run")
    .selectAll()
    .select(key.as("key"))
    .where("dueAt", ">", now - LOOK_BACK)
    .where(
      sql<SqlBool>`(run.outcome in ('failed', 'missed') or (run."dueAt" > ${now - DAY}
        and ${hasTarget(["failed", "unknown"])}
        and not ${hasTarget(["pending", "sending", "sent", "confirmed"])}))`,
    )
    .where(unannounced(key))
    .execute();
}

export async function countOpenCritical(db: Db, scope: AccountScope): Promise<number> {
  const { count } = await db
    .selectFrom("incidents")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where(sql<SqlBool>`severity = 'critical' and "statusKey" <> 'closed'`)
    .where(withinScope(scope))
    .executeTakeFirstOrThrow();
  return count;
}

/** Leaves out the person's own, which they cannot approve. */
export async function countWaitingFor(db: Db, scope: AccountScope, email: string): Promise<number> {
  const { count } = await db
    .selectFrom("operations as listed")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where(isWaiting)
    .where("requestedBy", "<>", email)
    .where(visibleOperations({ scope }))
    .executeTakeFirstOrThrow();
  return count;
}
