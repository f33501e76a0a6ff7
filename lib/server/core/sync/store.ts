import { isDeepStrictEqual } from "node:util";
import { fromJson, inBatches } from "@/lib/db/engine/columns";
import { inTransaction, type Db } from "@/lib/db/engine/engines";
import { findRecords, saveRecords, type MirrorRecord } from "@/lib/db/sync/mirror-records";
import { raiseRevision } from "@/lib/db/sync/revisions";
import { isAhead, MINUTE } from "@/lib/model/time/time";
import { changedAt } from "@/lib/upstream/incidents/list-response";
import type { WireRecord } from "@/lib/upstream/pages";
import { members, type Members } from "@/lib/upstream/lenient";
import { KEPT_FOR, mirrorLock, type MirroredResource } from "./resource";

export interface Reading {
  records: readonly WireRecord[];
  /** When a read was asked for, or when a write was answered. */
  at: number;
  /** A detail has all the members; a page or a write's answer lacks comments and actions. */
  source: "page" | "detail" | "write";
  partial?: boolean | undefined;
  /** The present, if the caller knows it. */
  now?: number;
}

/** SQLite runs on the event loop, so a transaction must stay short. */
export const RECORDS_PER_TRANSACTION = 50;

/** For this long after a read, an older version is a list that lags, and not a correction. */
const LIST_MAY_LAG = 5 * MINUTE;

/** No read takes this long from being asked for to being stored. */
const LONGEST_READ = 5 * MINUTE;

function isOutdated(held: MirrorRecord, heldRaw: Members, raw: Members, reading: Reading): boolean {
  // A stamp from before the clock was set back does not say which reading is the newer.
  if (isAhead(held.readAt, reading.now ?? reading.at + LONGEST_READ)) return false;
  if (reading.at < held.readAt) return true;
  const [heldVersion, version] = [changedAt(heldRaw), changedAt(raw)];
  const isOlder = heldVersion !== null && version !== null && version < heldVersion;
  return reading.source === "page" && isOlder && reading.at - held.readAt < LIST_MAY_LAG;
}

function merged(
  { feed, complete }: MirroredResource,
  held: MirrorRecord | undefined,
  raw: Members,
  partial: boolean | undefined,
): Members {
  if (held && partial && complete) return complete(fromJson(members, held.raw), raw);
  return feed && held ? { ...fromJson(members, held.raw), ...raw } : raw;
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
  const heldById = new Map(found.map((held) => [held.id, held]));
  return records.filter(({ id, raw }) => {
    const held = heldById.get(id);
    if (!held) return !resource.feed?.isExpired?.(raw, at - KEPT_FOR);
    return (
      held.missingSince !== null ||
      held.raw !== JSON.stringify(merged(resource, held, raw, partial))
    );
  });
}

/**
 * Merges what was read into the mirror, and answers the ids whose rows changed.
 * Call it in a transaction that holds the mirror's lock.
 */
export async function storeReading(
  trx: Db,
  resource: MirroredResource,
  account: string,
  reading: Reading,
): Promise<Set<string>> {
  const shelf = { account, resource: resource.name };
  const incoming = new Map(reading.records.map(({ id, raw }) => [id, raw]));
  const found = incoming.size > 0 ? await findRecords(trx, shelf, [...incoming.keys()]) : [];
  const heldById = new Map(found.map((held) => [held.id, held]));
  const isDetail = reading.source === "detail";
  const records: MirrorRecord[] = [];
  const items = new Map<string, unknown>();
  let detailChanged = false;

  for (const [id, raw] of incoming) {
    const held = heldById.get(id);
    const heldRaw = held ? fromJson(members, held.raw) : {};
    if (held && isOutdated(held, heldRaw, raw, reading)) continue;
    const whole = merged(resource, held, raw, reading.partial);
    const json = JSON.stringify(whole);
    if (reading.source === "page" && held?.raw === json && held.missingSince === null) continue;

    const item = resource.toItem({ account, id }, whole);
    const mayBeMarkedGone = resource.keepsGone && held?.missingSince !== null;
    const sameRow =
      held &&
      !mayBeMarkedGone &&
      isDeepStrictEqual(item, resource.toItem({ account, id }, heldRaw));
    if (!sameRow) items.set(id, item);
    detailChanged ||= isDetail && Boolean(held?.detailReadAt) && held?.raw !== json;
    const stillCurrent = sameRow && reading.source === "page" && held.detailCurrent === 1;
    records.push({
      ...shelf,
      id,
      raw: json,
      readAt: reading.at,
      detailReadAt: isDetail ? reading.at : (held?.detailReadAt ?? null),
      detailCurrent: isDetail || stillCurrent ? 1 : 0,
      missingSince: null,
    });
  }

  await saveRecords(trx, records);
  await resource.save(trx, account, [...items.values()], reading.at);
  if (items.size > 0 || detailChanged) await raiseRevision(trx, account, shelf.resource);
  return new Set(items.keys());
}

/** Stores what was read outside the sync, by a request or by an operation. */
export async function remember(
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
