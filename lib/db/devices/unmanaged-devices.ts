import { upsert } from "@/lib/db/engine/bulk-writes";
import {
  addressColumns,
  choiceKey,
  fromJson,
  hostColumns,
  keyOf,
  naturalOrder,
} from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { listSource } from "@/lib/db/lists/source";
import type { Tables } from "@/lib/db/tables";
import { macSpellings } from "@/lib/model/address";
import {
  unmanagedDevice,
  unmanagedList,
  unmanagedStatusLabels,
  type UnmanagedDevice,
} from "@/lib/model/devices/unmanaged-device";
import { searchText } from "@/lib/model/search/fold";

function toRow(item: UnmanagedDevice): Tables["unmanagedDevices"] {
  const { account, id, hostName, discoveredBy, macAddress } = item;
  const macs = macAddress === null ? [] : macSpellings(macAddress);
  return {
    account,
    id,
    idKey: keyOf(id),
    ...hostColumns(hostName),
    ...addressColumns(item.ipAddress),
    status: choiceKey(unmanagedStatusLabels, item.status),
    visible: String(item.visible),
    discoveredBy,
    discovererKey: keyOf(discoveredBy),
    discovererOrder: naturalOrder(discoveredBy),
    lastSeen: item.lastSeen === null ? 0 : Date.parse(item.lastSeen),
    searchText: searchText([
      hostName,
      item.description,
      item.ipAddress,
      item.vendor,
      discoveredBy,
      item.installationError,
      ...macs,
    ]),
    item: JSON.stringify(item),
  };
}

export function saveUnmanaged(db: Db, items: readonly UnmanagedDevice[]): Promise<void> {
  return upsert(db, "unmanagedDevices", items.map(toRow));
}

export const unmanagedSource = listSource({
  list: unmanagedList,
  table: "unmanagedDevices",
  fields: {
    status: { column: "status" },
    visible: { column: "visible" },
    discoverer: { column: "discovererKey", label: "discoveredBy" },
    host: { column: "hostKey" },
    address: { column: "addressKey", order: "addressOrder" },
    id: { column: "idKey" },
  },
  sorts: {
    lastSeen: [["lastSeen", "number"]],
    hostName: [["hostOrder", "string"]],
    status: [["status", "string"]],
    discoveredBy: [["discovererOrder", "string"]],
  },
  toItems: (rows) => rows.map(({ item }) => fromJson(unmanagedDevice, item)),
});
