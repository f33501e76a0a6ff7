import type { Fields } from "@/simulator/incidents/records";
import type { Tenant } from "@/simulator/state";
import { eventTypes, type EventType } from "./log";

/** The events of a type in the period that is counted. */
type Read = (type: EventType) => Fields[];

interface Group {
  /** Its part of the counter call's mask. */
  bit: number;
  /** Its usual name in each call, and then its other spelling. */
  inCounters: [string, string?];
  inOverview: [string, string?];
  count: (read: Read, overview: boolean) => Fields;
}

export interface CounterPeriods {
  antivirusSince: number;
  othersSince: number;
}

const antivirusBit = 16;

function alerts(events: Fields[]): Fields {
  return {
    total_alerts: events.length,
    total_affected_devices: new Set(events.map(({ device_id }) => device_id)).size,
  };
}

function threats(type: EventType): Group["count"] {
  return (read) => {
    const events = read(type);
    const having = (flag: string): number => events.filter((event) => event[flag] === true).length;
    return {
      ...alerts(events),
      total_executed: having("was_run"),
      total_data_access: having("accessed_data"),
      total_external_communications: having("made_external_connections"),
    };
  };
}

function byAntivirus(read: Read, overview: boolean): Fields {
  return {
    total_phishing_detected_by_av: read(eventTypes.phishing).length,
    total_tracking_cookies_detected_by_av: read(eventTypes.trackingCookie).length,
    total_devices_blocked_by_av: read(eventTypes.blockedDevice).length,
    total_malware_urls_blocked_by_av: read(eventTypes.malwareUrl).length,
    total_intrusion_attempted_blocked_by_av: read(eventTypes.intrusion).length,
    total_dangerous_actions_blocked_by_av: read(eventTypes.dangerousAction).length,
    ...(overview && {
      total_hacking_tools_by_av: read(eventTypes.hackingTool).length,
      total_spyware_by_av: read(eventTypes.spyware).length,
      total_virus_by_av: read(eventTypes.virus).length,
    }),
  };
}

const groups: Group[] = [
  {
    bit: 1,
    inCounters: ["malware_counters", "malware"],
    inOverview: ["malware", "malware_counters"],
    count: threats(eventTypes.malware),
  },
  {
    bit: 2,
    inCounters: ["pups_counters", "pups"],
    inOverview: ["pups", "pups_counters"],
    count: threats(eventTypes.pup),
  },
  {
    bit: 4,
    inCounters: ["exploit_counters", "exploits_counters"],
    inOverview: ["exploits", "exploit"],
    count: threats(eventTypes.exploit),
  },
  {
    bit: 8,
    inCounters: ["program_blocked_counters", "programs_blocked"],
    inOverview: ["programs_blocked", "program_blocked_counters"],
    count: (read) => ({ total_programs_blocked: read(eventTypes.blockedProgram).length }),
  },
  {
    bit: antivirusBit,
    inCounters: ["threats_by_av_counters"],
    inOverview: ["threats_by_av_counters"],
    count: byAntivirus,
  },
  {
    bit: 32,
    inCounters: ["network_attack_counters"],
    inOverview: ["network_attack_counters"],
    count: (read) => alerts(read(eventTypes.networkAttack)),
  },
];

function spelt([usual, other = usual]: Group["inCounters"], otherNames: boolean): string {
  return otherNames ? other : usual;
}

export function eventCounters(
  { posture }: Tenant,
  mask: number,
  { antivirusSince, othersSince }: CounterPeriods,
  otherNames: boolean,
): Fields {
  const chosen = groups.filter(({ bit }) => (mask & bit) !== 0);
  return Object.fromEntries(
    chosen.map(({ bit, inCounters, count }) => {
      const since = bit === antivirusBit ? antivirusSince : othersSince;
      const read: Read = (type) => posture.events.since(type, since);
      return [spelt(inCounters, otherNames), count(read, false)];
    }),
  );
}

export function securityOverview(tenant: Tenant, since: number, otherNames: boolean): Fields {
  const read: Read = (type) => tenant.posture.events.since(type, since);
  return {
    total_devices: tenant.devices.size,
    total_unmanaged_devices: tenant.unmanaged.size,
    ...Object.fromEntries(
      groups.map(({ inOverview, count }) => [spelt(inOverview, otherNames), count(read, true)]),
    ),
    indicators_of_attack_counters: {
      total_indicators_of_attack: read(eventTypes.indicator).length,
    },
  };
}
