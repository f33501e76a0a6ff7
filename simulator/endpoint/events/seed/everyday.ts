import { recordEvent } from "@/simulator/endpoint/events/compose";
import { eventTypes, type EventType } from "@/simulator/endpoint/events/log";
import { platforms } from "@/simulator/endpoint/records";
import type { Tenant } from "@/simulator/state";
import { day, hour } from "@/simulator/world/time";
import { variety } from "./variety";

const eventsPerDevice = 1.5;
const allTypes = Object.values(eventTypes);
const onAnyPlatform: EventType[] = [
  eventTypes.phishing,
  eventTypes.trackingCookie,
  eventTypes.malwareUrl,
];

/** Relative frequency of each type. The default is 1. */
const weights: Partial<Record<EventType, number>> = {
  [eventTypes.malware]: 4,
  [eventTypes.pup]: 6,
  [eventTypes.blockedProgram]: 7,
  [eventTypes.policy]: 2,
  [eventTypes.virus]: 2,
  [eventTypes.phishing]: 5,
  [eventTypes.trackingCookie]: 7,
  [eventTypes.malwareUrl]: 4,
  [eventTypes.intrusion]: 3,
  [eventTypes.blockedConnection]: 5,
  [eventTypes.blockedDevice]: 3,
  [eventTypes.indicator]: 2,
};
const weighted = allTypes.flatMap((type) => Array.from({ length: weights[type] ?? 1 }, () => type));

export function seedEverydayEvents(tenant: Tenant, now: number): void {
  const { random } = tenant.posture;
  const devices = [...tenant.devices.values()];
  const windows = devices.filter(({ members }) => members.platform_id === platforms.windows);
  const online = windows.filter((device) => device.online);
  if (online.length === 0) return;
  const accidentProne = Array.from({ length: Math.ceil(windows.length / 60) }, () =>
    random.pick(windows),
  );

  function happen(type: EventType, at: number): void {
    const usual = onAnyPlatform.includes(type) ? devices : windows;
    let device = random.pick(random.chance(0.15) ? accidentProne : usual);
    // A device reports nothing after it went offline.
    if (!device.online && at > device.connectedAt) device = random.pick(online);
    recordEvent(tenant, { device, type, at }, variety[type](random, device));
  }

  for (const type of allTypes) happen(type, now - random.integer(hour, 6 * day));
  for (let made = allTypes.length; made < devices.length * eventsPerDevice; made++) {
    happen(random.pick(weighted), now - random.integer(hour / 4, 30 * day - hour));
  }
}
