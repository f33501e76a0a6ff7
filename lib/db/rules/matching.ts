// Runs rules' searches on incidents, and reads what the guards need to know of them.
import { sql, type CompiledQuery, type RawBuilder } from "kysely";
import { inBatches, readInBatches } from "@/lib/db/engine/columns";
import { isOutage, isPostgres, type Db } from "@/lib/db/engine/database";
import { incidentSource } from "@/lib/db/incidents/incident-list";
import { rowTests, type ListQuery } from "@/lib/db/lists/query";
import type { Predicate } from "@/lib/db/lists/source";
import type { Disposition, Severity } from "@/lib/model/incidents/incident";
import type { AccountScope } from "@/lib/model/people/people";
import type { TriageFacts } from "@/lib/model/rules/guards";
import type { Search } from "@/lib/model/search/parse";
import { DAY } from "@/lib/model/time/time";

const SEARCHES_AT_ONCE = 20;
/** SQLite's limit, which is the lower. PostgreSQL's refusal would look like an outage. */
const MAX_PARAMETERS = 32_766;

const flag = (test: RawBuilder<unknown> | Predicate): RawBuilder<number> =>
  sql`case when ${test} then 1 else 0 end`;

/** Null if the database refuses it, which leaves a transaction usable. */
async function rowsOrNull<Row>(db: Db, statement: CompiledQuery<Row>): Promise<Row[] | null> {
  if (statement.parameters.length > MAX_PARAMETERS) return null;
  const needsSavepoint = isPostgres(db) && db.isTransaction;
  if (needsSavepoint) await sql`savepoint search`.execute(db);
  try {
    const { rows } = await db.executeQuery(statement);
    if (needsSavepoint) await sql`release savepoint search`.execute(db);
    return rows;
  } catch (error) {
    if (isOutage(error)) throw error;
    if (needsSavepoint) await sql`rollback to savepoint search`.execute(db);
    return null;
  }
}

/**
 * For each search, those of the incidents that match it, or null if the database cannot run it.
 * The cost follows the ids, not the account.
 */
export async function matchAmong(
  db: Db,
  { account, ids, now }: { account: string; ids: readonly string[]; now: number },
  searches: readonly Search[],
): Promise<(Set<string> | null)[]> {
  const found: (Set<string> | null)[] = [];
  async function run(tests: readonly Predicate[]): Promise<void> {
    const marks = tests.map((test) => sql`case when ${test} then '1' else '0' end`);
    const statement = sql<{ id: string; marks: string }>`
      select id, ${sql.join(marks, sql` || `)} as marks from incidents as listed
      where account = ${account} and id in (${sql.join(ids)})`;
    const rows = await rowsOrNull(db, statement.compile(db));
    if (rows === null && tests.length > 1) for (const test of tests) await run([test]);
    else
      for (const index of tests.keys())
        found.push(
          rows && new Set(rows.flatMap(({ id, marks }) => (marks[index] === "1" ? id : []))),
        );
  }
  const tests = await rowTests(db, incidentSource, { scope: [account], now }, searches);
  for (const batch of inBatches(tests, SEARCHES_AT_ONCE)) await run(batch);
  return found;
}

const isOpen = sql`"statusKey" <> 'closed'`;

/** A closed incident is taken as it was while open: its case was open, and nobody had it yet. */
const factColumns = sql`severity,
  ${flag(sql`"caseId" <> '' and (not ${isOpen} or (select status from cases
    where cases.account = listed.account and cases.id = listed."caseId") = 'open')`)} as "inCase",
  ${flag(sql`assignee is not null and ${isOpen}`)} as assigned,
  ${flag(sql`revision > 0 and exists (select 1 from activity where kind = 'incident.reopened'
    and activity.account = listed.account and "subjectId" = listed.id)`)} as reopened`;

type FactRow = { severity: Severity } & Record<"inCase" | "assigned" | "reopened", number> & {
    overruled?: number;
  };

function toFacts({ severity, inCase, assigned, reopened, overruled }: FactRow): TriageFacts {
  return {
    severity,
    inCase: inCase === 1,
    assigned: assigned === 1,
    reopened: reopened === 1,
    overruled: overruled === 1,
  };
}

/** By incident. `overruled` is left for the caller to set. */
export async function triageFacts(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<Map<string, TriageFacts>> {
  const rows = await readInBatches(ids, (batch) => {
    const query = sql<FactRow & { id: string }>`select id, ${factColumns} from incidents as listed
      where account = ${account} and id in (${sql.join(batch)})`;
    return { execute: async () => (await query.execute(db)).rows };
  });
  return new Map(rows.map((row) => [row.id, toFacts(row)]));
}

/** The incidents of a search, and the searches of the contain rules that would overrule a close. */
export interface Matches {
  query: ListQuery<unknown>;
  overruling: readonly Search[];
  scope: AccountScope;
  now: number;
}

async function withOverruled({
  query,
  overruling,
  scope,
  now,
}: Matches): Promise<RawBuilder<unknown>> {
  const [test = sql`false`] = await rowTests(query.db, incidentSource, { scope, now }, [
    { type: "any", of: [...overruling] },
  ]);
  return sql`${factColumns}, ${flag(test)} as overruled`;
}

/** Incidents that no guard can tell apart. */
export interface MatchGroup {
  facts: TriageFacts;
  /** From the epoch. */
  day: number;
  disposition: Disposition | "none";
  count: number;
  /** One of them. */
  account: string;
  id: string;
}

/**
 * Groups in the database, so that a search with many matches costs one pass over them. The `+` keeps
 * SQLite off the index of times: following it through a month is slower than reading the table.
 */
export async function groupMatches(
  matches: Matches,
  since: number,
): Promise<{ groups: MatchGroup[]; hosts: number }> {
  const { query } = matches;
  type Row = FactRow & Omit<MatchGroup, "facts"> & { hosts: number };
  const rows = await query.read(sql<Row>`
    with matched as materialized (
      select account, id, "hostKey", disposition, "timeKey" / ${sql.lit(DAY)} as day, ${await withOverruled(matches)}
      ${query.matching()} and +"timeKey" >= ${since}
    )
    select account, day, disposition, severity, "inCase", assigned, reopened, overruled,
      max(id) as id, count(*) as count,
      (select count(*) from (select distinct account, "hostKey" from matched where "hostKey" <> '') as host) as hosts
    from matched group by 1, 2, 3, 4, 5, 6, 7, 8`);
  return {
    groups: rows.map((row) => ({ ...row, facts: toFacts(row) })),
    hosts: rows[0]?.hosts ?? 0,
  };
}

/** How many of the matches that `listMatches` would give have each combination of facts. */
export async function countByFacts(
  matches: Matches,
  since: number,
): Promise<Pick<MatchGroup, "facts" | "count">[]> {
  const { query } = matches;
  const rows = await query.read(sql<FactRow & { count: number }>`
    select ${await withOverruled(matches)}, count(*) as count
    ${query.matching()} and +"timeKey" >= ${since} group by 1, 2, 3, 4, 5`);
  return rows.map((row) => ({ facts: toFacts(row), count: row.count }));
}

export interface Match {
  account: string;
  id: string;
  revision: number;
  at: number;
  disposition: Disposition | "none";
  facts: TriageFacts;
}

/** Oldest first. */
export async function listMatches(matches: Matches, since: number): Promise<Match[]> {
  const { query } = matches;
  const rows = await query.read(sql<FactRow & Omit<Match, "facts">>`
    select account, id, revision, "timeKey" as at, disposition, ${await withOverruled(matches)}
    ${query.matching()} and "timeKey" >= ${since} order by "timeKey", account, id`);
  return rows.map((row) => ({ ...row, facts: toFacts(row) }));
}
