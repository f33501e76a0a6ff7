import { uuidOf } from "@/simulator/endpoint/groups";
import type { Device } from "@/simulator/endpoint/records";
import { loginOf } from "@/simulator/endpoint/tasks/results";
import type { Fields } from "@/simulator/incidents/records";
import { fileAt } from "@/simulator/incidents/seed/compose";
import { actions, eventTypes, type EventType } from "./log";

export const directions = { incoming: 1, outgoing: 2 } as const;

export function inProfile({ members }: Device, place: string): string {
  return `C:\\Users\\${loginOf(members)}\\${place}`;
}

/** The hashes are derived from the file's name, as they are in incidents. */
export function fileFields(path: string): Fields {
  const { md5, sha256 } = fileAt(path);
  return { path, hash: md5, sha256 };
}

export function ruleFields(name: string, risk: number, tactic: string, technique: string): Fields {
  const rule_mitre = [{ tactic, technique }];
  return { rule_id: uuidOf(name), rule_name: name, rule_risk: risk, rule_mitre };
}

export function connectionFields(
  { members }: Device,
  direction: number,
  remote: string,
  port: number,
): Fields {
  const incoming = direction === directions.incoming;
  const [localPort, remotePort] = incoming ? [port, 50_112] : [50_112, port];
  const mac: unknown = Array.isArray(members.mac_addresses) ? members.mac_addresses[0] : null;
  const name = `Deny ${incoming ? "incoming" : "outgoing"} traffic on port ${port}`;
  return {
    direction,
    protocol: 1,
    local_endpoint: {
      mac_address: mac,
      ip_address: members.ip_address,
      port: localPort,
      ip_type: 1,
    },
    remote_endpoint: { mac_address: null, ip_address: remote, port: remotePort, ip_type: 1 },
    firewall_rule_definition: { direction, protocol: 1, ports: String(port) },
    rule_id: uuidOf(name),
    rule_name: name,
    rule_configuration_id: members.security_configuration_id,
    rule_obsolete: false,
  };
}

function program(device: Device, eventType: number, name: string, file: string): Fields {
  return {
    event_type: eventType,
    item_name: name,
    ...fileFields(inProfile(device, `Downloads\\${file}`)),
    action: actions.blocked,
    was_run: false,
    accessed_data: false,
    made_external_connections: false,
    likelihood_of_being_malicious: 0,
    protection_mode: 2,
    dwell_time: 0,
    is_excluded: false,
    reclassified_to_type: 0,
    lock_plus_rule_id: 0,
    status: 0,
  };
}

function byAntivirus(category: number, path: string, more?: Fields): Fields {
  const action = actions.blocked;
  return { malware_category: category, path, number_of_occurrences: 1, action, ...more };
}

function scanned(device: Device, category: number, type: number, name: string): Fields {
  const found = { malware_name: name, malware_type: type, detected_by: 2, action: actions.deleted };
  const path = inProfile(device, "Downloads\\setup.exe");
  return byAntivirus(category, path, { ...found, file_info_discard: fileAt(path).md5 });
}

/** The fields that are particular to each type, for an event that was stopped in time. */
export const plainDetails: Record<EventType, (device: Device) => Fields> = {
  [eventTypes.malware]: (device) => program(device, 0, "Trj/Agent.AB", "statement.exe"),
  [eventTypes.pup]: (device) => program(device, 2, "PUP/Bundler", "free-player.exe"),
  [eventTypes.blockedProgram]: (device) => ({
    ...program(device, 3, "report-tool.exe", "report-tool.exe"),
    // The vendor leaves the action unset for a program that never ran.
    action: 0,
  }),
  [eventTypes.exploit]: () => ({
    event_type: 1,
    ...fileFields("C:\\Program Files\\Reader\\reader.exe"),
    action: actions.blocked,
    risk: false,
    protection_mode: 0,
    exploit_technique: "Exploit/HeapSpray",
  }),
  [eventTypes.policy]: (device) => ({
    ...program(device, 6, "cleanup.vbs", "cleanup.vbs"),
    lock_plus_rule_id: 4,
  }),
  [eventTypes.virus]: (device) => scanned(device, 1, 101, "W32/Infector.C"),
  [eventTypes.spyware]: (device) => scanned(device, 2, 108, "Spyware/KeyWatch"),
  [eventTypes.hackingTool]: (device) => scanned(device, 3, 113, "HackTool/PortScan"),
  [eventTypes.phishing]: () => byAntivirus(4, "https://signin.mail-check.example/verify"),
  [eventTypes.suspicious]: (device) => scanned(device, 5, 24, "Suspicious file"),
  [eventTypes.dangerousAction]: (device) => byAntivirus(6, inProfile(device, "Desktop\\run.bat")),
  [eventTypes.trackingCookie]: () => byAntivirus(7, "ads.metrics.example"),
  [eventTypes.malwareUrl]: () => byAntivirus(8, "http://cdn.free-codecs.example/get.php"),
  [eventTypes.otherThreat]: (device) => scanned(device, 9, 106, "Joke/Flip"),
  [eventTypes.intrusion]: () => ({ network_activity_type: 15 }),
  [eventTypes.blockedConnection]: (device) =>
    connectionFields(device, directions.incoming, "203.0.113.80", 445),
  [eventTypes.blockedDevice]: ({ id }) => ({
    type: 1,
    action: actions.blocked,
    instance_id: uuidOf(`drive of ${id}`),
  }),
  [eventTypes.indicator]: () => ({
    ...ruleFields("Scheduled task made by a script", 2, "TA0003", "T1053.005"),
    action: 1,
    count: 1,
    status: 1,
  }),
  [eventTypes.networkAttack]: ({ members }) => ({
    event_type: 10,
    network_attack: "SMB remote code execution",
    action: actions.blocked,
    local_ip_address: members.ip_address,
    remote_ip_address: "203.0.113.80",
  }),
};
