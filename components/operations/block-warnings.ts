import type { Command } from "@/lib/model/actions/action";
import { addressRange, parseAddress } from "@/lib/model/address";

/** The address that a command blocks, in canonical form; null for any other command. */
export function blockedAddressOf({ command, parameters }: Command): string | null {
  const { address } = parameters;
  return command === "blockAddress" && typeof address === "string" ? parseAddress(address) : null;
}

const rangeWarnings = new Map([
  ["unspecified", "is not a host’s address. An appliance may take it to mean every address."],
  [
    "loopback",
    "is a loopback address. Its traffic never leaves a device, so a block stops nothing.",
  ],
  ["broadcast", "is the broadcast address. A block may stop devices from getting an address."],
  ["multicast", "is a multicast address. It names a group of receivers, and not one host."],
  ["linkLocal", "is a link-local address. It is not routed, and many devices may share it."],
]);

/** Why an address of this kind is unlikely to be the one to block, or null. */
export function rangeWarning(address: string): string | null {
  const warning = rangeWarnings.get(addressRange(address) ?? "");
  return warning === undefined ? null : `${address} ${warning}`;
}
