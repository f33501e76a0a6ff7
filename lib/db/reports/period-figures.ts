// What happened in one account in one period.
import { sql, type Expression, type Selectable, type SqlBool } from "kysely";
import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import type { Severity } from "@/lib/model/incidents/incident";
import type { ReportFigures } from "@/lib/model/reports/figures";
import type { Period } from "@/lib/model/reports/period";
import { BY_RULE } from "@/lib/model/rules/rule-ref";
import { MINUTE, toIso } from "@/lib/model/time/time";

/** In the form of the index `incidentsByAccountAge`, so that only the period is read. */
function within(account: string, { from, to }: Period): Expression<SqlBool> {
  return sql`account || ':' = ${`${account}:`} and "timeKey" between ${from} and ${to - 1}`;
}

export async function countEventsIn(db: Db, account: string, period: Period): Promise<number> {
  const { count } = await db
    .selectFrom("events")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where("account", "=", account)
    // The literal is the condition of the index `eventsInPeriod`.
    .where("timeKey", ">", sql.lit(0))
    .where((where) => where.between("timeKey", period.from, period.to - 1))
    .executeTakeFirstOrThrow();
  return count;
}

/** In every zone, a day begins with one. */
const QUARTER_HOUR = sql.lit(15 * MINUTE);

export interface IncidentCount extends Pick<Selectable<Tables["incidents"]>, "disposition"> {
  /** The start of the quarter of an hour in which they were detected. */
  at: number;
  severity: Severity;
  state: "open" | "withdrawn" | "closedByRule" | "closed";
  count: number;
}

export async function countIncidentsIn(
  db: Db,
  account: string,
  period: Period,
): Promise<IncidentCount[]> {
  const { rows } = await sql<IncidentCount>`
    select "timeKey" / ${QUARTER_HOUR} * ${QUARTER_HOUR} as at, severity, disposition,
      case when "statusKey" <> 'closed' then 'open' when gone = 1 then 'withdrawn'
        when "closedBy" = ${BY_RULE} then 'closedByRule' else 'closed' end as state,
      count(*) as count
    from incidents where ${within(account, period)} group by 1, 2, 3, 4`.execute(db);
  return rows;
}

/** Of the cases that have an incident from the period, worst first. */
export async function caseIdsIn(db: Db, account: string, period: Period): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    select cases.id
    from (select distinct "caseId" || '' as id from incidents where ${within(account, period)}) as touched
    cross join cases where cases.account = ${account} and cases.id = touched.id
    order by rank desc, "firstAt", number`.execute(db);
  return rows.map(({ id }) => id);
}

/** The high and critical incidents that are in no case, worst first. */
export async function severeIncidentsIn(
  db: Db,
  account: string,
  period: Period,
  limit: number,
): Promise<Pick<ReportFigures, "severe" | "severeCount">> {
  const rows = await db
    .selectFrom("incidents")
    .select(["severity", "timeKey", "closedAt", "statusKey", "disposition", "summary", "hosts"])
    .select(sql<number>`count(*) over ()`.as("total"))
    .where(within(account, period))
    .where("severity", "in", ["critical", "high"])
    // Not an equality, or SQLite would take the index of cases.
    .where(sql`length("caseId")`, "=", 0)
    .orderBy("rank", "desc")
    .orderBy("timeKey")
    .orderBy("id")
    .limit(limit)
    .execute();
  return {
    severeCount: rows[0]?.total ?? 0,
    severe: rows.map(({ severity, timeKey, closedAt, statusKey, disposition, summary, hosts }) => ({
      severity,
      detectedAt: toIso(timeKey),
      closedAt: toIso(closedAt),
      isOpen: statusKey !== "closed",
      disposition: disposition === "none" ? null : disposition,
      summary,
      hosts: fromJson(z.array(z.string()), hosts),
    })),
  };
}
