// What there is to do in each account, with its devices counted.
import { sql, type Expression } from "kysely";
import { isProtectedDevice } from "@/lib/db/accounts/protected-devices";
import { deviceSource } from "@/lib/db/devices/device-list";
import { withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { stopPoint } from "@/lib/db/engine/searcher";
import { ListQuery } from "@/lib/db/lists/query";
import { acceptedAt } from "@/lib/db/patches/accepted-risks";
import { deviceList } from "@/lib/model/devices/device-list";
import type { AccountScope } from "@/lib/model/people/people";
import { fixTitleOf, fixSeverity, vendorSeverities, withoutProtection } from "@/lib/model/risk/fix";
import type { DeviceFactor } from "@/lib/model/risk/risk";
import { factorLabels, wordsFor } from "@/lib/model/risk/risk-factors";
import { searchText } from "@/lib/model/search/fold";
import { parseSearch } from "@/lib/model/search/parse";
import { MINUTE } from "@/lib/model/time/time";
import type { Caller } from "@/lib/threads/time-limit";

/** A higher rank is worse. */
export const severitiesByRank = fixSeverity.options.toReversed();

/** The factors that the vendor last reported for each account that has been read. */
export type ReportedFactors = ReadonlyMap<string, readonly DeviceFactor[]>;

const rankOf = (vendorWord: string): number =>
  severitiesByRank.indexOf(vendorSeverities[vendorWord] ?? "unknown");

const unknownRank = sql.lit(rankOf("unknown"));
const patchRank = sql`case criticality ${sql.join(
  Object.keys(vendorSeverities).map(
    (word) => sql`when ${sql.lit(word)} then ${sql.lit(rankOf(word))}`,
  ),
  sql` `,
)} else ${unknownRank} end`;

const factorText = sql`case factor ${sql.join(
  Object.keys(factorLabels).map(
    (factor) =>
      sql`when ${factor} then ${searchText([fixTitleOf(factor), wordsFor(factor).label])}`,
  ),
  sql` `,
)} else 'unknown risk factor' end`;

/** Null for a factor that the vendor no longer reports, whose devices have not been read since. */
function factorRank(reported: ReportedFactors): Expression<unknown> {
  const groups = new Map<string, { factor: string; rank: number; accounts: string[] }>();
  for (const [account, factors] of reported) {
    for (const one of factors) {
      const factor = Object.hasOwn(factorLabels, one.factor) ? one.factor : "unknown";
      const rank = rankOf(one.severity);
      const group = groups.get(`${factor} ${rank}`) ?? { factor, rank, accounts: [] };
      group.accounts.push(account);
      groups.set(`${factor} ${rank}`, group);
    }
  }
  const known = [...groups.values()]
    .sort((one, other) => other.rank - one.rank)
    .map(
      ({ factor, rank, accounts }) =>
        sql`when factor = ${factor} and ${withinScope(accounts)} then ${sql.lit(rank)}`,
    );
  return sql`case when factor = 'noProtection' then ${sql.lit(rankOf("critical"))}
    ${sql.join(known, sql` `)} when not ${withinScope([...reported.keys()])} then ${unknownRank} end`;
}

/**
 * A subquery with a row for each account and each patch or factor. `due` is 0 if there is nothing
 * to do about it there. `threat` is 2 for a flaw that ransomware uses, and 1 for one that is exploited.
 */
export async function fixParts(
  caller: Caller & { db: Db },
  scope: AccountScope,
  reported: ReportedFactors,
  now: number,
): Promise<Expression<unknown>> {
  const { db } = caller;
  // Device searches hold the time, and a statement that changed with it would never be cached.
  const minute = now - (now % MINUTE);
  const isProtected = await isProtectedDevice(db, scope, minute);
  const search = parseSearch(withoutProtection, deviceList, { now: minute, me: "" });
  const unprotected = await ListQuery.open(caller, deviceSource, { scope, now: minute }, search);
  const accepted = await acceptedAt(db, now);
  const inScope = withinScope(scope);
  const weights = sql`count(weighty.id) as weighty, coalesce(sum(weighty.server), 0) as servers,
    coalesce(sum(weighty.guarded), 0) as "protectedDevices"`;

  // The cross joins make SQLite start from the few devices and flaws, not from all missing patches.
  return sql`(with
    guarded as materialized (select account, id from devices as chosen where ${isProtected}),
    weighty as materialized (
      select account, id, "idKey", case when type = 'server' then 1 else 0 end as server,
        case when (account, id) in (select * from guarded) then 1 else 0 end as guarded
      from devices where ${inScope} and (type = 'server' or (account, id) in (select * from guarded))),
    weights as materialized (
      select need.account, need."patchId", ${weights} from weighty cross join "patchNeeds" as need
      where ${stopPoint} and need."deviceKey" = weighty."idKey" and need.account = weighty.account
      group by need.account, need."patchId"),
    threats as materialized (
      select account, "patchId", 1 + max(flaw.ransomware) as threat, string_agg(flaw.cve, ' ') as flaws
      from "exploitedFlaws" as flaw cross join "patchCves" as fix
      where fix."cveKey" = flaw."cveKey" and ${inScope} and (account, fix."cveKey") not in (${accepted.cve})
      group by account, "patchId"),
    findings as (
      select account, id, label as factor from "deviceTerms"
      where field = 'factor' and ${inScope} and label not in ('noProtection', 'criticalPatchesPending')
      union all select account, id, 'noProtection' ${unprotected.matching()}),
    tallies as (
      select findings.account, factor, count(*) as devices, ${weights} from findings
      left join weighty on weighty.account = findings.account and weighty.id = findings.id
      group by findings.account, factor),
    factors as (select *, ${factorRank(reported)} as rank from tallies)
    select patches.account, 'patch-' || "patchKey" as id, 'patch' as kind, item, "searchText",
      case when (patches.account, patches.id) in (${accepted.patch}) then 0 else 1 end as due,
      coalesce(threat, 0) as threat, flaws, ${patchRank} as rank,
      (select count(*) from "patchNeeds" as need
        where need.account = patches.account and need."patchId" = patches.id) as devices,
      coalesce(weights.weighty, 0) as weighty, coalesce(servers, 0) as servers,
      coalesce("protectedDevices", 0) as "protectedDevices"
    from patches
    left join weights on weights.account = patches.account and weights."patchId" = patches.id
    left join threats on threats.account = patches.account and threats."patchId" = patches.id
    where ${stopPoint} and ${withinScope(scope, "patches.account")}
    union all
    select account, 'factor-' || lower(factor), 'factor', factor, ${factorText},
      case when rank is null then 0 else 1 end, 0, null, rank, devices, weighty, servers, "protectedDevices"
    from factors)`;
}
