// The members that only some types of event have. None of these fails.
import { z } from "zod";
import type { EventDetails, EventType } from "@/lib/model/events/event";
import { jobResultLabels } from "@/lib/model/tasks/task-job";
import { labelOf } from "@/lib/model/text/words";
import { malwareCategory } from "@/lib/upstream/endpoint/codes";
import { date } from "@/lib/upstream/endpoint/read-devices";
import { readThreatDetails } from "@/lib/upstream/incidents/threat-details";
import { flag, integer, members, text, unquoted, type Fields } from "@/lib/upstream/lenient";
import * as codes from "./codes";

const endpoint = z
  .preprocess(unquoted, z.object({ ip_address: text, port: integer, mac_address: text }))
  .transform(({ ip_address: address, port, mac_address: mac }) => ({ address, port, mac }))
  .nullable()
  .catch(null);

/** Its members are not published, so all are shown, with the two codes that are known as words. */
function ruleDefinition(value: unknown): { label: string; value: string }[] {
  const definition = unquoted(value);
  const rule = members.safeParse(definition).data;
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

export function readDetails(type: EventType, raw: Fields): EventDetails {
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
