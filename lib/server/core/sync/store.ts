import { isDeepStrictEqual } from "node:util";
import { fromJson, inBatches } from "@/lib/db/engine/columns";
import { inTransaction, type Db, type Transaction } from "@/lib/db/engine/database";
import { findRecords, saveRecords, type MirrorRecord } from "@/lib/db/sync/mirror-records";
import { bumpRevision } from "@/lib/db/sync/revisions";
import { isInFuture, MINUTE } from "@/lib/model/time/time";
import { changedAt } from "@/lib/upstream/incidents/list-response";
import { anyObject, type Fields } from "@/lib/upstream/lenient";
import type { WireRecord } from "@/lib/upstream/pages";
import { RETENTION_PERIOD, mirrorLock, type MirroredResource } from "./resource";

export interface Reading {
  records: readonly WireRecord[];
  /** When a read was sent, or when a write's response arrived. */
  at: number;
  /** A detail has all the fields; a page or a write's response lacks comments and actions. */
  source: "page" | "detail" | "write";
  partial?: boolean | undefined;
  /** The present, if the caller knows it. */
  now?: number;
}

/** SQLite runs on the event loop, so a transaction must stay short. */
export const RECORDS_PER_TRANSACTION = 50;

/** For this long after a read, an older version is treated as a lagging list, not as a correction. */
const LIST_MAY_LAG = 5 * MINUTE;

/** No read takes this long from being asked for to being stored. */
const MAX_READ_TIME = 5 * MINUTE;

function isOutdated(
  stored: MirrorRecord,
  storedRaw: Fields,
  raw: Fields,
  reading: Reading,
): boolean {
  // A stamp from before the clock was set back does not say which reading is the newer.
  if (isInFuture(stored.readAt, reading.now ?? reading.at + MAX_READ_TIME)) return false;
  if (reading.at < stored.readAt) return true;
  const [storedVersion, version] = [changedAt(storedRaw), changedAt(raw)];
  const isOlder = storedVersion !== null && version !== null && version < storedVersion;
  return reading.source === "page" && isOlder && reading.at - stored.readAt < LIST_MAY_LAG;
}

function merged(
  { feed, complete }: MirroredResource,
  stored: MirrorRecord | undefined,
  raw: Fields,
  partial: boolean | undefined,
): Fields {
  if (stored && partial && complete) return complete(fromJson(anyObject, stored.raw), raw);
  return feed && stored ? { ...fromJson(anyObject, stored.raw), ...raw } : raw;
}

/** Most pages hold nothing new, and then need no transaction. */
export async function withoutUnchanged(
  db: Db,
  resource: MirroredResource,
  account: string,
  { records, source, at, partial }: Reading,
): Promise<readonly WireRecord[]> {
  if (source !== "page") return records;
  const found = await findRecords(
    db,
    { account, resource: resource.name },
    records.map(({ id }) => id),
  );
  const storedById = new Map(found.map((stored) => [stored.id, stored]));
  return records.filter(({ id, raw }) => {
    const stored = storedById.get(id);
    if (!stored) return !resource.feed?.isExpired?.(raw, at - RETENTION_PERIOD);
    return (
      stored.missingSince !== null ||
      stored.raw !== JSON.stringify(merged(resource, stored, raw, partial))
    );
  });
}

/**
 * Merges what was read into the mirror, and returns the ids whose rows changed. Hold the mirror's
 * lock.
 */
export async function storeReading(
  trx: Transaction,
  resource: MirroredResource,
  account: string,
  reading: Reading,
): Promise<Set<string>> {
  const mirrorKey = { account, resource: resource.name };
  const incoming = new Map(reading.records.map(({ id, raw }) => [id, raw]));
  const found = incoming.size > 0 ? await findRecords(trx, mirrorKey, [...incoming.keys()]) : [];
  const storedById = new Map(found.map((stored) => [stored.id, stored]));
  const isDetail = reading.source === "detail";
  const records: MirrorRecord[] = [];
  const items = new Map<string, unknown>();
  const earlier = new Map<string, unknown>();
  let detailChanged = false;

  for (const [id, raw] of incoming) {
    const stored = storedById.get(id);
    const storedRaw = stored ? fromJson(anyObject, stored.raw) : {};
    if (stored && isOutdated(stored, storedRaw, raw, reading)) continue;
    const whole = merged(resource, stored, raw, reading.partial);
    const json = JSON.stringify(whole);
    if (reading.source === "page" && stored?.raw === json && stored.missingSince === null) continue;

    const item = resource.toItem({ account, id }, whole);
    const mayBeMarkedGone = resource.keepsGone && stored?.missingSince !== null;
    const storedItem = stored && resource.toItem({ account, id }, storedRaw);
    const sameRow = stored && !mayBeMarkedGone && isDeepStrictEqual(item, storedItem);
    if (!sameRow) items.set(id, item);
    if (stored && !sameRow) {
      // What only a detail or a write's response holds is no change to the record. What a page adds
      // is one: if a detail came first, rules and cases have yet to see the summary.
      const isUnchangedWrite =
        reading.source === "write" && changedAt(raw) === changedAt(storedRaw);
      const isFiller = resource.feed && (isDetail || isUnchangedWrite);
      const filled = isFiller && resource.toItem({ account, id }, { ...raw, ...storedRaw });
      earlier.set(id, filled || storedItem);
    }
    detailChanged ||= isDetail && Boolean(stored?.detailReadAt) && stored?.raw !== json;
    const stillCurrent = sameRow && reading.source === "page" && stored.detailCurrent === 1;
    records.push({
      ...mirrorKey,
      id,
      raw: json,
      readAt: reading.at,
      detailReadAt: isDetail ? reading.at : (stored?.detailReadAt ?? null),
      detailCurrent: isDetail || stillCurrent ? 1 : 0,
      missingSince: null,
    });
  }

  await saveRecords(trx, records);
  const arrival = { earlier, now: reading.now ?? reading.at };
  await resource.save(trx, account, [...items.values()], reading.at, arrival);
  if (items.size > 0 || detailChanged) await bumpRevision(trx, account, mirrorKey.resource);
  return new Set(items.keys());
}

/** Stores what was read outside the sync, by a request or by an operation. */
export async function saveToMirror(
  db: Db,
  resource: MirroredResource,
  account: string,
  reading: Reading,
): Promise<void> {
  for (const records of inBatches(reading.records, RECORDS_PER_TRANSACTION)) {
    await inTransaction(db, mirrorLock(account), (trx) =>
      storeReading(trx, resource, account, { ...reading, records }),
    );
  }
}
