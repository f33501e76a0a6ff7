// Stores each incident's clues, and answers what the account's history says of them.
import { sql, type RawBuilder } from "kysely";
import { insertAll, upsert } from "@/lib/db/engine/bulk-writes";
import { inBatches } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import type { Clue, Evidence } from "@/lib/model/cases/evidence";
import { MAX_CASE_SPAN } from "@/lib/model/cases/grouping";
import {
  canBeOrdinary,
  dayOf,
  HISTORY_DAYS,
  ORDINARY_DAYS,
  SHARED_USERS,
  type History,
  type Role,
} from "@/lib/model/cases/link-rule";
import { DAY } from "@/lib/model/time/time";

export interface IncidentEvidence extends Evidence {
  id: string;
  at: number;
}

/** Rows to join with, as `given.column1` and so on. */
export function given(rows: readonly (readonly (string | number)[])[]): RawBuilder<unknown> {
  const cell = (value: string | number): RawBuilder<unknown> =>
    typeof value === "number" ? sql`cast(${value} as bigint)` : sql`${value}`;
  return sql`(values ${sql.join(rows.map((row) => sql`(${sql.join(row.map(cell))})`))}) as given`;
}

/** Replaces what is stored. A clue with no role is kept only if it can become ordinary. */
export async function saveClues(
  trx: Transaction,
  account: string,
  incidents: readonly (IncidentEvidence & { roles?: ReadonlyMap<string, Role> })[],
): Promise<void> {
  if (incidents.length === 0) return;
  const ids = incidents.map(({ id }) => id);
  await trx.deleteFrom("clues").where("account", "=", account).where("id", "in", ids).execute();
  const rows = incidents.flatMap(({ id, at, clues, roles }) =>
    clues.flatMap((clue) => {
      const { key, kind, value, device, byText } = clue;
      const role = roles?.get(key) ?? null;
      const detail = role && JSON.stringify({ kind, value, device, byText });
      return role || canBeOrdinary(clue) ? { account, id, key, at, role, detail } : [];
    }),
  );
  await insertAll(trx, "clues", rows);
}

export async function saveDeviceUsers(
  trx: Transaction,
  account: string,
  incidents: readonly IncidentEvidence[],
): Promise<void> {
  const rows = incidents.flatMap(({ at, clues, users: [name] }) =>
    clues.flatMap(({ kind, tie, key }) =>
      kind === "device" && tie === "own" && name !== undefined
        ? { account, device: key, day: dayOf(at), name }
        : [],
    ),
  );
  await upsert(
    trx,
    "deviceUsers",
    [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()],
    {
      key: ["account", "device", "day", "name"],
      alsoSet: ["day = excluded.day"],
    },
  );
}

/** Those that were seen on enough of the days before `day`. It steps back one such day at a time. */
async function seenOften(
  db: Db,
  account: string,
  keys: readonly string[],
  day: number,
  counts: RawBuilder<unknown>,
): Promise<string[]> {
  let left = keys.map((key): [string, number] => [key, day * DAY]);
  for (let found = 0; found < ORDINARY_DAYS; found += 1) {
    const earlier: typeof left = [];
    for (const batch of inBatches(left)) {
      const { rows } = await sql<{ key: string; at: number | null }>`
        select given.column1 as key, (
          select at from clues as clue
          where clue.key = given.column1 and clue.account = ${account}
            and at < given.column2 and at >= ${(day - HISTORY_DAYS) * DAY} and ${counts}
          order by at desc limit 1
        ) as at from ${given(batch)}`.execute(db);
      for (const { key, at } of rows) if (at !== null) earlier.push([key, dayOf(at) * DAY]);
    }
    left = earlier;
  }
  return left.map(([key]) => key);
}

/**
 * Everyday malware may join a case before it has a history, and would then never become ordinary.
 * So a medium incident counts even in a case, once it is older than a case can grow.
 */
function isNoAttack(day: number): RawBuilder<unknown> {
  const isOld = sql`severity = 'medium' and clue.at < ${day * DAY - MAX_CASE_SPAN}`;
  return sql`(select ("caseId" = '' or ${isOld}) and disposition <> 'truePositive' from incidents
    where incidents.account = clue.account and incidents.id = clue.id)`;
}

async function sharedDevices(
  db: Db,
  account: string,
  keys: string[],
  day: number,
): Promise<string[]> {
  const shared: string[] = [];
  for (const batch of inBatches(keys)) {
    const rows = await db
      .selectFrom("deviceUsers")
      .select("device")
      .where("account", "=", account)
      .where("device", "in", batch)
      .where((where) => where.between("day", day - HISTORY_DAYS, day))
      .groupBy("device")
      .having(({ fn }) => fn.count("name").distinct(), ">=", SHARED_USERS)
      .execute();
    shared.push(...rows.map(({ device }) => device));
  }
  return shared;
}

/** For incidents that were detected on `day`. */
export async function historyOf(
  db: Db,
  account: string,
  clues: readonly Clue[],
  day: number,
): Promise<History> {
  const keysOf = (test: (clue: Clue) => boolean): string[] => [
    ...new Set(clues.filter(test).map(({ key }) => key)),
  ];
  // The index alone rules out what is new, so yesterday's outbreak is not read row by row.
  const recurring = await seenOften(db, account, keysOf(canBeOrdinary), day, sql`true`);
  const devices = keysOf(({ kind }) => kind === "device");
  return {
    ordinary: new Set(await seenOften(db, account, recurring, day, isNoAttack(day))),
    shared: new Set(await sharedDevices(db, account, devices, day)),
  };
}
