// The text of comments that were made in Parapet, kept for searching. The vendor has the comments.
import { sql } from "kysely";
import type { Transaction } from "@/lib/db/engine/database";
import type { Predicate } from "@/lib/db/lists/source";
import { bumpRevision } from "@/lib/db/sync/revisions";
import { incidentList } from "@/lib/model/incidents/incident-list";
import type { RecordKey } from "@/lib/model/lists/list";
import { fold } from "@/lib/model/search/fold";

/** Hold the mirror's lock. A text that the incident already has is left out. */
export async function indexComments(
  trx: Transaction,
  { account, id }: RecordKey,
  texts: readonly string[],
): Promise<void> {
  const lines = new Set(texts.map((text) => fold(text).trim()).filter((line) => line !== ""));
  if (lines.size === 0) return;
  const stored = await trx
    .selectFrom("incidentTriage")
    .select("commentText")
    .where((where) => where.and({ account, id }))
    .executeTakeFirst();
  for (const line of stored?.commentText.split("\n") ?? []) lines.delete(line);
  if (!stored || lines.size === 0) return;

  const added = Array.from(lines, (line) => `\n${line}`).join("");
  await trx
    .updateTable("incidentTriage")
    .set({ commentText: stored.commentText + added })
    .where((where) => where.and({ account, id }))
    .execute();
  await trx
    .updateTable("incidents")
    .set({ searchText: sql`"searchText" || ${added}` })
    .where((where) => where.and({ account, id }))
    .execute();
  await bumpRevision(trx, account, incidentList.name);
}

export function hasComment(test: Predicate): Predicate {
  return sql`(listed.account, listed.id) in (
    select account, id from "incidentTriage" where "commentText" <> '' and ${test}
  )`;
}
