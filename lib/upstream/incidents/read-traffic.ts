import { parseAddress } from "@/lib/model/address";
import type { Traffic } from "@/lib/model/cases/traffic";
import { integer, optionalFields, type Fields } from "@/lib/upstream/lenient";

const endNames = [
  ["source", /^(src|source)_?(ip|addr|address|ip_?address)?$/i],
  ["destination", /^(dst|dest|destination)_?(ip|addr|address|ip_?address)?$/i],
] as const;

/** The ends of an incident's connections. An address that is given as both has no direction. */
export function readTraffic(incident: string, raw: Fields): Traffic[] {
  const entities = Object.values(optionalFields.parse(raw.entities)).map((one) =>
    optionalFields.parse(one),
  );
  const fields = [
    raw.threatDetails,
    ...entities.flatMap(({ threatDetails, actionPerformed }) => [
      threatDetails,
      optionalFields.parse(actionPerformed).parameters,
    ]),
  ].flatMap((details) => Object.entries(optionalFields.parse(details)));

  const ends = new Map<string, Traffic["end"] | null>();
  for (const [name, value] of fields) {
    const [end] = endNames.find(([, pattern]) => pattern.test(name)) ?? [];
    const address = end && typeof value === "string" && parseAddress(value);
    if (address) ends.set(address, !ends.has(address) || ends.get(address) === end ? end : null);
  }
  const occurrences = integer.parse(raw.occurrences);
  return [...ends].flatMap(([address, end]) =>
    end ? { incident, address, end, occurrences } : [],
  );
}
