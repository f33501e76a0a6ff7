import { sql } from "kysely";
import { upsert } from "@/lib/db/engine/bulk-writes";
import { fromJson, withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Searcher } from "@/lib/db/engine/searcher";
import type { Tables } from "@/lib/db/tables";
import type { AccountScope } from "@/lib/model/people/people";
import { snapshot } from "@/lib/model/reports/figures";
import type { MissingPatchCount, StoredSnapshot } from "@/lib/model/reports/snapshot";
import type { TrendDay } from "@/lib/model/risk/risk";

type Row = Tables["snapshots"];

function toSnapshot({ account, ...row }: Row): StoredSnapshot {
  const {
    riskCritical: critical,
    riskHigh: high,
    riskMedium: medium,
    riskNone: none,
    ...rest
  } = row;
  const isAssessed = critical !== null && high !== null && medium !== null && none !== null;
  return {
    ...rest,
    risk: isAssessed ? { critical, high, medium, none } : null,
    patches: fromJson(snapshot.shape.patches, row.patches ?? "null"),
    licences: fromJson(snapshot.shape.licences, row.licences ?? "null"),
  };
}

export function saveSnapshots(
  db: Db,
  account: string,
  snapshots: readonly StoredSnapshot[],
): Promise<void> {
  const rows = snapshots.map(({ risk, patches, licences, ...rest }) => ({
    account,
    ...rest,
    riskCritical: risk?.critical ?? null,
    riskHigh: risk?.high ?? null,
    riskMedium: risk?.medium ?? null,
    riskNone: risk?.none ?? null,
    patches: patches && JSON.stringify(patches),
    licences: licences && JSON.stringify(licences),
  }));
  return upsert(db, "snapshots", rows, { key: ["account", "day"] });
}

/** By day, oldest first. Both ends are included. */
export async function findSnapshots(
  db: Db,
  account: string,
  first: string,
  last: string,
): Promise<Map<string, StoredSnapshot>> {
  const rows = await db
    .selectFrom("snapshots")
    .selectAll()
    .where("account", "=", account)
    .where((where) => where.between("day", first, last))
    .orderBy("day")
    .execute();
  return new Map(rows.map((row) => [row.day, toSnapshot(row)]));
}

export async function firstSnapshotDay(db: Db, account: string): Promise<string | undefined> {
  const own = db.selectFrom("snapshots").select("day").where("account", "=", account);
  return (await own.orderBy("day").limit(1).executeTakeFirst())?.day;
}

export async function pruneSnapshots(db: Db, account: string, before: string): Promise<void> {
  await db
    .deleteFrom("snapshots")
    .where("account", "=", account)
    .where("day", "<", before)
    .execute();
}

export interface RiskHistory {
  /** Each day's sum, and of how many accounts it is. */
  sums: (TrendDay & { accounts: number })[];
  /** The first and last day on which each account was assessed. */
  spans: { account: string; first: string; last: string }[];
}

export async function riskHistory(
  searcher: Searcher,
  scope: AccountScope,
  since: string,
): Promise<RiskHistory> {
  const assessed = searcher.db
    .selectFrom("snapshots")
    .where(withinScope(scope))
    .where("day", ">=", since)
    .where("riskNone", "is not", null);
  const sums = assessed
    .select(({ fn }) => [
      "day as date",
      fn.countAll<number>().as("accounts"),
      fn.sum<number>("riskCritical").as("critical"),
      fn.sum<number>("riskHigh").as("high"),
      fn.sum<number>("riskMedium").as("medium"),
      fn.sum<number>("riskNone").as("none"),
    ])
    .groupBy("day");
  const spans = assessed
    .select(({ fn }) => ["account", fn.min("day").as("first"), fn.max("day").as("last")])
    .groupBy("account");
  return { sums: await searcher.read(sums.compile()), spans: await searcher.read(spans.compile()) };
}

type DeviceCount = Record<"protection" | "encryption" | "risk", string> & { count: number };

export function countDevicesByState(db: Db, account: string): Promise<DeviceCount[]> {
  return db
    .selectFrom("devices")
    .select(({ fn }) => ["protection", "encryption", "risk", fn.countAll<number>().as("count")])
    .where("account", "=", account)
    .groupBy(["protection", "encryption", "risk"])
    .execute();
}

export async function countMissingPatches(
  db: Db,
  account: string,
): Promise<{ missing: MissingPatchCount[]; devices: number }> {
  const { rows } = await sql<MissingPatchCount>`
    select released, criticality, (select count(*) from "patchNeeds" as need
      where need.account = patches.account and need."patchId" = patches.id) as devices
    from patches where account = ${account}`.execute(db);
  const { devices } = await db
    .selectFrom("unpatchedDevices")
    .select(({ fn }) => fn.countAll<number>().as("devices"))
    .where("account", "=", account)
    .executeTakeFirstOrThrow();
  return { missing: rows.filter((patch) => patch.devices > 0), devices };
}
