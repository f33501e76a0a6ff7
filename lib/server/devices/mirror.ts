import { deleteDevices, saveInventory, saveProtection } from "@/lib/db/devices";
import { deleteUnmanaged, saveUnmanaged } from "@/lib/db/unmanaged-devices";
import type { InventoryRecord, ProtectionReport } from "@/lib/model/device";
import { deviceList } from "@/lib/model/device-list";
import { MINUTE } from "@/lib/model/time";
import { unmanagedList, type UnmanagedDevice } from "@/lib/model/unmanaged-device";
import { nameIncidentsOf } from "@/lib/server/incidents/devices";
import { shownIn, type MirroredResource } from "@/lib/server/sync/resource";
import { readDevice, readProtection, readUnmanaged } from "@/lib/upstream/endpoint/read-devices";

const passEveryMs = 5 * MINUTE;

export const mirroredDevices: MirroredResource<InventoryRecord> = {
  ...shownIn(deviceList),
  passEveryMs,
  readAll: ({ endpoint }, take) => endpoint.devices.readAll(take),
  toItem: readDevice,
  async save(trx, account, records) {
    await saveInventory(trx, account, records);
    await nameIncidentsOf(
      trx,
      account,
      records.map(({ id }) => id),
    );
  },
  remove: deleteDevices,
};

export const mirroredProtection: MirroredResource<{ id: string; report: ProtectionReport }> = {
  name: "protection",
  noun: { one: "protection state", many: "protection states" },
  list: deviceList.name,
  passEveryMs,
  readAll: ({ endpoint }, take) => endpoint.protection.readAll(take),
  toItem: ({ id }, raw) => ({ id, report: readProtection(raw) }),
  save: saveProtection,
  remove: (trx, account, ids) =>
    saveProtection(
      trx,
      account,
      ids.map((id) => ({ id, report: null })),
    ),
};

export const mirroredUnmanaged: MirroredResource<UnmanagedDevice> = {
  ...shownIn(unmanagedList),
  passEveryMs,
  readAll: ({ endpoint }, take) => endpoint.unmanaged.readAll(take),
  toItem: readUnmanaged,
  save: (trx, _account, items) => saveUnmanaged(trx, items),
  remove: deleteUnmanaged,
};
