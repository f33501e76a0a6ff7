// Conditions on a row of `incidentClocks` that is named `clock`.
import { sql, type RawBuilder, type SqlBool } from "kysely";
import type { FieldSql } from "@/lib/db/lists/source";
import type { ClockTarget } from "@/lib/model/incidents/incident";

/** The target passed before it was met. A close stops both clocks. Null if there is no target. */
export function missedTarget(target: ClockTarget, now: number): RawBuilder<SqlBool> {
  const stoppedAt =
    target === "close" ? sql`clock."closedAt"` : sql`clock."acknowledgedAt", clock."closedAt"`;
  // What still runs is late from its due time on, as in the queue.
  return sql`clock.${sql.id(`${target}DueAt`)} < coalesce(${stoppedAt}, ${now + 1})`;
}

export function missedAnyTarget(now: number): RawBuilder<SqlBool> {
  return sql`(${missedTarget("acknowledge", now)} or ${missedTarget("close", now)})`;
}

/** The search field `clock`. It uses the same test as the response times, which link to it. */
export function clockField(now: number): FieldSql {
  const hasClock = (test: RawBuilder<SqlBool>): RawBuilder<SqlBool> =>
    sql`exists (select 1 from "incidentClocks" as clock where clock.account = listed.account
      and clock.id = listed.id and clock."detectedAt" is not null and ${test})`;
  return {
    related: "id",
    where(_test, wanted) {
      const value = wanted.type === "equals" ? wanted.value : "none";
      if (value === "missed") return hasClock(missedAnyTarget(now));
      if (value === "onTime") return hasClock(sql`${missedAnyTarget(now)} is not true`);
      return sql`not ${hasClock(sql`true`)}`;
    },
  };
}
