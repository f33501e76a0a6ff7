import { task } from "@/lib/threads/task";
import { DeviceIndex, type IndexedDevice } from "./device-index";
import { matchHostList } from "./match";

interface Upload {
  bytes: Uint8Array;
  devices: IndexedDevice[];
  column: number | undefined;
}

export default task(({ bytes, devices, column }: Upload) =>
  matchHostList(bytes, new DeviceIndex(devices), column),
);
