import { z } from "zod";
import { eventType, type EventDetails, type SecurityEvent } from "@/lib/model/event";
import type { RecordKey } from "@/lib/model/list";
import { mitreName } from "@/lib/model/mitre";
import { date } from "@/lib/upstream/endpoint/read-devices";
import { anyList, flag, integer, readEach, text, unquoted } from "@/lib/upstream/lenient";
import type { Members } from "@/lib/upstream/lenient";
import * as codes from "./codes";
import { readDetails } from "./read-details";

const mitreEntry = text.transform((id) => (id === null ? null : { id, name: mitreName(id) }));
const mitrePair = z.object({ tactic: mitreEntry, technique: mitreEntry });

const wireEvent = z.object({
  date,
  security_event_date: date,
  device_id: text,
  host_name: text,
  user_name: text,
  item_name: text,
  malware_name: text,
  exploit_technique: text,
  rule_name: text,
  network_attack: text,
  path: text,
  hash: text,
  sha256: text,
  description: text,
  was_run: flag,
  accessed_data: flag,
  number_of_occurrences: integer,
  count: integer,
});

/** What stands for the name of an event that has none. */
function nameIn(details: EventDetails): string | null {
  if (details.shape === "intrusion") return details.activity;
  if (details.shape === "peripheral") return details.alias ?? details.kind;
  return details.shape === "antivirus" ? (details.malwareType ?? details.category) : null;
}

function addressesIn(details: EventDetails): (string | null | undefined)[] {
  switch (details.shape) {
    case "program":
      return [details.source?.address];
    case "intrusion":
      return [details.address];
    case "connection":
      return [details.remote?.address, details.local?.address];
    case "networkAttack":
      return [details.remoteAddress, details.localAddress];
    default:
      return [];
  }
}

/** `id` is as the export made it: the type, a hyphen and the upstream's own id. */
export function readEvent({ account, id }: RecordKey, raw: Members): SecurityEvent {
  const type = eventType.parse(id.slice(0, id.indexOf("-")));
  const wire = wireEvent.parse(raw);
  const details = readDetails(type, raw);
  const action = (type === "indicatorOfAttack" ? codes.indicatorAction : codes.action).parse(
    raw.action,
  );
  // These two have no action, because the firewall reports only what it has blocked.
  const byFirewall = type === "intrusionAttempt" || type === "blockedConnection";
  const pairs = anyList.parse(unquoted(raw.rule_mitre));
  return {
    account,
    id,
    eventId: id.slice(type.length + 1),
    type,
    timestamp: wire.security_event_date ?? wire.date,
    deviceId: wire.device_id,
    hostName: wire.host_name,
    user: wire.user_name,
    name:
      wire.item_name ??
      wire.malware_name ??
      wire.exploit_technique ??
      wire.rule_name ??
      wire.network_attack ??
      nameIn(details),
    path: wire.path,
    hash: wire.hash,
    sha256: wire.sha256,
    addresses: addressesIn(details).flatMap((address) => address ?? []),
    action: byFirewall && action === "unknown" ? "blocked" : action,
    ran: wire.was_run,
    reachedData: wire.accessed_data,
    occurrences: wire.number_of_occurrences ?? wire.count,
    description: wire.description,
    mitre: readEach(pairs, (pair) => mitrePair.safeParse(pair).data).items,
    details,
  };
}
