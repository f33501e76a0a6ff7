import ipaddr from "ipaddr.js";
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

type Ip = ipaddr.IPv4 | ipaddr.IPv6;

/** The library would read `010` as octal, and a bare number as an address. People mean neither. */
function readIp(text: string): Ip | null {
  const decimal = /^\d{1,3}(\.\d{1,3}){3}$/.test(text) && text.split(".").map(Number).join(".");
  if (decimal) return ipaddr.IPv4.isValid(decimal) ? ipaddr.IPv4.parse(decimal) : null;
  const withoutZone = text.replace(/%\w+$/, "");
  const isValid = /^[\da-f:.]+$/i.test(withoutZone) && ipaddr.IPv6.isValid(withoutZone);
  return isValid ? ipaddr.IPv6.parse(withoutZone) : null;
}

/** Most addresses are spelled so already, and a sync reads millions. */
const plainIpv4 = z.regexes.ipv4;

const withPort = /^(?:([\d.]+):\d{1,5}|\[([^\]]+)\](?::\d{1,5})?)$/;

/**
 * The one spelling of an address, or null if the text is none. It may be defanged, padded with
 * zeros, in brackets, or have a port or a zone. `::ffff:10.0.0.1` is `10.0.0.1`.
 */
export function parseAddress(text: string): string | null {
  if (plainIpv4.test(text)) return text;
  const ip = readIp(refang(text.trim()).replace(withPort, "$1$2"));
  return ip && ipaddr.process(ip.toString()).toString();
}

/** As `parseAddress`, but what is no address is kept, in lower case. */
export function canonicalAddress(address: string): string {
  return parseAddress(address) ?? address.toLowerCase();
}

/** Such as `unicast`, `private`, `loopback` or `unspecified`; null if the text is no address. */
export function addressRange(text: string): ReturnType<Ip["range"]> | null {
  const address = parseAddress(text);
  return address === null ? null : ipaddr.parse(address).range();
}

function orderOf(bytes: number[]): string {
  const digits = bytes.map((byte) => byte.toString(16).padStart(2, "0"));
  return (bytes.length === 4 ? "4" : "6") + digits.join("");
}

/** Text that sorts as the addresses do, so that a network is a range of it. Empty for no address. */
export function addressOrder(text: string | null): string {
  const address = parseAddress(text ?? "");
  if (address === null) return "";
  const isIpv6 = address.includes(":");
  return orderOf(isIpv6 ? ipaddr.parse(address).toByteArray() : address.split(".").map(Number));
}

/** Its first and last address, as `addressOrder` writes them. */
export interface Network {
  first: string;
  last: string;
}

const MAPPED_PREFIX = 96;

function readNetwork(text: string): { first: Ip; last: Ip; bits: number } | null {
  const [, address = "", given] = /^([^/]+)\/(\d{1,3})$/.exec(refang(text.trim())) ?? [];
  const ip = readIp(address);
  if (!ip || Number(given) > ip.toByteArray().length * 8) return null;
  const plain = Number(given) >= MAPPED_PREFIX ? ipaddr.process(ip.toString()) : ip;
  const bits = Number(given) - (plain.kind() === ip.kind() ? 0 : MAPPED_PREFIX);
  const cidr = `${plain.toString()}/${bits}`;
  const family = plain.kind() === "ipv4" ? ipaddr.IPv4 : ipaddr.IPv6;
  const first = family.networkAddressFromCIDR(cidr);
  return { first, last: family.broadcastAddressFromCIDR(cidr), bits };
}

/** Reads `10.20.4.0/23` or `2001:db8::/32`. Null if the text is no network. */
export function parseNetwork(text: string): Network | null {
  const ends = readNetwork(text);
  return (
    ends && { first: orderOf(ends.first.toByteArray()), last: orderOf(ends.last.toByteArray()) }
  );
}

/** The one spelling of a network: `10.20.5.9/23` is `10.20.4.0/23`. Null if the text is none. */
export function canonicalNetwork(text: string): string | null {
  const network = readNetwork(text);
  return network && `${network.first.toString()}/${network.bits}`;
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
