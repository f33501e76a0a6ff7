import { z } from "zod";
import {
  eventType,
  type EventDetails,
  type EventType,
  type SecurityEvent,
} from "@/lib/model/events/event";
import { mitreName } from "@/lib/model/incidents/mitre";
import type { RecordKey } from "@/lib/model/lists/list";
import { jobResultLabels } from "@/lib/model/tasks/task-job";
import { labelOf } from "@/lib/model/text/words";
import { malwareCategory } from "@/lib/upstream/endpoint/codes";
import { date } from "@/lib/upstream/endpoint/read-devices";
import { readThreatDetails } from "@/lib/upstream/incidents/threat-details";
import { flag, integer, anyObject, text, unquoted, type Fields } from "@/lib/upstream/lenient";
import * as codes from "./codes";

const endpoint = z
  .preprocess(unquoted, z.object({ ip_address: text, port: integer, mac_address: text }))
  .transform(({ ip_address: address, port, mac_address: mac }) => ({ address, port, mac }))
  .nullable()
  .catch(null);

/** Its fields are not published, so all are shown, with the two codes that are known as words. */
function ruleDefinition(value: unknown): { label: string; value: string }[] {
  const definition = unquoted(value);
  const rule = anyObject.safeParse(definition).data;
  const worded = rule && {
    ...rule,
    direction: codes.direction.parse(rule.direction) ?? rule.direction,
    protocol: codes.protocol.parse(rule.protocol) ?? rule.protocol,
  };
  return readThreatDetails(worded ?? definition).map(({ label, value }) => ({ label, value }));
}

function program(raw: Fields, type: EventType): EventDetails {
  const source = {
    address: text.parse(raw.source_ip),
    machine: text.parse(raw.source_machine_name),
    user: text.parse(raw.source_user),
  };
  // Every type carries these two, as zeros. They mean something only while a program is unclassified.
  const unclassified = type === "blockedProgram";
  const likelihood = raw.likelihood_of_being_malicious ?? raw.like_lihood_of_being_malicious;
  return {
    shape: "program",
    classification: codes.classification.parse(raw.event_type),
    likelihood: unclassified || likelihood ? codes.likelihood.parse(likelihood) : null,
    protectionMode: codes.protectionMode.parse(raw.protection_mode),
    reclassifiedAs:
      unclassified || raw.reclassified_to_type
        ? codes.reclassifiedAs.parse(raw.reclassified_to_type)
        : null,
    policyRule: codes.policyRule.parse(raw.lock_plus_rule_id),
    notAnalysedBecause: codes.discardMotive.parse(raw.discard_motive),
    dwellSeconds: integer.parse(raw.dwell_time),
    madeConnections: flag.parse(raw.made_external_connections),
    excluded: flag.parse(raw.is_excluded),
    technology: text.parse(raw.detection_technology),
    source: Object.values(source).some(Boolean) ? source : null,
  };
}

function antivirus(raw: Fields): EventDetails {
  const category = malwareCategory.parse(raw.malware_category);
  return {
    shape: "antivirus",
    category: category === "unknown" ? null : labelOf(jobResultLabels.malwareCategory, category),
    malwareType: codes.malwareType.parse(raw.malware_type),
    detectedBy: codes.detectedBy.parse(raw.detected_by),
    excluded: flag.parse(raw.excluded),
  };
}

/** The fields that only some types of event have. It never fails. */
function readDetails(type: EventType, raw: Fields): EventDetails {
  switch (type) {
    case "malware":
    case "pup":
    case "blockedProgram":
    case "blockedByPolicy":
      return program(raw, type);
    case "exploit":
      return {
        shape: "exploit",
        technique: text.parse(raw.exploit_technique),
        atRisk: flag.parse(raw.risk),
        protectionMode: codes.protectionMode.parse(raw.protection_mode),
      };
    case "intrusionAttempt":
      return {
        shape: "intrusion",
        activity: codes.networkActivity.parse(raw.network_activity_type),
        // Not `ip_address`, which is the device's own.
        address:
          endpoint.parse(raw.remote_endpoint)?.address ??
          text.parse(raw.remote_ip_address) ??
          text.parse(raw.source_ip),
      };
    case "blockedConnection":
      return {
        shape: "connection",
        rule: text.parse(raw.rule_name),
        ruleObsolete: flag.parse(raw.rule_obsolete),
        ruleDefinition: ruleDefinition(raw.firewall_rule_definition),
        direction: codes.direction.parse(raw.direction),
        protocol: codes.protocol.parse(raw.protocol),
        local: endpoint.parse(raw.local_endpoint),
        remote: endpoint.parse(raw.remote_endpoint),
      };
    case "blockedDevice":
      return {
        shape: "peripheral",
        kind: codes.peripheral.parse(raw.type),
        alias: text.parse(raw.alias),
        instanceId: text.parse(raw.instance_id),
      };
    case "indicatorOfAttack":
      return {
        shape: "indicator",
        risk: codes.ruleRisk.parse(raw.rule_risk),
        status: codes.indicatorStatus.parse(raw.status),
        seenOnDevice: date.parse(raw.endpoint_event_date),
        filed: date.parse(raw.filed_date),
      };
    case "networkAttack":
      return {
        shape: "networkAttack",
        localAddress: text.parse(raw.local_ip_address),
        remoteAddress: text.parse(raw.remote_ip_address),
      };
    default:
      return antivirus(raw);
  }
}

const mitreEntry = text.transform((id) => (id === null ? null : { id, name: mitreName(id) }));
const mitrePair = z.object({ tactic: mitreEntry, technique: mitreEntry });

/** In plain text, a technique belongs to the tactic before it. */
function pairsIn(prose: string): Fields[] {
  const pairs: { tactic?: string; technique?: string }[] = [];
  for (const id of prose.toUpperCase().match(/\bT(?:A\d{4}|\d{4}(?:\.\d{3})?)\b/g) ?? []) {
    const last = pairs.at(-1);
    if (id.startsWith("TA")) pairs.push({ tactic: id });
    else if (last && last.technique === undefined) last.technique = id;
    else pairs.push({ ...last, technique: id });
  }
  return pairs;
}

/** It comes as pairs, as a string of their JSON, or as `tactic: TA0006, technique: T1003`. */
function readMitre(value: unknown): SecurityEvent["mitre"] {
  return [unquoted(value)]
    .flat()
    .flatMap((one: unknown) => (typeof one === "string" ? pairsIn(one) : [one]))
    .flatMap((pair) => mitrePair.safeParse(pair).data ?? [])
    .filter(({ tactic, technique }) => tactic !== null || technique !== null);
}

/** Code 0 means "allowed", and is also what a record carries if the upstream has set no action. */
function readAction(type: EventType, code: unknown, ran: boolean | null): string {
  if (type === "indicatorOfAttack") return codes.indicatorAction.parse(code);
  const action = codes.action.parse(code);
  if (action !== "allowed" && action !== "unknown") return action;
  const wasBlocked =
    // The firewall reports only what it has blocked.
    type === "intrusionAttempt" ||
    type === "blockedConnection" ||
    ((type === "blockedProgram" || type === "blockedByPolicy") && ran !== true);
  return wasBlocked ? "blocked" : action;
}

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
  file_info_discard: text,
  ip_address: text,
  description: text,
  was_run: flag,
  accessed_data: flag,
  number_of_occurrences: integer,
  count: integer,
});

/** A fallback name for an event that has none. */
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
export function readEvent({ account, id }: RecordKey, raw: Fields): SecurityEvent {
  const type = eventType.parse(id.slice(0, id.indexOf("-")));
  const wire = wireEvent.parse(raw);
  const details = readDetails(type, raw);
  // An antivirus detection has its file's hash here.
  const fileHash = /^\s*([\da-f]{32}|[\da-f]{40}|[\da-f]{64})\s*$/i.exec(
    wire.file_info_discard ?? "",
  )?.[1];
  const isSha256 = fileHash?.length === 64;
  return {
    account,
    id,
    eventId: id.slice(type.length + 1),
    type,
    timestamp: wire.security_event_date ?? wire.date,
    deviceId: wire.device_id,
    hostName: wire.host_name,
    deviceAddress: wire.ip_address,
    user: wire.user_name,
    name:
      wire.item_name ??
      wire.malware_name ??
      wire.exploit_technique ??
      wire.rule_name ??
      wire.network_attack ??
      nameIn(details),
    path: wire.path,
    hash: wire.hash ?? (isSha256 ? null : (fileHash ?? null)),
    sha256: wire.sha256 ?? (isSha256 ? fileHash : null),
    addresses: [...new Set([...addressesIn(details), wire.ip_address].flatMap((one) => one ?? []))],
    action: readAction(type, raw.action, wire.was_run),
    ran: wire.was_run,
    reachedData: wire.accessed_data,
    occurrences: wire.number_of_occurrences ?? wire.count,
    description: wire.description,
    mitre: readMitre(raw.rule_mitre),
    details,
  };
}
