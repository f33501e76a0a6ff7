import type { HostListPart } from "@/lib/model/devices/device-operations";
import { DeviceIndex, type IndexedDevice } from "@/lib/server/devices/host-list/device-index";
import { matchHostList } from "@/lib/server/devices/host-list/match";

const device = (
  id: string,
  hostName: string,
  more: Partial<IndexedDevice> = {},
): IndexedDevice => ({
  account: "north",
  id,
  hostName,
  domain: "corp.example",
  ipAddress: null,
  macAddresses: [],
  lastSeen: null,
  ...more,
});
export const guid = "6f9619ff-8b86-d011-b42d-00c04fc964ff";
const index = new DeviceIndex([
  device("one", "WS-1", { ipAddress: "10.0.0.1", macAddresses: ["00:1A:2B:3C:4D:0E"] }),
  device("ten", "WS-10", { ipAddress: "10.0.0.10" }),
  device("two", "WS-2", { ipAddress: "2001:db8::2" }),
  device("three", "ws-3.corp.example", { domain: null }),
  device(guid, "BÜRO-Š7"),
  device("phone", "Front desk iPad"),
  device("apple", "Ana’s MacBook"),
  device("plain", "Bo's PC"),
  device("long", "WAREHOUSE-SCAN-01"),
  device("netbios", "RECEPTION-DESK1"),
  device("netbios-too", "ACCOUNTING-PC-1"),
  device("longer", "ACCOUNTING-PC-12"),
  device("shared-n", "SRV-1"),
  device("shared-h", "SRV-1", { account: "harbour", domain: "harbour.example" }),
  ...Array.from({ length: 30 }, (_, n) => device(`lab${n}`, `LAB-${n}`)),
]);

export const read = (input: string | Uint8Array, part?: HostListPart) =>
  matchHostList(typeof input === "string" ? Buffer.from(input) : input, index, part);

export async function summary(input: string | Uint8Array, part?: HostListPart) {
  const { matched, ambiguous, unmatched } = await read(input, part);
  return [
    ...matched.map(({ id }) => id),
    ...ambiguous.map((one) => `?${one.input}`),
    ...unmatched.map((one) => `!${one}`),
  ].join(" ");
}
