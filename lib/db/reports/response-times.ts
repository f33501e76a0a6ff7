import { sql, type RawBuilder } from "kysely";
import { stopPoint, type Searcher } from "@/lib/db/engine/searcher";
import { missedAnyTarget, missedTarget } from "@/lib/db/incidents/missed-targets";
import type { AccountScope } from "@/lib/model/people/people";
import { UNASSIGNED, type ResponseTimes } from "@/lib/model/reports/response-times";
import { BY_RULE } from "@/lib/model/rules/rule-ref";

export interface TimesQuery {
  scope: AccountScope;
  from: number;
  /** Not included. */
  to: number;
  now: number;
  /** With a `step`, the key is how many whole steps after `from` an incident was detected. */
  by: keyof typeof keys | { step: number };
}

const keys = {
  account: sql`incident.account`,
  assignee: sql`coalesce(nullif(incident."assigneeKey", ''), ${sql.lit(UNASSIGNED)})`,
  severity: sql`incident.severity`,
  nothing: sql`cast('all' as text)`,
};

function keyOf({ by, from }: TimesQuery): RawBuilder<unknown> {
  if (typeof by === "string") return keys[by];
  // Literals, because SQLite is given parameters as fractions and would not round down.
  return sql`cast((incident."timeKey" - ${sql.lit(from)}) / ${sql.lit(by.step)} as text)`;
}

/** In the form of the index `incidentsByAccountAge`, so that only the period is read. */
function inAccounts(scope: AccountScope): RawBuilder<unknown> {
  if (scope === "all") return sql`true`;
  if (scope.length === 0) return sql`false`;
  return sql`incident.account || ':' in (${sql.join(scope.map((id) => `${id}:`))})`;
}

/** The rows of one `act` give one time, their longest. The 90th percentile is by nearest rank. */
function spreadOf(column: string, act: RawBuilder<unknown>): RawBuilder<unknown> {
  const seconds = sql.id(column);
  return sql`select key, count(*) as count,
      avg(case when 2 * place between size and size + 2 then seconds end) as median,
      min(case when 10 * place >= 9 * size then seconds end) as p90
    from (
      select key, seconds, count(*) over (partition by key) as size,
        row_number() over (partition by key order by seconds) as place
      from (
        select key, max(${seconds}) as seconds from detected
        where ${stopPoint} and ${seconds} is not null group by key, coalesce(${act}, incident)
      ) as act
    ) as ranked group by key`;
}

interface Row {
  key: string;
  count: number;
  withoutClock: number;
  missed: number;
  closedByRules: number;
  acknowledged: number | null;
  acknowledgeMedian: number | null;
  acknowledgeP90: number | null;
  acknowledgeMissed: number;
  closed: number | null;
  closeMedian: number | null;
  closeP90: number | null;
  closeMissed: number;
}

export type TimesTally = ResponseTimes & { withoutClock: number };

/** One row for each key that has an incident in the period, with a clock or not, in key order. */
export async function tallyTimes(searcher: Searcher, query: TimesQuery): Promise<TimesTally[]> {
  const { scope, from, to, now } = query;
  const statement = sql<Row>`
    with detected as materialized (
      select ${keyOf(query)} as key, incident.account || ':' || incident.id as incident,
        clock."detectedAt", clock."closedBy", clock."closedIn", clock."acknowledgeSeconds",
        case when clock."acknowledgedAt" = clock."closedAt" then clock."closedIn" end as "acknowledgedIn",
        case when clock."closedBy" <> ${BY_RULE} then clock."closeSeconds" end as "closeSeconds",
        ${missedTarget("acknowledge", now)} as "acknowledgeMissed",
        ${missedTarget("close", now)} as "closeMissed",
        ${missedAnyTarget(now)} as missed
      from incidents as incident left join "incidentClocks" as clock
        on clock.account = incident.account and clock.id = incident.id and clock."detectedAt" is not null
      where ${stopPoint} and ${inAccounts(scope)}
        and incident."timeKey" >= ${from} and incident."timeKey" < ${to}),
    counted as (
      select key, count("detectedAt") as count, count(*) - count("detectedAt") as "withoutClock",
        count(*) filter (where missed) as missed,
        count(*) filter (where "acknowledgeMissed") as "acknowledgeMissed",
        count(*) filter (where "closeMissed") as "closeMissed",
        count(*) filter (where "closedBy" = ${BY_RULE}) as "closedByRules"
      from detected group by key),
    acknowledging as (${spreadOf("acknowledgeSeconds", sql`"acknowledgedIn"`)}),
    closing as (${spreadOf("closeSeconds", sql`"closedIn"`)})
    select counted.*, acknowledging.count as acknowledged,
      acknowledging.median as "acknowledgeMedian", acknowledging.p90 as "acknowledgeP90",
      closing.count as closed, closing.median as "closeMedian", closing.p90 as "closeP90"
    from counted left join acknowledging using (key) left join closing using (key)
    order by key`;
  const rows = await searcher.read(statement.compile(searcher.db));
  return rows.map((row) => ({
    key: row.key,
    count: row.count,
    acknowledge: {
      count: row.acknowledged ?? 0,
      median: row.acknowledgeMedian,
      p90: row.acknowledgeP90,
      missed: row.acknowledgeMissed,
    },
    close: {
      count: row.closed ?? 0,
      median: row.closeMedian,
      p90: row.closeP90,
      missed: row.closeMissed,
    },
    missed: row.missed,
    closedByRules: row.closedByRules,
    withoutClock: row.withoutClock,
  }));
}
