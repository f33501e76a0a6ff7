// One row for each CVE, summed over the accounts that a request covers and no others.
import { sql, type Expression } from "kysely";
import { withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { CoveredAccounts, FieldSql, ListSource, Predicate } from "@/lib/db/lists/source";
import { exploitationOf } from "@/lib/model/exploited/exploited";
import type { FleetCve } from "@/lib/model/patches/patch";
import { fleetCveList, missingPatchList } from "@/lib/model/patches/patch-lists";
import { toIso } from "@/lib/model/time/time";
import { acceptedAmong, acceptedField } from "./accepted-risks";
import { exploitationSql, listedAmong } from "@/lib/db/exploited/flaws";
import { criticalityOfRank } from "./patch-lists";

/** A control character, so that no name holds it. */
const SEPARATOR = "\u001f";

interface Row {
  id: string;
  criticality: string;
  released: number | null;
  accounts: string;
  products: string | null;
  patches: number;
  devices: number;
}

function isCovered({ scope, only }: CoveredAccounts): Predicate {
  return sql`${withinScope(scope, "fix.account")} and ${withinScope(only === undefined ? "all" : [only], "fix.account")}`;
}

const fixesIn = (covered: CoveredAccounts): Expression<unknown> => sql`
  from "patchCves" as fix cross join patches as patch
  where patch.account = fix.account and patch.id = fix."patchId" and ${isCovered(covered)}`;

/** The devices are counted outside the grouping, so that a total or a facet does not count them. */
function rows(covered: CoveredAccounts): Expression<unknown> {
  const all = (column: string): Expression<string> =>
    sql`string_agg(${sql.ref(column)}, ${sql.lit(SEPARATOR)})`;
  return sql`(
    select cve.*, '' as account, ${criticalityOfRank} as criticality,
      coalesce((select 1 + ransomware from "exploitedFlaws" where "cveKey" = cve."cveKey"), 0) as threat,
      (select count(*) from (
        select distinct need.account, need."deviceId"
        from "patchCves" as fix cross join "patchNeeds" as need
        where fix."cveKey" = cve."cveKey" and fix.id = cve.id and ${isCovered(covered)}
          and need.account = fix.account and need."patchId" = fix."patchId") as lacking) as devices
    from (
      select fix.id, fix."cveKey", max(rank) as rank, count(*) as patches,
        min(released) as released, min("releasedKey") as "releasedKey",
        ${all("fix.account")} as accounts, ${all("program")} as products, min("programKey") as "programKey",
        fix."cveKey" || ' ' || ${all("programKey")} as "searchText"
      ${fixesIn(covered)} group by fix.id, fix."cveKey") as cve)`;
}

function ofItsPatches(column: string): (db: Db, covered: CoveredAccounts) => Promise<FieldSql> {
  return (_, covered) =>
    Promise.resolve({
      related: column,
      where: (test) => sql`id in (select fix.id ${fixesIn(covered)} and ${test})`,
    });
}

/** `accepted:true` finds a CVE that any of its accounts has accepted, and `false` one that any has not. */
async function acceptedSomewhere(
  db: Db,
  covered: CoveredAccounts & { now: number },
): Promise<FieldSql> {
  const { related, where } = await acceptedField("cve", "cveKey")(db, covered);
  return {
    related,
    where: (test, condition) => sql`id in (
      select id from "patchCves" as fix where ${isCovered(covered)} and ${where(test, condition)})`,
  };
}

const distinct = (joined: string | null): string[] => [...new Set(joined?.split(SEPARATOR))].sort();

const rank = ["rank", "number"] as const;
const devices = ["devices", "number"] as const;

export const fleetCveSource: ListSource<FleetCve> = {
  list: fleetCveList,
  table: "cves",
  rows,
  follows: missingPatchList.name,
  visible: () => sql`true`,
  fields: {
    ...exploitationSql((test) => test),
    criticality: { column: "criticality" },
    cve: { column: "cveKey" },
    devices: { column: "devices" },
    after: { column: "released" },
    before: { column: "released" },
    id: { column: "cveKey" },
  },
  prepared: {
    account: ofItsPatches("fix.account"),
    program: ofItsPatches("patch.programKey"),
    accepted: acceptedSomewhere,
  },
  sorts: {
    exploited: [["threat", "number"], rank, devices],
    criticality: [rank, devices],
    devices: [devices, rank],
    released: [["releasedKey", "number"]],
    program: [["programKey", "string"]],
    id: [["cveKey", "string"]],
  },
  async toItems(found: Row[], db, now) {
    const inView = found
      .flatMap(({ accounts }) => distinct(accounts))
      .map((account) => ({ account }));
    const isAccepted = await acceptedAmong(db, "cve", inView, now);
    const listedOf = await listedAmong(
      db,
      found.map(({ id }) => id),
    );
    return found.map(({ id, criticality, released, accounts, products, patches, devices }) => ({
      account: null,
      id,
      accounts: distinct(accounts),
      acceptedIn: distinct(accounts).filter((account) => isAccepted(account, id)),
      products: distinct(products),
      criticality,
      released: toIso(released),
      patches,
      devices,
      ...exploitationOf(listedOf([id])),
      listing: listedOf([id])?.[0] ?? null,
    }));
  },
};
