import { isNumbered, recordEvent } from "@/simulator/endpoint/events/compose";
import {
  connectionFields,
  directions,
  fileFields,
  ruleFields,
} from "@/simulator/endpoint/events/details";
import { actions, eventTypes, type EventType } from "@/simulator/endpoint/events/log";
import type { Device } from "@/simulator/endpoint/records";
import type { Fields } from "@/simulator/incidents/records";
import type { Scene } from "@/simulator/incidents/seed/story";
import type { Tenant } from "@/simulator/state";
import { hostNamed } from "@/simulator/world/fleet";

interface Setting {
  scene: Scene;
  device: Device;
  path: string;
  remote: string;
}

type Trace = (setting: Setting) => [EventType, Fields];

function indicator(tactic: string): Trace {
  return ({ scene: { threat, occurrences = 1 }, remote }) => {
    const name = threat.summary.replace("{remote}", remote);
    const rule = ruleFields(name, threat.score >= 9 ? 1 : 2, tactic, threat.technique ?? "");
    return [eventTypes.indicator, { ...rule, count: occurrences }];
  };
}

function malware(name: string): Trace {
  return ({ scene, path }) => {
    const ran = scene.threat.response === "detected";
    const effects = { was_run: ran, accessed_data: ran, made_external_connections: ran };
    const action = ran ? actions.allowed : actions.blocked;
    const verdict = { item_name: name, likelihood_of_being_malicious: 3, action };
    const dwell_time = ran ? 2760.5 : 0;
    return [eventTypes.malware, { ...fileFields(path), ...verdict, ...effects, dwell_time }];
  };
}

const ransomware = "Ransom/Cryptor.LK";

const virus: Trace = ({ path }) => [
  eventTypes.virus,
  { path, malware_name: ransomware, malware_type: 103, action: actions.blocked },
];

const exploit: Trace = ({ scene, path }) => [
  eventTypes.exploit,
  { ...fileFields(path), exploit_technique: scene.threat.rule, risk: true },
];

const dangerousAction: Trace = ({ path }) => [eventTypes.dangerousAction, { path }];

const suspicious: Trace = ({ path }) => [eventTypes.suspicious, { path, action: actions.blocked }];

const download: Trace = ({ scene }) => [eventTypes.malwareUrl, { path: scene.threat.url }];

const obfuscation: Trace = ({ path }) => [
  eventTypes.policy,
  { ...fileFields(path), item_name: "powershell.exe", lock_plus_rule_id: 1 },
];

const connection: Trace = ({ scene: { threat }, device, remote }) => {
  const { direction, port = 0 } = threat.connection ?? {};
  const way = direction === "inbound" ? directions.incoming : directions.outgoing;
  return [eventTypes.blockedConnection, connectionFields(device, way, remote, port)];
};

const attack: Trace = ({ scene, remote }) => [
  eventTypes.networkAttack,
  { network_attack: scene.threat.summary, remote_ip_address: remote, action: actions.allowed },
];

/** The events that each rule in the attack stories produces. */
const traces: Record<string, Trace[]> = {
  [ransomware]: [malware(ransomware), virus, dangerousAction, suspicious],
  "Impact/InhibitRecovery": [indicator("TA0040")],
  "CredentialAccess/LsassMemory": [indicator("TA0006"), malware(ransomware)],
  "Exploit/ShellcodeBehaviour": [exploit, dangerousAction],
  "Execution/EncodedPowerShell": [indicator("TA0002"), obfuscation, download],
  "CommandAndControl/Beacon": [indicator("TA0011"), connection, connection],
  "CredentialAccess/RdpBruteForce": [indicator("TA0006"), connection, connection, attack],
  "InitialAccess/RdpCompromised": [indicator("TA0001")],
  "LateralMovement/RemoteService": [indicator("TA0002"), malware("Bck/RemoteService")],
  "DefenceEvasion/RenamedBinary": [indicator("TA0005"), download],
};

function eventIds({ incidents }: Tenant, { threat }: Scene, at: number): unknown[] {
  const ids = incidents
    .all()
    .find(({ createdAt, members }) => createdAt === at && members.rule === threat.rule)
    ?.members.events;
  return Array.isArray(ids) ? ids.slice() : [];
}

/** An incident's event ids are UUIDs, so they go to the events of the types that have one. */
export function seedStoryEvents(tenant: Tenant, story: Scene[], now: number): void {
  for (const scene of story) {
    const host = hostNamed(tenant.fleet, scene.host);
    const device = tenant.devices.get(host.id);
    if (!device) continue;
    const at = now - scene.ageMs;
    const path = scene.threat.path?.replace("{login}", host.login) ?? "";
    const setting = { scene, device, path, remote: scene.remote ?? "" };
    const events = (traces[scene.threat.rule] ?? []).map((trace) => trace(setting));
    const ids = eventIds(tenant, scene, at);
    for (const [type, members] of events) {
      const id = isNumbered(type) ? undefined : ids.shift();
      recordEvent(tenant, { device, type, at }, id === undefined ? members : { ...members, id });
    }
  }
}
