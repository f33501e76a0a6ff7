import { fromJson } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { AccountSets } from "@/lib/db/lists/account-sets";
import type { CoveredAccounts } from "@/lib/db/lists/source";
import type { ShiftNote } from "@/lib/model/overview/shift-note";
import { accountScope } from "@/lib/model/people/people";
import { toIso } from "@/lib/model/time/time";

const noteAccounts = new AccountSets("shiftNoteAccounts");

export async function saveShiftNote(trx: Transaction, note: ShiftNote): Promise<void> {
  const { id, accounts, writtenAt } = note;
  await trx
    .insertInto("shiftNotes")
    .values({
      ...note,
      account: noteAccounts.column(accounts),
      accounts: JSON.stringify(accounts),
      writtenAt: Date.parse(writtenAt),
    })
    .execute();
  await noteAccounts.save(trx, id, accounts);
}

/** The newest of those whose accounts are all within reach. */
export async function findLastShiftNote(
  db: Db,
  covered: CoveredAccounts,
): Promise<ShiftNote | null> {
  const row = await db
    .selectFrom("shiftNotes as listed")
    .select(["id", "accounts", "text", "author", "writtenAt"])
    .where(noteAccounts.visible(covered))
    .orderBy("writtenAt", "desc")
    .orderBy("id", "desc")
    .limit(1)
    .executeTakeFirst();
  if (!row) return null;
  return {
    ...row,
    accounts: fromJson(accountScope, row.accounts),
    writtenAt: toIso(row.writtenAt),
  };
}

export async function pruneShiftNotes(db: Db, before: number): Promise<void> {
  await db.deleteFrom("shiftNotes").where("writtenAt", "<", before).execute();
  await db
    .deleteFrom("shiftNoteAccounts")
    .where("id", "not in", db.selectFrom("shiftNotes").select("id"))
    .execute();
}
