import type { HostMatches } from "@/lib/model/device-deeds";
import { limits } from "@/lib/model/limits";
import type { Gap } from "@/lib/model/list";
import { openList } from "@/lib/server/lists/answer-list";
import type { Context } from "@/lib/server/setup/context";
import { DeviceIndex, type IndexedDevice } from "./host-list/device-index";
import { matchHostList } from "./host-list/match";
import { servedDevices } from "./lists";

export async function matchAgainstFleet(
  context: Context,
  bytes: Uint8Array,
  { account, column }: { account?: string | undefined; column?: number | undefined },
): Promise<HostMatches & { incomplete: Gap[] }> {
  const { query, incomplete } = await openList(context, servedDevices, { q: "", account });
  const devices: IndexedDevice[] = [];
  let cursor: string | undefined;
  do {
    const page = await query.page({ limit: 4 * limits.pageSize, cursor });
    devices.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
  return { ...(await matchHostList(bytes, new DeviceIndex(devices), column)), incomplete };
}
