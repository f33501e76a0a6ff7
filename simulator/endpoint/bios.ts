import { createHash } from "node:crypto";
import type { Fields } from "@/simulator/incidents/records";
import { Random } from "@/simulator/world/random";
import { isoTime } from "@/simulator/world/time";
import { deviceTypes, platforms, type Device } from "./records";

/** Derived from the device's id, so that it need not be stored. */
export function biosOf({ id, members }: Device): Fields[] {
  if (members.type === deviceTypes.mobile) return [];
  const digest = createHash("sha256").update(id).digest();
  const random = new Random(digest.readInt32BE());
  const version = `${random.integer(1, 2)}.${random.integer(0, 28)}.${random.integer(0, 3)}`;
  const facts = { version, serial_number: digest.toString("hex", 4, 9).toUpperCase() };
  if (members.platform_id === platforms.macos) {
    return [{ name: "System Firmware", manufacturer: "Apple Inc.", ...facts }];
  }
  const manufacturer = random.pick(["Dell Inc.", "HP", "LENOVO"]);
  const released = Date.UTC(2021, random.integer(0, 47), random.integer(1, 28));
  return [
    { name: `UEFI BIOS ${version}`, manufacturer, ...facts, release_date: isoTime(released) },
  ];
}
