// The upstream has no call for one device, so live reads search its lists by host name.
import { setImmediate as yieldToRequests } from "node:timers/promises";
import { findDevices } from "@/lib/db/devices/devices";
import { inBatches } from "@/lib/db/engine/columns";
import { syncStateOf } from "@/lib/db/sync/sync-states";
import type { Device, InventoryRecord } from "@/lib/model/devices/device";
import { SECOND } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";
import {
  RECORDS_PER_TRANSACTION,
  saveToMirror,
  withoutUnchanged,
} from "@/lib/server/core/sync/store";
import { collect } from "@/lib/upstream/endpoint/paging";
import { readDevice } from "@/lib/upstream/endpoint/read-devices";
import { orFailure } from "@/lib/upstream/failure";
import type { WireRecord } from "@/lib/upstream/pages";
import { mirroredDevices } from "./mirror";

/** For more than this, reading the whole list takes fewer calls. */
const MAX_SEARCHES = 3;

/** A command waits for its read, and the whole list of a large account is slow. */
const MAX_PEEK_SEARCHES = 25;

/** The longest that a command waits for the state of its devices. */
const PEEK_WITHIN = 3 * SECOND;

async function fetchDevices(
  { db, upstreams }: Services,
  account: string,
  ids: readonly string[],
  withinMs?: number,
  maxSearches: number = MAX_SEARCHES,
): Promise<WireRecord[]> {
  const { devices } = (await upstreams.of(account)).endpoint;
  const stored =
    ids.length <= maxSearches ? [...(await findDevices(db, account, ids)).values()] : [];
  const pages =
    stored.length === ids.length
      ? await Promise.all(
          stored.map(({ hostName }) => devices.page({ $search: hostName }, withinMs)),
        )
      : [await collect(devices)];
  const wanted = new Set(ids);
  return pages.flatMap((page) => page.records).filter(({ id }) => wanted.has(id));
}

/** Reads these devices from the upstream into the mirror, and returns those that it showed. */
export async function readDevices(
  services: Services,
  account: string,
  ids: readonly string[],
  withinMs?: number,
): Promise<Map<string, Device>> {
  const { db, now } = services;
  const at = now();
  const found = await fetchDevices(services, account, ids, withinMs);
  for (const batch of inBatches(found, RECORDS_PER_TRANSACTION)) {
    const reading = { records: batch, at, source: "page" } as const;
    const records = await withoutUnchanged(db, mirroredDevices, account, reading);
    await saveToMirror(db, mirroredDevices, account, { ...reading, records });
    await yieldToRequests();
  }
  return findDevices(
    db,
    account,
    found.map(({ id }) => id),
  );
}

/**
 * These devices as the upstream shows them now. It shows none if it is slow or fails, because an
 * isolation must not wait for a read.
 */
export async function peekAtDevices(
  services: Services,
  account: string,
  ids: readonly string[],
): Promise<(id: string) => InventoryRecord | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const read = await Promise.race([
    orFailure(fetchDevices(services, account, ids, PEEK_WITHIN, MAX_PEEK_SEARCHES)),
    new Promise<null>((resolve) => {
      timer = setTimeout(() => resolve(null), PEEK_WITHIN);
    }),
  ]).finally(() => clearTimeout(timer));
  const records = new Map(read?.value?.map(({ id, raw }) => [id, raw]));
  return (id) => {
    const raw = records.get(id);
    return raw && readDevice({ account, id }, raw);
  };
}

/** When the latest whole pass over an account's devices began. */
export async function devicesSyncedAt({ db }: Services, account: string): Promise<number> {
  const key = { account, resource: mirroredDevices.name, part: "pass" } as const;
  return (await syncStateOf(db, key)).succeededAt ?? 0;
}
