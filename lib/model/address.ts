import { z } from "zod";
import { refang } from "./search/fold";

/** An IPv4 or IPv6 address, plain or defanged. */
export const ipAddress = z
  .string()
  .transform((typed) => refang(typed.trim()).replace(/^\[(.*)\]$/, "$1"))
  .refine(
    (address) => z.ipv4().safeParse(address).success || z.ipv6().safeParse(address).success,
    "is not an IPv4 or IPv6 address",
  );

/** One spelling for each address: `2001:DB8:0::1` and `2001:db8::1` are the same. */
export function canonicalAddress(address: string): string {
  const asHost = `http://[${address}]`;
  return URL.canParse(asHost) ? new URL(asHost).hostname.slice(1, -1) : address.toLowerCase();
}

/** The twelve digits of a MAC address in any of its spellings; null if it is not one. */
export function macDigits(text: string): string | null {
  const groups = text.toLowerCase().split(/[:.\s-]/);
  // Some systems leave out each pair's leading zero.
  const digits = groups
    .map((group) => (groups.length === 6 ? group.padStart(2, "0") : group))
    .join("");
  const evenly =
    [1, 2, 3, 6].includes(groups.length) &&
    groups.every((group) => group.length <= 12 / groups.length);
  return evenly && /^[\da-f]{12}$/.test(digits) ? digits : null;
}

/** With colons, with dashes, with dots and with nothing, so that a search finds it in any. */
export function macSpellings(mac: string): string[] {
  const digits = macDigits(mac);
  if (digits === null) return [mac];
  const inGroups = (size: number, separator: string): string =>
    digits.replace(new RegExp(`(.{${size}})(?!$)`, "g"), `$1${separator}`);
  return [digits, inGroups(2, ":"), inGroups(2, "-"), inGroups(4, ".")];
}
