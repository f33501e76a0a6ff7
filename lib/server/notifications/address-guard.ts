// A webhook must not be a way to reach a cloud's metadata service from inside the machine.
import { lookup } from "node:dns";
import { BlockList, isIP, type LookupFunction } from "node:net";
import { invalid } from "@/lib/model/problem";

const forbidden = new BlockList();
forbidden.addSubnet("0.0.0.0", 8);
forbidden.addSubnet("169.254.0.0", 16);
for (const address of ["100.100.100.200", "168.63.129.16", "192.0.0.192"])
  forbidden.addAddress(address);
forbidden.addAddress("::", "ipv6");
forbidden.addSubnet("fe80::", 10, "ipv6");
forbidden.addSubnet("fd00:ec2::", 32, "ipv6");
forbidden.addAddress("fd20:ce::254", "ipv6");
// The link-local range again, as a NAT64 gateway would carry it.
forbidden.addSubnet("64:ff9b::a9fe:0", 112, "ipv6");

const metadataName = /^(metadata(\.google\.internal|\.goog)?|instance-data(\..*\.internal)?)\.?$/;

function isForbidden(host: string): boolean {
  const family = isIP(host);
  if (family === 0) return metadataName.test(host);
  return forbidden.check(host, family === 4 ? "ipv4" : "ipv6");
}

export function checkWebhookAddress(url: string): void {
  if (isForbidden(new URL(url).hostname.replace(/^\[|\]$/g, "")))
    throw invalid("url", "must not be a link-local or cloud metadata address");
}

/** Judges a name by what it resolves to as each connection is made, since that can change. */
export const guardedLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, options, (error, found, family) => {
    const entries = error ? [] : [found].flat();
    if (entries.some((one) => isForbidden(typeof one === "string" ? one : one.address)))
      callback(
        Object.assign(new Error("Refused"), { code: "a link-local or metadata address" }),
        "",
      );
    else callback(error, found, family);
  });
};
