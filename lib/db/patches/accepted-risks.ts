import { sql, type Expression } from "kysely";
import { fromJson, keyOf, withinScope } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { listSource, type FieldSql, type Predicate } from "@/lib/db/lists/source";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Tables } from "@/lib/db/tables";
import type { RecordKey } from "@/lib/model/lists/list";
import {
  acceptedRiskList,
  type AcceptedKind,
  type AcceptedRisk,
} from "@/lib/model/patches/accepted-risk";
import { patchFacts, type PatchFacts } from "@/lib/model/patches/patch";
import { missingPatchList } from "@/lib/model/patches/patch-lists";
import { searchText } from "@/lib/model/search/fold";
import { toIso } from "@/lib/model/time/time";

type Row = Tables["acceptedRisks"];

function toAcceptedRisk({ valueKey, searchText, acceptedAt, until, ...row }: Row): AcceptedRisk {
  return { ...row, acceptedAt: toIso(acceptedAt), until: toIso(until) };
}

export const acceptedRiskSource = listSource({
  list: acceptedRiskList,
  table: "acceptedRisks",
  visible: ({ scope, only, now }) =>
    sql`until > ${now} and ${withinScope(scope)} and ${withinScope(only === undefined ? "all" : [only])}`,
  fields: {
    kind: { column: "kind" },
    value: { column: "valueKey" },
    by: { column: "acceptedBy" },
    id: { column: "id" },
  },
  sorts: {
    until: [["until", "number"]],
    acceptedAt: [["acceptedAt", "number"]],
    account: [
      ["account", "string"],
      ["until", "number"],
    ],
  },
  toItems: (rows) => rows.map(toAcceptedRisk),
});

/** Those in force in one account, the first to end first. */
export async function acceptedRisksIn(
  db: Db,
  account: string,
  now: number,
  which: Partial<Pick<Row, "id">> = {},
): Promise<AcceptedRisk[]> {
  const rows = await db
    .selectFrom("acceptedRisks")
    .selectAll()
    .where((where) => where.and({ account, ...which }).and("until", ">", now))
    .orderBy("until")
    .orderBy("id")
    .execute();
  return rows.map(toAcceptedRisk);
}

/** Those that held at some time in the period, and those that hold now. The last to end is first. */
export async function acceptedRisksFor(
  db: Db,
  account: string,
  { from, to }: { from: number; to: number },
  now: number,
  limit: number,
): Promise<AcceptedRisk[]> {
  const rows = await db
    .selectFrom("acceptedRisks")
    .selectAll()
    .where("account", "=", account)
    .where("until", ">", from)
    .where((where) => where("acceptedAt", "<", to).or("until", ">", now))
    .orderBy("until", "desc")
    .orderBy("id")
    .limit(limit)
    .execute();
  return rows.map(toAcceptedRisk);
}

/** A patch that the account lacks, by its id or by a CVE that it fixes. */
export async function findPatchFor(
  db: Db,
  account: string,
  kind: AcceptedKind,
  value: string,
): Promise<PatchFacts | undefined> {
  const key = keyOf(value);
  const test: Predicate =
    kind === "patch"
      ? sql`"patchKey" = ${key}`
      : sql`id in (select "patchId" from "patchCves" where account = ${account} and "cveKey" = ${key})`;
  const query = db.selectFrom("patches").select("item").where("account", "=", account);
  const row = await query.where(test).limit(1).executeTakeFirst();
  return row && fromJson(patchFacts, row.item);
}

/** The patch lists show what is accepted, so their counts change too. */
export async function noteAcceptanceChange(trx: Transaction, account: string): Promise<void> {
  for (const { name } of [missingPatchList, acceptedRiskList])
    await bumpRevision(trx, account, name);
}

export async function saveAcceptedRisk(
  trx: Transaction,
  risk: Omit<Row, "valueKey" | "searchText">,
): Promise<AcceptedRisk> {
  const { account, value, name, reason, acceptedBy } = risk;
  const row = {
    ...risk,
    valueKey: keyOf(value),
    searchText: searchText([value, name, reason, acceptedBy]),
  };
  await trx.insertInto("acceptedRisks").values(row).execute();
  await noteAcceptanceChange(trx, account);
  return toAcceptedRisk(row);
}

/** Its reason goes, so that one that was wrong is in no later report. */
export async function withdrawAcceptedRisk(
  trx: Transaction,
  { account, id }: RecordKey,
  now: number,
): Promise<void> {
  await trx
    .updateTable("acceptedRisks")
    .set({ until: now, reason: "", searchText: "" })
    .where((where) => where.and({ account, id }))
    .execute();
  await noteAcceptanceChange(trx, account);
}

export async function pruneAcceptedRisks(db: Db, account: string, before: number): Promise<void> {
  const own = db.deleteFrom("acceptedRisks").where("account", "=", account);
  await own.where("until", "<", before).execute();
}

/** Subqueries of what is accepted. */
export interface Accepted {
  /** Each `(account, "cveKey")`. */
  cve: Expression<unknown>;
  /** Each `(account, "patchId")` that is accepted itself, or fixes only CVEs that are. */
  patch: Expression<unknown>;
}

export async function acceptedAt(db: Db, now: number): Promise<Accepted> {
  // The last end that has passed selects the same rows as `now`. It changes only when they do, so a
  // cached count is kept until then, and no longer.
  const { lastEnd } = await db
    .selectFrom("acceptedRisks")
    .select(({ fn }) => fn.max<number | null>("until").as("lastEnd"))
    .where("until", "<=", now)
    .executeTakeFirstOrThrow();
  const values = (kind: AcceptedKind): Expression<unknown> =>
    sql`select account, "valueKey" from "acceptedRisks" where kind = ${kind} and until > ${lastEnd ?? 0}`;
  return {
    cve: values("cve"),
    patch: sql`select account, id from patches where (account, "patchKey") in (${values("patch")})
      union select account, "patchId" from "patchCves" as fix
      where (account, "cveKey") in (${values("cve")}) and not exists (
        select 1 from "patchCves" as other
        where other.account = fix.account and other."patchId" = fix."patchId"
          and (other.account, other."cveKey") not in (${values("cve")}))`,
  };
}

/** The field `accepted`, for a list whose `column` holds a patch's id or a CVE's key. */
export function acceptedField(
  kind: AcceptedKind,
  column: string,
): (db: Db, at: { now: number }) => Promise<Extract<FieldSql, { related: string }>> {
  return async (db, { now }) => {
    const isAccepted = sql`(account, ${sql.ref(column)}) in (${(await acceptedAt(db, now))[kind]})`;
    return {
      related: column,
      where: (_, condition) =>
        condition.type === "equals" && condition.value === "true"
          ? sql`${isAccepted}`
          : sql`not (${isAccepted})`,
    };
  };
}

/** Reads once what is accepted in the accounts of these rows. The test takes a patch's id, or a CVE. */
export async function acceptedAmong(
  db: Db,
  kind: AcceptedKind,
  rows: readonly { account: string }[],
  now: number,
): Promise<(account: string, value: string) => boolean> {
  const accounts = withinScope([...new Set(rows.map(({ account }) => account))]);
  const inForce = db.selectFrom("acceptedRisks").select("id").where("until", ">", now);
  if (!(await inForce.where(accounts).limit(1).executeTakeFirst())) return () => false;
  const found = await sql<{ account: string; value: string }>`
    with accepted (account, value) as (${(await acceptedAt(db, now))[kind]})
    select * from accepted where ${accounts}`.execute(db);
  const keys = new Set(found.rows.map(({ account, value }) => `${account} ${keyOf(value)}`));
  return (account, value) => keys.has(`${account} ${keyOf(value)}`);
}
