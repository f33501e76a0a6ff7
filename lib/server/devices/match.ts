import { setImmediate as nextTurn } from "node:timers/promises";
import type { ListQuery } from "@/lib/db/lists/query";
import type { Device } from "@/lib/model/devices/device";
import type { HostListPart, HostMatches } from "@/lib/model/devices/device-operations";
import { limits } from "@/lib/model/limits";
import type { MissingData } from "@/lib/model/lists/list";
import type { Context } from "@/lib/server/core/context";
import { openList } from "@/lib/server/core/lists/serve-list";
import type { WorkerFile } from "@/lib/threads/thread-pool";
import type { IndexedDevice } from "./host-list/device-index";
import type hostList from "./host-list/host-list.worker";
import { servedDevices } from "./lists";

const worker: WorkerFile<typeof hostList> = { name: "host-list" };

/** Only the fields that name a device, since each is copied to the thread. */
async function readFleet(query: ListQuery<Device>): Promise<IndexedDevice[]> {
  const devices: IndexedDevice[] = [];
  let cursor: string | undefined;
  do {
    const page = await query.page({ limit: 2 * limits.pageSize, cursor });
    for (const { account, id, hostName, domain, ipAddress, lastSeen, macAddresses } of page.items)
      devices.push({ account, id, hostName, domain, ipAddress, lastSeen, macAddresses });
    cursor = page.nextCursor ?? undefined;
    await nextTurn();
  } while (cursor !== undefined);
  return devices;
}

export async function matchAgainstFleet(
  context: Context,
  bytes: Uint8Array,
  { account, ...part }: HostListPart & { account?: string | undefined },
): Promise<HostMatches & { incomplete: MissingData[] }> {
  const { query, incomplete } = await openList(context, servedDevices, { q: "", account });
  const matches = await context.workers.run(context, worker, async () => ({
    bytes,
    devices: await readFleet(query),
    part,
  }));
  return { ...matches, incomplete };
}
