import { fromJson } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { accountScope, type AccountScope } from "@/lib/model/people/people";
import { viewSettings, type SavedView } from "@/lib/model/views/saved-view";

export type StoredView = Omit<SavedView, "canDelete"> & { scope: AccountScope };

/** A person's own, and all that are shared. */
export async function viewsOfferedTo(db: Db, owner: string): Promise<StoredView[]> {
  const rows = await db
    .selectFrom("views")
    .selectAll()
    .where((where) => where.or({ owner, shared: 1 }))
    .orderBy("name")
    .execute();
  return rows.map(({ settings, scope, shared, ...row }) => ({
    ...row,
    ...fromJson(viewSettings, settings),
    scope: fromJson(accountScope, scope),
    shared: shared === 1,
  }));
}

/** Returns its id, which is that of the view it replaced, if it did. */
export async function upsertView(db: Db, view: StoredView): Promise<string> {
  const { id, list, name, owner } = view;
  const content = {
    shared: view.shared ? 1 : 0,
    scope: JSON.stringify(view.scope),
    settings: JSON.stringify(viewSettings.parse(view)),
  } as const;
  const saved = await db
    .insertInto("views")
    .values({ id, list, name, owner, ...content })
    .onConflict((conflict) => conflict.columns(["owner", "list", "name"]).doUpdateSet(content))
    .returning("id")
    .executeTakeFirstOrThrow();
  return saved.id;
}

export async function removeView(db: Db, id: string): Promise<void> {
  await db.deleteFrom("views").where("id", "=", id).execute();
}
