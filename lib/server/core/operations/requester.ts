import type { Db } from "@/lib/db/engine/database";
import { operationActor } from "@/lib/db/operations/operations";
import { findPerson } from "@/lib/db/people/people";
import type { Operation } from "@/lib/model/operations/operation";
import { can, covers } from "@/lib/model/people/people";

/** A request is sent in its requester's name. Returns why they no longer have the right, or null. */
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
  return cause && (await operationActor(db, id)).kind !== "clock"
    ? `Its requester, ${requestedBy}, ${cause}.`
    : null;
}
