import type { z } from "zod";
import type { responseTimesQuery } from "@/lib/api/reports/response-times";
import { accountsIn } from "@/lib/db/connections/connections";
import type { Db } from "@/lib/db/engine/database";
import { Searcher } from "@/lib/db/engine/searcher";
import { tallyTimes, type TimesQuery, type TimesTally } from "@/lib/db/reports/response-times";
import { clockTarget, severity } from "@/lib/model/incidents/incident";
import { periodOf } from "@/lib/model/reports/period";
import type {
  Grouping,
  ResponseTimes,
  ResponseTimesPage,
  TimesFigures,
  TrendStep,
} from "@/lib/model/reports/response-times";
import { DAY, parseTime, toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { ACCOUNT_NAME, BYTE_ORDER_MARK, csvLines, csvResponse } from "@/lib/server/core/lists/csv";
import { mirrorCoverage } from "@/lib/server/core/sync/freshness";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";

type Request = z.infer<typeof responseTimesQuery>;

const DEFAULT_DAYS = 30;
/** A longer period has its trend by week. */
const MOST_DAILY_STEPS = 45;

/** Reports share one person's part of the readers, however many are being made. */
const reportsCaller = { actor: { id: "reports" } };

const noTimes = { count: 0, median: null, p90: null, missed: 0 };
const noFigures = { count: 0, acknowledge: noTimes, close: noTimes, missed: 0, closedByRules: 0 };

function figuresIn(tally: TimesFigures = noFigures): TimesFigures {
  const { count, acknowledge, close, missed, closedByRules } = tally;
  return { count, acknowledge, close, missed, closedByRules };
}

function rowsIn(tallies: TimesTally[]): ResponseTimes[] {
  return tallies
    .filter(({ count }) => count > 0)
    .map((one) => ({ key: one.key, ...figuresIn(one) }));
}

/** A key whose incidents all have no clock is left out. */
export async function responseTimesOf(db: Db, query: TimesQuery): Promise<ResponseTimes[]> {
  return rowsIn(await tallyTimes(new Searcher(db, reportsCaller), query));
}

async function trendOf(searcher: Searcher, query: TimesQuery, step: number): Promise<TrendStep[]> {
  const { from, to, now } = query;
  const tallies = await tallyTimes(searcher, { ...query, by: { step } });
  const byStep = new Map(tallies.map((tally) => [Number(tally.key), tally]));
  const length = Math.ceil((Math.min(to, now + 1) - from) / step);
  return Array.from({ length }, (_, index) => ({
    from: toIso(from + index * step),
    to: toIso(Math.min(to, from + (index + 1) * step)),
    ...figuresIn(byStep.get(index)),
  }));
}

/** Severities go worst first, and the others by name. */
function inOrder(rows: ResponseTimes[], by: Grouping, names: Map<string, string>): ResponseTimes[] {
  if (by === "assignee") return rows;
  if (by === "severity")
    return severity.options.flatMap((one) => rows.filter(({ key }) => key === one));
  const nameOf = ({ key }: ResponseTimes): string => names.get(key) ?? key;
  return rows.toSorted((one, other) => nameOf(one).localeCompare(nameOf(other)));
}

const spreadColumns = ["Count", "MedianSeconds", "P90Seconds", "Missed"];

function csvOf(
  { by, from, to, items }: Pick<ResponseTimesPage, "by" | "from" | "to" | "items">,
  accountNameOf: (row: ResponseTimes) => string | undefined,
): string {
  const spreads = clockTarget.options.flatMap((target) =>
    spreadColumns.map((column) => target + column),
  );
  const headings = [by, "from", "to", "count", ...spreads, "missed", "closedByRules", ACCOUNT_NAME];
  const lines = items.map((row) => [
    row.key,
    from,
    to,
    row.count,
    ...clockTarget.options.flatMap((target) => {
      const { count, median, p90, missed } = row[target];
      return [count, median, p90, missed];
    }),
    row.missed,
    row.closedByRules,
    accountNameOf(row),
  ]);
  return BYTE_ORDER_MARK + csvLines([headings, ...lines]);
}

export async function serveResponseTimes(
  context: Context,
  request: Request,
): Promise<ResponseTimesPage | Response> {
  const { db, actor } = context;
  const { account, by, format } = request;
  const now = context.now();
  const end = request.to ?? toIso(now + 1);
  const start = request.from ?? toIso((parseTime(end) ?? now) - DEFAULT_DAYS * DAY);
  const { from, to } = periodOf({ from: start, to: end }, "UTC", now);

  const { scope, asOf, ...covered } = await mirrorCoverage(context, [mirroredIncidents], account);
  const incomplete = covered.incomplete.filter(
    ({ before }) => !before || Date.parse(before) > from,
  );
  const names = new Map((await accountsIn(db, actor.scope)).map(({ id, name }) => [id, name]));
  const searcher = new Searcher(db, context);
  const query = { scope, from, to, by, now };
  const items = inOrder(rowsIn(await tallyTimes(searcher, query)), by, names);
  const table = { from: toIso(from), to: toIso(to), by, items };
  if (format === "csv") {
    const text = csvOf(table, ({ key }) => names.get(by === "account" ? key : (account ?? "")));
    return csvResponse({ name: `response-times-by-${by}`, now, incomplete }, text);
  }

  const [whole] = await tallyTimes(searcher, { ...query, by: "nothing" });
  const stepDays = Math.min(to, now) - from > MOST_DAILY_STEPS * DAY ? 7 : 1;
  return {
    ...table,
    overall: figuresIn(whole),
    trend: await trendOf(searcher, query, stepDays * DAY),
    stepDays,
    withoutClock: whole?.withoutClock ?? 0,
    asOf,
    incomplete,
  };
}
