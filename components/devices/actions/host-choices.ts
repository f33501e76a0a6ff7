import type { Candidate, HostMatches } from "@/lib/model/devices/device-operations";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";

/** For each ambiguous input that was decided: the device meant, or null to leave it out. */
export type HostChoices = ReadonlyMap<string, Candidate | null>;

/** Without duplicates, since a list may name a device in two ways. */
export function chosenDevices(matched: HostMatches["matched"], choices: HostChoices): RecordKey[] {
  const devices = [...matched, ...choices.values()].filter((device) => device !== null);
  const keys = devices.map(({ account, id }) => ({ account, id }));
  return [...new Map(keys.map((key) => [keyOf(key), key])).values()];
}
