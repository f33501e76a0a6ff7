import { setImmediate as yieldToRequests } from "node:timers/promises";
import type { GivenIndicator } from "@/lib/api/watchlists/watchlists";
import { invalid } from "@/lib/model/problem";
import { canonicalValue, type Indicator } from "@/lib/model/watchlists/indicator";

const AT_ONCE = 1_000;

const names = {
  hash: "an MD5, SHA-1 or SHA-256 hash",
  address: "an address or a network",
  domain: "a domain",
  url: "a URL",
  cve: "a CVE",
};

export const indicatorKey = ({ type, value }: Indicator): string => `${type} ${value}`;

/** Each once, in its one spelling. No part of the route's schema, which could not pause for other requests. */
export async function readGiven(all: readonly GivenIndicator[]): Promise<Indicator[]> {
  const distinct = new Map<string, Indicator>();
  for (const [index, { type, value: typed, selected = true }] of all.entries()) {
    if (index % AT_ONCE === 0) await yieldToRequests();
    if (!selected) continue;
    const value = canonicalValue(type, typed);
    if (value === null) throw invalid(`indicators.${index}.value`, `is not ${names[type]}`);
    distinct.set(indicatorKey({ type, value }), { type, value });
  }
  return [...distinct.values()];
}
