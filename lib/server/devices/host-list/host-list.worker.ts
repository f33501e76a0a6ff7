import type { HostListPart } from "@/lib/model/devices/device-operations";
import { task } from "@/lib/threads/task";
import { DeviceIndex, type IndexedDevice } from "./device-index";
import { matchHostList } from "./match";

interface Upload {
  bytes: Uint8Array;
  devices: IndexedDevice[];
  part: HostListPart;
}

export default task(({ bytes, devices, part }: Upload) =>
  matchHostList(bytes, new DeviceIndex(devices), part),
);
