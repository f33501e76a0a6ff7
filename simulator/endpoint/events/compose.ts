import { groupOf } from "@/simulator/endpoint/groups";
import type { Device } from "@/simulator/endpoint/records";
import type { Fields } from "@/simulator/incidents/records";
import type { Tenant } from "@/simulator/state";
import { isoTime } from "@/simulator/world/time";
import { plainDetails } from "./details";
import { eventTypes, type EventType } from "./log";

export interface Occurrence {
  device: Device;
  type: EventType;
  at: number;
}

export function isNumbered(type: EventType): boolean {
  return type <= eventTypes.policy || type === eventTypes.networkAttack;
}

export function timeField(type: EventType): "date" | "security_event_date" {
  return isNumbered(type) || type === eventTypes.indicator ? "date" : "security_event_date";
}

function envelope({ posture }: Tenant, { device, type, at }: Occurrence): Fields {
  const { device_id, host_name, account_id, site_id, site_name, ip_address } = device.members;
  const time = isoTime(at);
  if (isNumbered(type)) {
    const date = time.slice(0, 19);
    return { event_id: posture.events.nextNumber(type), date, device_id, host_name };
  }
  const group = groupOf(device);
  return {
    id: posture.random.uuid(),
    account_id,
    site_id,
    site_name,
    device_id,
    host_name,
    device_type: device.members.type,
    custom_group_folder_id: group.id,
    custom_group_folder_info: group.folders,
    [timeField(type)]: time,
    ...(type === eventTypes.indicator ? { endpoint_event_date: time } : { ip_address }),
  };
}

/** Stores an event of the type's shape, with `given` merged over it. */
export function recordEvent(tenant: Tenant, occurrence: Occurrence, given: Fields): Fields {
  const { device, type, at } = occurrence;
  const members = Object.assign(envelope(tenant, occurrence), plainDetails[type](device), given);
  tenant.posture.events.add(type, at, members);
  return members;
}
