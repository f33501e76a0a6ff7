import { randomUUID } from "node:crypto";
import { inTransaction } from "@/lib/db/engine/database";
import { findLastShiftNote, saveShiftNote } from "@/lib/db/overview/shift-notes";
import { bumpRevision } from "@/lib/db/sync/revisions";
import { dashboards } from "@/lib/model/overview/overview";
import type { ShiftNote } from "@/lib/model/overview/shift-note";
import { soleAccount, type AccountScope } from "@/lib/model/people/people";
import { invalid } from "@/lib/model/problem";
import { toIso } from "@/lib/model/time/time";
import { narrowed, noSuchAccount, reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";

export async function lastShiftNote(
  { db, actor }: Context,
  only?: string,
): Promise<{ note: ShiftNote | null }> {
  narrowed(actor.scope, only);
  return { note: await findLastShiftNote(db, { scope: actor.scope, only }) };
}

/** "All" means all that its author reaches. */
export async function writeShiftNote(
  context: Context,
  { text, accounts: asked }: { text: string; accounts: AccountScope },
): Promise<ShiftNote> {
  const { db, actor, now } = context;
  const reached = (await reachableAccounts(db, actor.scope)).accounts.map(({ id }) => id);
  const ids = asked === "all" ? reached : [...new Set(asked)].sort();
  if (ids.length === 0) throw invalid("accounts", "must name an account that is connected");
  const unknown = ids.find((id) => !reached.includes(id));
  if (unknown !== undefined) throw noSuchAccount(unknown);
  const accounts: AccountScope = asked === "all" && actor.scope === "all" ? "all" : ids;
  const note = { id: randomUUID(), accounts, text, author: actor.email, writtenAt: toIso(now()) };
  await context.note({
    target: note.id,
    account: soleAccount(accounts) ?? undefined,
    details: { accounts, text },
  });
  await inTransaction(db, "shift-notes", async (trx) => {
    await saveShiftNote(trx, note);
    for (const id of ids) await bumpRevision(trx, id, dashboards.overview);
  });
  return note;
}
