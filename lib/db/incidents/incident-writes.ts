// The queue of Parapet's own writes to each incident, and the requests that may be repeated.
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import type { RecordKey } from "@/lib/model/lists/list";

export type QueuedWrite = Tables["incidentWrites"];
export type IncidentRequest = Tables["incidentRequests"];
type RequestKey = Pick<IncidentRequest, "requestedBy" | "idempotencyKey">;

/** In queue order, including expired entries. */
export function queuedWrites(db: Db, { account, id }: RecordKey): Promise<QueuedWrite[]> {
  return db
    .selectFrom("incidentWrites")
    .selectAll()
    .where((where) => where.and({ account, id }))
    .orderBy("position")
    .execute();
}

export async function enqueueWrite(db: Db, write: QueuedWrite): Promise<void> {
  await db.insertInto("incidentWrites").values(write).execute();
}

export async function renewWrite(db: Db, holder: string, renewedAt: number): Promise<void> {
  await db.updateTable("incidentWrites").set({ renewedAt }).where("holder", "=", holder).execute();
}

export async function dequeueWrite(db: Db, holder: string): Promise<void> {
  await db.deleteFrom("incidentWrites").where("holder", "=", holder).execute();
}

/** Returns false, and stores nothing, if its key has been used. */
export async function insertRequest(db: Db, request: IncidentRequest): Promise<boolean> {
  const inserted = await db
    .insertInto("incidentRequests")
    .values(request)
    .onConflict((conflict) => conflict.doNothing())
    .returning("state")
    .execute();
  return inserted.length > 0;
}

export function storedRequest(
  db: Db,
  { requestedBy, idempotencyKey }: RequestKey,
): Promise<IncidentRequest> {
  return db
    .selectFrom("incidentRequests")
    .selectAll()
    .where((where) => where.and({ requestedBy, idempotencyKey }))
    .executeTakeFirstOrThrow();
}

export async function updateRequest(
  db: Db,
  { requestedBy, idempotencyKey }: RequestKey,
  change: Partial<Pick<IncidentRequest, "state" | "alikeBefore">>,
): Promise<void> {
  await db
    .updateTable("incidentRequests")
    .set(change)
    .where((where) => where.and({ requestedBy, idempotencyKey }))
    .execute();
}
