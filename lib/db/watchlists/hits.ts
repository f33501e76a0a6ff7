// Joins indicators with the terms of incidents and events, and with missing patches. A sweep and a
// watchlist differ only in where the indicators come from.
import { sql, type RawBuilder } from "kysely";
import { z } from "zod";
import { fromJson, readInBatches } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { stopPoint } from "@/lib/db/engine/searcher";
import { listSource, type ListSource } from "@/lib/db/lists/source";
import type { Tables } from "@/lib/db/tables";
import type { AccountScope } from "@/lib/model/people/people";
import { toIso } from "@/lib/model/time/time";
import { indicatorHitList, type IndicatorHit } from "@/lib/model/watchlists/watchlist";
import { termsInRange, type Ranges } from "./ranges";

/** Each cross join keeps SQLite to this order, and `|| ''` keeps it from starting at an account. */
function hitRows(db: Db, ranges: Ranges, scope: AccountScope): RawBuilder<unknown> {
  const inScope = (alias: string): RawBuilder<unknown> =>
    scope === "all"
      ? sql`true`
      : sql`${sql.id(alias)}.account || '' in (${sql.join(["", ...scope])})`;
  const withTerms = (terms: "incidentTerms" | "eventTerms"): RawBuilder<unknown> => sql`(
    select distinct term.account, term.id, given.type, given.indicator
    from given ${termsInRange(db, terms)}
    where ${stopPoint} and ${inScope("term")}) as hit`;
  const common = sql`hit.account, hit.id as subject, hit.type, hit.indicator`;
  return sql`(with given as materialized (${ranges})
    select *, source || ':' || subject || ':' || type || ':' || indicator as id, lower(indicator) as "indicatorKey",
      lower(indicator) || ' ' || "titleKey" || ' ' || "hostKey" as "searchText"
    from (
      select 'incident' as source, ${common}, "timeKey" as at, summary as title, "summaryKey" as "titleKey", "hostKey", '' as "deviceKey", severity
      from ${withTerms("incidentTerms")} cross join incidents
      where incidents.account = hit.account and incidents.id = hit.id
      union all
      select 'event', ${common}, "timeKey", coalesce(name, ''), "nameKey", "hostKey", "deviceKey", null
      from ${withTerms("eventTerms")} cross join events
      where events.account = hit.account and events.id = hit.id
      union all
      select 'device', need.account, need."deviceId", given.type, given.indicator, min(patches."releasedKey"),
        min(patches."patchKey"), min(patches."nameKey"), min(need."hostKey"), min(need."deviceKey"), null
      from given cross join "patchCves" as cve cross join patches cross join "patchNeeds" as need
      where ${stopPoint} and given.field = 'cve' and cve."cveKey" = given.first and ${inScope("cve")}
        and patches.account = cve.account and patches.id = cve."patchId"
        and need.account = cve.account and need."patchId" = cve."patchId"
      group by 2, 3, 4, 5
    ) as found)`;
}

type Row = Tables["indicatorHits"];

const named = z.object({
  name: z.string().nullable().catch(null),
  path: z.string().nullable().catch(null),
  hostName: z.string().nullable().catch(null),
});

/** The join carries only keys. The words are read for the rows that are shown. */
async function wordsOf(
  db: Db,
  account: string,
  rows: readonly Row[],
): Promise<(row: Row) => Pick<IndicatorHit, "title" | "host">> {
  const idsOf = (source: Row["source"]): string[] => [
    ...new Set(rows.filter((row) => row.source === source).map(({ subject }) => subject)),
  ];
  const incidents = await readInBatches(idsOf("incident"), (ids) =>
    db
      .selectFrom("incidents")
      .select(["id", "hosts"])
      .where("account", "=", account)
      .where("id", "in", ids),
  );
  const events = await readInBatches(idsOf("event"), (ids) =>
    db
      .selectFrom("events")
      .select(["id", "item"])
      .where("account", "=", account)
      .where("id", "in", ids),
  );
  const devices = await readInBatches(idsOf("device"), (ids) =>
    db
      .selectFrom("unpatchedDevices")
      .select(["id", "hostName"])
      .where("account", "=", account)
      .where("id", "in", ids),
  );
  const patchKeys = [
    ...new Set(rows.filter(({ source }) => source === "device").map(({ title }) => title)),
  ];
  const patches = await readInBatches(patchKeys, (keys) =>
    db
      .selectFrom("patches")
      .select(["patchKey", "item"])
      .where("account", "=", account)
      .where("patchKey", "in", keys),
  );
  const hostsOf = new Map(
    incidents.map(({ id, hosts }) => [id, fromJson(z.array(z.string()), hosts)]),
  );
  const eventOf = new Map(events.map(({ id, item }) => [id, fromJson(named, item)]));
  const hostOf = new Map(devices.map(({ id, hostName }) => [id, hostName]));
  const patchOf = new Map(
    patches.map(({ patchKey, item }) => [patchKey, fromJson(named, item).name]),
  );
  return ({ source, subject, title }) => {
    if (source === "incident") return { title, host: hostsOf.get(subject)?.[0] ?? null };
    if (source === "device")
      return { title: patchOf.get(title) ?? title, host: hostOf.get(subject) ?? null };
    const event = eventOf.get(subject);
    return { title: event?.name ?? event?.path ?? "Event", host: event?.hostName ?? null };
  };
}

const time = ["at", "number"] as const;

const source = listSource({
  list: indicatorHitList,
  table: "indicatorHits",
  fields: {
    source: { column: "source" },
    type: { column: "type" },
    indicator: { column: "indicatorKey", label: "indicator" },
    host: { column: "hostKey" },
    id: { column: "id" },
    after: { column: "at" },
    before: { column: "at" },
  },
  sorts: {
    timestamp: [time],
    indicator: [["indicatorKey", "string"], time],
    host: [["hostKey", "string"], time],
  },
  async toItems(rows, db) {
    const words = new Map<string, Awaited<ReturnType<typeof wordsOf>>>();
    for (const account of new Set(rows.map((row) => row.account)))
      words.set(
        account,
        await wordsOf(
          db,
          account,
          rows.filter((row) => row.account === account),
        ),
      );
    return rows.map((row): IndicatorHit => {
      const { account, id, indicator, type, severity } = row;
      const { title = "", host = null } = words.get(account)?.(row) ?? {};
      return {
        account,
        id,
        indicator,
        indicatorType: type,
        subject: { type: row.source, id: row.subject },
        timestamp: toIso(row.at || null),
        title,
        host,
        severity,
      };
    });
  },
});

export function indicatorHitSource(db: Db, ranges: Ranges): ListSource<IndicatorHit> {
  return {
    ...source,
    rows: ({ scope, only }) => hitRows(db, ranges, only === undefined ? scope : [only]),
  };
}
