// The two calls that count detections. Each spells the groups in its own way, and both are read.
import type { EventType } from "@/lib/model/events/event";
import type { Counter } from "@/lib/model/overview/overview";
import { unreadableResponse } from "@/lib/upstream/failure";
import { integer, anyObject, type Fields } from "@/lib/upstream/lenient";
import type { Call } from "@/lib/upstream/requests";
import type { EndpointClient } from "./client";

const antivirus = ["threats_by_av"];

/** A group's names, each with or without `_counters`, and its field that counts the type. */
const counters: [EventType, string[], string][] = [
  ["malware", ["malware"], "total_alerts"],
  ["pup", ["pups", "pup"], "total_alerts"],
  ["exploit", ["exploit", "exploits"], "total_alerts"],
  ["networkAttack", ["network_attack", "network_attacks"], "total_alerts"],
  ["indicatorOfAttack", ["indicators_of_attack"], "total_indicators_of_attack"],
  ["blockedProgram", ["program_blocked", "programs_blocked"], "total_programs_blocked"],
  ["virus", antivirus, "total_virus_by_av"],
  ["spyware", antivirus, "total_spyware_by_av"],
  ["hackingTool", antivirus, "total_hacking_tools_by_av"],
  ["phishing", antivirus, "total_phishing_detected_by_av"],
  ["dangerousAction", antivirus, "total_dangerous_actions_blocked_by_av"],
  ["trackingCookie", antivirus, "total_tracking_cookies_detected_by_av"],
  ["malwareUrl", antivirus, "total_malware_urls_blocked_by_av"],
  ["intrusionAttempt", antivirus, "total_intrusion_attempted_blocked_by_av"],
  ["blockedDevice", antivirus, "total_devices_blocked_by_av"],
];

/** In the order in which a page shows them. */
export const countedTypes = counters.map(([type]) => type);

/** A type that the response does not count is left out, so that it cannot pass for a zero. */
function countersIn(response: Fields): Counter[] {
  return counters.flatMap(([type, names, field]) => {
    const group = names
      .flatMap((name) => [response[`${name}_counters`], response[name]])
      .map((one) => anyObject.safeParse(one).data)
      .find(Boolean);
    const count = integer.parse(group?.[field]);
    if (!group || count === null) return [];
    return {
      type,
      count,
      ran: integer.parse(group.total_executed),
      reachedData: integer.parse(group.total_data_access),
      madeConnections: integer.parse(group.total_external_communications),
      devices: integer.parse(group.total_affected_devices),
    };
  });
}

async function read(
  client: EndpointClient,
  path: string[],
  query?: Call["query"],
): Promise<Counter[]> {
  const response = anyObject.safeParse(await client.call({ method: "GET", path, query })).data;
  if (!response) throw unreadableResponse("a set of counters");
  return countersIn(response);
}

export function readSecurityOverview(client: EndpointClient, days: number): Promise<Counter[]> {
  return read(client, ["securityoverview", String(days)]);
}

const ANTIVIRUS = { mask: 16, filter: 33001 };
const ALL_OTHERS = { mask: 1 + 2 + 4 + 8 + 32, filter: 32001 };
const UNIT_DAYS = 3;

/** Two calls, because the antivirus counters take a filter of their own. */
export async function readEventCounters(client: EndpointClient, days: number): Promise<Counter[]> {
  const halves = [ALL_OTHERS, ANTIVIRUS].map(async ({ mask, filter }) => {
    const query = { filter: `${filter} AmongTheLast [${days},${UNIT_DAYS}]` };
    const found = await read(client, ["securityeventcounters", String(mask)], query);
    // A group that was not asked for may come as zeros, or be counted over another period.
    return found.filter(({ type }) => isAntivirus(type) === (mask === ANTIVIRUS.mask));
  });
  return (await Promise.all(halves)).flat();
}

function isAntivirus(wanted: EventType): boolean {
  return counters.some(([type, names]) => type === wanted && names === antivirus);
}
