import type { Db } from "@/lib/db/engine/database";
import { needsRequester } from "@/lib/db/operations/operations";
import { findPerson } from "@/lib/db/people/people";
import type { Operation } from "@/lib/model/operations/operation";
import { can, covers } from "@/lib/model/people/people";

/** A request goes out in its requester's name. Answers why it may not any more, or null if it may. */
export async function requesterRefusal(
  db: Db,
  { id, requestedBy, accounts }: Operation,
): Promise<string | null> {
  const person = await findPerson(db, requestedBy);
  if (!person) return null;
  const cause =
    (person.disabled && "has been disabled") ||
    (!can(person, "operations:request") && "may no longer request operations") ||
    (!covers(person.scope, accounts) && "no longer reaches every account that it concerns");
  return cause && (await needsRequester(db, id))
    ? `Its requester, ${requestedBy}, ${cause}.`
    : null;
}
