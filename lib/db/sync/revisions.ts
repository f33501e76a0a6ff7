import { withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { AccountScope } from "@/lib/model/people/people";

/**
 * Increments a revision and returns it. Revisions are per account, so that they reveal nothing
 * about accounts that a person cannot access.
 */
export async function bumpRevision(db: Db, account: string, list: string): Promise<number> {
  const { revision } = await db
    .insertInto("revisions")
    .values({ account, list, revision: 1 })
    .onConflict((conflict) =>
      conflict
        .columns(["account", "list"])
        .doUpdateSet((column) => ({ revision: column("revisions.revision", "+", 1) })),
    )
    .returning("revision")
    .executeTakeFirstOrThrow();
  return revision;
}

export async function revisionsByAccount(
  db: Db,
  scope: AccountScope,
  list: string,
): Promise<Record<string, number>> {
  const rows = await db
    .selectFrom("revisions")
    .select(["account", "revision"])
    .where(withinScope(scope))
    .where("list", "=", list)
    .execute();
  return Object.fromEntries(rows.map(({ account, revision }) => [account, revision]));
}

export async function revisionsOf(db: Db, scope: AccountScope): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom("revisions")
    .select(({ fn }) => ["list", fn.sum<number>("revision").as("revision")])
    .where(withinScope(scope))
    .groupBy("list")
    .execute();
  return new Map(rows.map(({ list, revision }) => [list, revision]));
}

/** Over all accounts, and over all the lists if there are several. */
export async function revisionOf(db: Db, lists: string | readonly string[]): Promise<number> {
  const { revision } = await db
    .selectFrom("revisions")
    .select(({ fn }) => fn.sum<number | null>("revision").as("revision"))
    .where("list", "in", [lists].flat())
    .executeTakeFirstOrThrow();
  return revision ?? 0;
}
