import { accountsIn } from "@/lib/db/connections/connections";
import { insertedValues, withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import type { AccountScope } from "@/lib/model/people/people";
import { bumpRevision } from "./revisions";

export type SyncState = Tables["syncStates"];
export type SyncStateKey = Pick<SyncState, "account" | "resource" | "part">;

export function isBehind({ succeededAt, wantedAt }: SyncState): boolean {
  return succeededAt === null || (wantedAt ?? 0) > succeededAt;
}

export async function syncStateOf(db: Db, key: SyncStateKey): Promise<SyncState> {
  const state = await db
    .selectFrom("syncStates")
    .selectAll()
    .where((where) => where.and(key))
    .executeTakeFirst();
  return (
    state ?? {
      ...key,
      succeededAt: null,
      wantedAt: null,
      everyMs: null,
      trouble: null,
      cause: null,
      doubt: null,
      memory: "{}",
    }
  );
}

export function syncStatesOf(
  db: Db,
  scope: AccountScope,
  resources: readonly string[],
): Promise<SyncState[]> {
  return db
    .selectFrom("syncStates")
    .selectAll()
    .where(withinScope(scope))
    .where("resource", "in", resources)
    .execute();
}

/** Also bumps the list's revision if its missing-data warnings change. */
export async function updateSyncState(
  db: Db,
  key: SyncStateKey,
  change: Partial<Omit<SyncState, keyof SyncStateKey>>,
): Promise<void> {
  const before = await syncStateOf(db, key);
  const after = { ...before, ...change };
  await db
    .insertInto("syncStates")
    .values(after)
    .onConflict((conflict) =>
      conflict.columns(["account", "resource", "part"]).doUpdateSet(insertedValues(after)),
    )
    .execute();
  const hasChanged = (["trouble", "cause", "doubt"] as const).some(
    (one) => before[one] !== after[one],
  );
  if (hasChanged || isBehind(before) !== isBehind(after)) {
    // A provider's poll covers all its accounts.
    const others = key.part === "poll" ? await accountsIn(db, "all") : [];
    const managed = others.filter(({ through }) => through === key.account).map(({ id }) => id);
    for (const account of new Set([key.account, ...managed]))
      await bumpRevision(db, account, key.resource);
  }
}
