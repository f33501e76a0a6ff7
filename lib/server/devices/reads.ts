// The upstream has no call for one device, so live reads search its lists by host name.
import { findDevices } from "@/lib/db/devices";
import { syncStateOf } from "@/lib/db/sync-states";
import type { Device } from "@/lib/model/device";
import type { Services } from "@/lib/server/setup/services";
import { remember } from "@/lib/server/sync/store";
import { collect } from "@/lib/upstream/endpoint/paging";
import { mirroredDevices } from "./mirror";

/** For more than this, reading the whole list takes fewer calls. */
const MOST_SEARCHES = 3;

/** Reads these devices from the upstream into the mirror, and answers those that it showed. */
export async function readDevices(
  { db, upstreams, now }: Services,
  account: string,
  ids: readonly string[],
  withinMs?: number,
): Promise<Map<string, Device>> {
  const { devices } = (await upstreams.of(account)).endpoint;
  const held =
    ids.length <= MOST_SEARCHES ? [...(await findDevices(db, account, ids)).values()] : [];
  const at = now();
  const pages =
    held.length === ids.length
      ? await Promise.all(held.map(({ hostName }) => devices.page({ $search: hostName }, withinMs)))
      : [await collect(devices)];

  const wanted = new Set(ids);
  const records = pages.flatMap((page) => page.records).filter(({ id }) => wanted.has(id));
  await remember(db, mirroredDevices, account, { records, at, source: "page" });
  return findDevices(
    db,
    account,
    records.map(({ id }) => id),
  );
}

/** The mirror's copy of these devices, if a whole pass has been made since that time. */
export async function devicesSyncedSince(
  { db }: Services,
  account: string,
  ids: readonly string[],
  time: number,
): Promise<Map<string, Device>> {
  const { succeededAt } = await syncStateOf(db, {
    account,
    resource: mirroredDevices.name,
    part: "pass",
  });
  return findDevices(db, account, (succeededAt ?? 0) > time ? ids : []);
}
