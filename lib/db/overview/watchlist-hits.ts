import { sql } from "kysely";
import { withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import type { AccountScope } from "@/lib/model/people/people";

type Hit = Omit<Tables["watchlistArrivals"], "announcedAt">;

/** For each live list and account, its latest event or open incident. The newest is first. */
export async function latestHits(
  db: Db,
  scope: AccountScope,
  { since, now, limit }: { since: number; now: number; limit: number },
): Promise<Hit[]> {
  const { rows } = await sql<Hit>`
    with recent as materialized (select * from "watchlistArrivals" where at >= ${since})
    select watchlist, account, source, id, indicator, at from (
      select *, row_number() over (partition by watchlist, account order by at desc, id) as place
      from recent
      where ${withinScope(scope)}
        and watchlist in (select id from watchlists where "expiresAt" > ${now})
        and (source = 'event' or exists (select 1 from incidents
          where incidents.account = recent.account and incidents.id = recent.id
            and "statusKey" <> 'closed'))
    ) as hits
    where place = 1 order by at desc, watchlist, account limit ${limit}
  `.execute(db);
  return rows;
}
