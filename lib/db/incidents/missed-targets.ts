// Conditions on a row of `incidentClocks` that is named `clock`.
import { sql, type RawBuilder, type SqlBool } from "kysely";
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
