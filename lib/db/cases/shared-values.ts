import { sql } from "kysely";
import { keyOf, withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";

/** Counts, for each of these accounts that has any, the open incidents with one of the values. */
export async function openIncidentsWith(
  db: Db,
  accounts: string[],
  values: Record<"hash" | "address", string[]>,
): Promise<{ account: string; incidentCount: number }[]> {
  const matches = Object.entries(values)
    .filter(([, all]) => all.length > 0)
    .map(
      ([field, all]) => sql`select account, id from "incidentTerms"
        where field = ${field} and value in (${sql.join(all.map(keyOf))})`,
    );
  if (accounts.length === 0 || matches.length === 0) return [];
  const { rows } = await sql<{ account: string; incidentCount: number }>`
    select found.account, count(*) as "incidentCount"
    from (select distinct account, id from (${sql.join(matches, sql` union all `)}) as term
      where ${withinScope(accounts)}) as found
    cross join incidents
    where incidents.account = found.account and incidents.id = found.id and "statusKey" <> 'closed'
    group by found.account order by "incidentCount" desc, found.account`.execute(db);
  return rows;
}
