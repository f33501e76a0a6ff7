import { sql } from "kysely";
import { withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { ListQuery } from "@/lib/db/lists/query";
import { toIso } from "@/lib/model/time/time";
import { indicatorType } from "@/lib/model/watchlists/indicator";
import type { HitSummary, IndicatorHit } from "@/lib/model/watchlists/watchlist";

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
    select 'account', account, null, '', incidents, events, patches, last, coalesce(total, 0)
    from (select account, ${counts} from hit group by account) as sums
      left join (select account, count(*) as total from device group by account) as sizes using (account)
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

/** By account, the time of the oldest incident that is kept. */
export async function oldestIncidents(
  db: Db,
  accounts: readonly string[],
): Promise<Map<string, number | null>> {
  const oldest = sql<number | null>`(select "timeKey" from incidents
    where account || ':' = accounts.id || ':' and "timeKey" > 0 order by "timeKey" limit 1)`;
  const rows = await db
    .selectFrom("accounts")
    .select(["id", oldest.as("at")])
    .where(withinScope([...accounts], "id"))
    .execute();
  return new Map(rows.map(({ id, at }) => [id, at]));
}
