// Joins indicators with the terms of incidents and events, and with missing patches. A sweep and a
// watchlist differ only in where the indicators come from.
import { sql, type RawBuilder } from "kysely";
import { z } from "zod";
import { fromJson, readInBatches, withinScope } from "@/lib/db/engine/columns";
import { jsonRows, type Db } from "@/lib/db/engine/database";
import { stopPoint } from "@/lib/db/engine/searcher";
import type { ListQuery } from "@/lib/db/lists/query";
import { listSource, type ListSource } from "@/lib/db/lists/source";
import type { Tables } from "@/lib/db/tables";
import type { AccountScope } from "@/lib/model/people/people";
import { toIso } from "@/lib/model/time/time";
import { indicatorType, type Indicator } from "@/lib/model/watchlists/indicator";
import { rangesOf } from "@/lib/model/watchlists/terms";
import {
  indicatorHitList,
  type HitSummary,
  type IndicatorHit,
} from "@/lib/model/watchlists/watchlist";

/** A subquery with the columns `type`, `indicator`, `field`, `first` and `last`. */
export type Ranges = RawBuilder<unknown>;

export function givenRanges(db: Db, indicators: readonly Indicator[]): Ranges {
  const rows = indicators.flatMap((one) =>
    rangesOf(one).map(({ field, first, last }) => [one.type, one.value, field, first, last]),
  );
  return jsonRows(db, ["type", "indicator", "field", "first", "last"], rows);
}

export function storedRanges(watchlist: string): Ranges {
  return sql`select type, indicator, field, first, last from "watchedRanges" where watchlist = ${watchlist}`;
}

/** Each cross join keeps SQLite to this order, and `|| ''` keeps it from starting at an account. */
function hitRows(ranges: Ranges, scope: AccountScope): RawBuilder<unknown> {
  const inScope = (alias: string): RawBuilder<unknown> =>
    scope === "all"
      ? sql`true`
      : sql`${sql.id(alias)}.account || '' in (${sql.join(["", ...scope])})`;
  const withTerms = (terms: string): RawBuilder<unknown> => sql`(
    select distinct term.account, term.id, given.type, given.indicator
    from given cross join ${sql.table(terms)} as term
    where ${stopPoint} and term.field = given.field and term.value between given.first and given.last and ${inScope("term")}) as hit`;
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

export function indicatorHitSource(ranges: Ranges): ListSource<IndicatorHit> {
  return {
    ...source,
    rows: ({ scope, only }) => hitRows(ranges, only === undefined ? scope : [only]),
  };
}

const MAX_INDICATORS = 1_000;
const MAX_DEVICES = 10_000;
const MAX_INCIDENTS = 1_000;

interface TallyRow {
  part: "indicator" | "account" | "device" | "incident";
  account: string;
  /** With `detail`, what the row is about. */
  key: string | null;
  detail: string;
  incidents: number;
  events: number;
  patches: number;
  last: number | null;
  /** How many rows its part has before it is cut; for an account, how many devices. */
  total: number;
}

type Tallies = Omit<HitSummary, "searched" | "accounts"> & {
  accounts: Omit<HitSummary["accounts"][number], "sources">[];
};

/** One statement, so that the join runs once. */
export async function tallyHits(query: ListQuery<IndicatorHit>): Promise<Tallies> {
  const counts = sql`count(distinct case when source = 'incident' then account || ':' || subject end) as incidents,
    count(distinct case when source = 'event' then account || ':' || subject end) as events,
    count(case when source = 'device' then 1 end) as patches,
    max(case when source <> 'device' then nullif(at, 0) end) as last`;
  const rows = await query.read(sql<TallyRow>`
    with hit as materialized (select account, source, subject, type, indicator, at, "hostKey", "deviceKey" ${query.matching()}),
    placed as materialized (
      select hit.account, source, subject, at, coalesce(term.value, hit."deviceKey") as device, hit."hostKey"
      from hit left join "incidentTerms" as term
        on source = 'incident' and term.account = hit.account and term.id = subject and term.field = 'device'),
    device as materialized (
      select account, device, max("hostKey") as host, ${counts} from placed
      where device <> '' or (source = 'event' and "hostKey" <> '')
      group by account, device, case when device = '' then "hostKey" end)
    select * from (
      select 'indicator' as part, '' as account, indicator as key, type as detail, ${counts}, count(*) over () as total
      from hit group by type, indicator order by count(*) desc, indicator limit ${MAX_INDICATORS}) as indicators
    union all
    select 'account', account, null, '', ${counts}, (select count(*) from device where device.account = hit.account)
    from hit group by account
    union all select * from (
      select 'device', account,
        (select id from devices where "idKey" = device.device and devices.account || '' = device.account),
        coalesce((select label from devices cross join "deviceTerms" as term
          where "idKey" = device.device and devices.account || '' = device.account and term.account = devices.account
            and term.id = devices.id and term.field = 'host' and term.value = devices."hostKey"), nullif(host, ''), device.device),
        incidents, events, patches, last, count(*) over ()
      from device order by incidents + events desc, patches desc, host limit ${MAX_DEVICES}) as devices
    union all select * from (
      select 'incident', open.account, open.id, "caseId", 0, 0, 0, "timeKey", 0
      from (select distinct account, subject from hit where source = 'incident') as own cross join incidents as open
      where open.account = own.account and open.id = own.subject and "statusKey" <> 'closed'
      order by "timeKey" desc limit ${MAX_INCIDENTS}) as incidents`);
  const of = (part: TallyRow["part"]): TallyRow[] => rows.filter((row) => row.part === part);
  const tally = ({
    incidents,
    events,
    patches,
    last,
  }: TallyRow): Pick<
    Tallies["accounts"][number],
    "incidents" | "events" | "patches" | "lastAt"
  > => ({ incidents, events, patches, lastAt: toIso(last) });
  return {
    indicators: of("indicator").map((row) => ({
      type: indicatorType.parse(row.detail),
      value: row.key ?? "",
      ...tally(row),
    })),
    indicatorsHit: of("indicator")[0]?.total ?? 0,
    accounts: of("account").map((row) => ({
      account: row.account,
      devices: row.total,
      ...tally(row),
    })),
    devices: of("device").map((row) => ({
      account: row.account,
      id: row.key,
      hostName: row.detail,
      ...tally(row),
    })),
    devicesHit: of("device")[0]?.total ?? 0,
    openIncidents: of("incident").map(({ account, key, detail }) => ({
      account,
      id: key ?? "",
      case: detail || null,
    })),
  };
}

/** By account, the time of the oldest record that is kept. */
export async function oldestRecords(
  db: Db,
  table: "incidents" | "events",
  accounts: readonly string[],
): Promise<Map<string, number | null>> {
  const oldest = sql<number | null>`(select "timeKey" from ${sql.table(table)} as record
    where "timeKey" > 0 and record.account || '' = accounts.id order by "timeKey" limit 1)`;
  const rows = await db
    .selectFrom("accounts")
    .select(["id", oldest.as("at")])
    .where(withinScope([...accounts], "id"))
    .execute();
  return new Map(rows.map(({ id, at }) => [id, at]));
}
