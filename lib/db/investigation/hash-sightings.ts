// Where the mirrored incidents and events have seen a file.
import { sql } from "kysely";
import { fromJson, keyOf, withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { stopPoint, type Searcher } from "@/lib/db/engine/searcher";
import { isOutranked } from "@/lib/db/incidents/device-incidents";
import { securityEvent } from "@/lib/model/events/event";
import type { RecordKey } from "@/lib/model/lists/list";
import type { AccountScope } from "@/lib/model/people/people";

/** A host as some records name it, and how many of them do. */
export interface Sighting {
  account: string;
  source: "incidents" | "events";
  deviceId: string | null;
  hostName: string | null;
  count: number;
}

export async function hashesOf(db: Db, { account, id }: RecordKey): Promise<string[]> {
  const rows = await db
    .selectFrom("incidentTerms")
    .select("value")
    .where((where) => where.and({ account, id, field: "hash" }))
    .orderBy("value")
    .execute();
  return rows.map(({ value }) => value);
}

async function inIncidents(
  searcher: Searcher,
  scope: AccountScope,
  hashes: string[],
  except: RecordKey,
): Promise<Sighting[]> {
  const { db } = searcher;
  const withHash = db
    .selectFrom("incidentTerms")
    .select(["account", "id"])
    .distinct()
    .where(stopPoint)
    .where("field", "=", "hash")
    .where("value", "in", hashes)
    .where(withinScope(scope))
    .where((where) => where.not(where.and({ account: except.account, id: except.id })));
  const hasEndpoint = sql`exists (select 1 from "incidentTerms" as endpoint
    where endpoint.account = seen.account and endpoint.id = seen.id and endpoint.field = 'device')`;
  const isDevice = sql`exists (select 1 from devices
    where devices.account = term.account and devices.id = term.label)`;
  const statement = sql<{ account: string; field: string; label: string; count: number }>`
    select term.account, term.field, term.label, count(*) as count
    from (${withHash}) as seen
    cross join "incidentTerms" as term
    where term.account = seen.account and term.id = seen.id and term.label is not null
      and case term.field
        when 'device' then ${isDevice}
        when 'host' then ${hasEndpoint} and not ${isOutranked}
        else false end
    group by term.account, term.field, term.label`;
  const rows = await searcher.read(statement.compile(db));
  return rows.map(({ account, field, label, count }) => ({
    account,
    source: "incidents",
    deviceId: field === "device" ? label : null,
    hostName: field === "host" ? label : null,
    count,
  }));
}

async function inEvents(
  searcher: Searcher,
  scope: AccountScope,
  hashes: string[],
): Promise<Sighting[]> {
  const { db } = searcher;
  const withHash = db
    .selectFrom("eventTerms")
    .select(["account", "id"])
    .distinct()
    .where(stopPoint)
    .where("field", "=", "hash")
    .where("value", "in", hashes)
    .where(withinScope(scope));
  const statement = db
    .selectFrom(withHash.as("seen"))
    .innerJoin("events", (join) =>
      join.onRef("events.account", "=", "seen.account").onRef("events.id", "=", "seen.id"),
    )
    // The keys are folded. Any one of the events has the id and the name as they are spelled.
    .select(({ fn }) => [fn.min("item").as("item"), fn.countAll<number>().as("count")])
    .groupBy(["events.account", "deviceKey", "hostKey"]);
  const rows = await searcher.read(statement.compile());
  return rows.map(({ item, count }) => {
    const { account, deviceId, hostName } = fromJson(securityEvent, item);
    return { account, source: "events", deviceId, hostName, count };
  });
}

/** Searches all events, and all incidents except the given one. */
export async function sightingsOf(
  searcher: Searcher,
  scope: AccountScope,
  hashes: readonly string[],
  except: RecordKey,
): Promise<Sighting[]> {
  if (hashes.length === 0) return [];
  const keys = hashes.map(keyOf);
  return [
    ...(await inIncidents(searcher, scope, keys, except)),
    ...(await inEvents(searcher, scope, keys)),
  ];
}
