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
