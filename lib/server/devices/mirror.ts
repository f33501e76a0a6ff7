import { saveInventory, saveParts, type PartChange } from "@/lib/db/devices/devices";
import { saveUnmanaged } from "@/lib/db/devices/unmanaged-devices";
import { deleteByIds } from "@/lib/db/engine/columns";
import type { DeviceParts, InventoryRecord } from "@/lib/model/devices/device";
import { deviceList } from "@/lib/model/devices/device-list";
import { unmanagedList, type UnmanagedDevice } from "@/lib/model/devices/unmanaged-device";
import { dashboards } from "@/lib/model/overview/overview";
import { MINUTE } from "@/lib/model/time/time";
import { shownIn, type MirroredResource } from "@/lib/server/core/sync/resource";
import { nameIncidentsOf } from "@/lib/server/incidents/devices";
import { readDevice, readProtection, readUnmanaged } from "@/lib/upstream/endpoint/read-devices";
import type { Fields } from "@/lib/upstream/lenient";

const passEveryMs = 5 * MINUTE;

/** For the lists that name every device of an account. */
export const doubtsLostDevices = { list: "devices", when: "halved" } as const;

export const mirroredDevices: MirroredResource<InventoryRecord> = {
  ...shownIn(deviceList, dashboards.overview, dashboards.risk),
  passEveryMs,
  readAhead: true,
  doubts: doubtsLostDevices,
  readAll: ({ endpoint }, take) => endpoint.devices.readAll(take),
  toItem: readDevice,
  async save(trx, account, records, readAt) {
    await saveInventory(trx, account, records, readAt);
    await nameIncidentsOf(
      trx,
      account,
      records.map(({ id }) => id),
    );
  },
  remove: (trx, account, ids) => deleteByIds(trx, "devices", account, ids),
};

/** A list of the upstream whose records each become one part of a device. */
export function mirroredPart<Part extends keyof DeviceParts>(
  part: Part,
  read: (raw: Fields) => DeviceParts[Part],
  resource: Omit<MirroredResource, "toItem" | "save" | "remove">,
): MirroredResource<PartChange> {
  return {
    ...resource,
    toItem: ({ id }, raw) => ({ id, parts: { [part]: read(raw) } }),
    save: saveParts,
    remove: (trx, account, ids) =>
      saveParts(
        trx,
        account,
        ids.map((id) => ({ id, parts: { [part]: undefined } })),
      ),
  };
}

export const mirroredProtection = mirroredPart("protection", readProtection, {
  name: "protection",
  noun: { one: "protection state", many: "protection states" },
  lists: [deviceList.name, dashboards.overview],
  passEveryMs,
  readAhead: true,
  doubts: doubtsLostDevices,
  readAll: ({ endpoint }, take) => endpoint.protection.readAll(take),
});

export const mirroredUnmanaged: MirroredResource<UnmanagedDevice> = {
  ...shownIn(unmanagedList, dashboards.overview),
  passEveryMs,
  readAll: ({ endpoint }, take) => endpoint.unmanaged.readAll(take),
  toItem: readUnmanaged,
  save: (trx, _account, items) => saveUnmanaged(trx, items),
  remove: (trx, account, ids) => deleteByIds(trx, "unmanagedDevices", account, ids),
};
