// Patches and software are each stored as a catalogue, plus narrow rows that link its entries to
// devices.
import { choiceKey, hostColumns, keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { HolderColumns } from "@/lib/db/tables/devices";
import { deviceLabels } from "@/lib/model/devices/device";
import type { Holder } from "@/lib/model/patches/patch";

export function holderColumns(holder: Holder): HolderColumns {
  const { account, deviceId, hostName } = holder;
  return {
    account,
    deviceId,
    deviceKey: keyOf(deviceId),
    hostName,
    ...hostColumns(hostName),
    type: choiceKey(deviceLabels.type, holder.type),
    platform: choiceKey(deviceLabels.platform, holder.platform),
  };
}

export function toHolder({ account, deviceId, hostName, type, platform }: HolderColumns): Holder {
  return { account, deviceId, hostName, type, platform };
}

export const holderSql = {
  host: { column: "hostKey" },
  type: { column: "type" },
  platform: { column: "platform" },
  device: { column: "deviceKey" },
} as const;

export async function deleteHoldings(
  db: Db,
  table: "patchNeeds" | "programCopies",
  account: string,
  deviceIds: readonly string[],
): Promise<void> {
  if (deviceIds.length === 0) return;
  await db
    .deleteFrom(table)
    .where("deviceKey", "in", deviceIds.map(keyOf))
    .where("account", "=", account)
    .execute();
}
