import { isNumbered, recordEvent, timeField } from "@/simulator/endpoint/events/compose";
import type { EventType } from "@/simulator/endpoint/events/log";
import { composePatch } from "@/simulator/endpoint/patches/records";
import type { Device } from "@/simulator/endpoint/records";
import { only, without, type Fields } from "@/simulator/incidents/records";
import type { Tenant } from "@/simulator/state";
import { day, isoTime, readTime } from "@/simulator/world/time";

const publisher = "Example Software";

/** A time without a zone is UTC. */
function givenTime(value: unknown): number | undefined {
  return typeof value === "string" ? (readTime(value) ?? readTime(`${value}Z`)) : undefined;
}

function textOr(value: unknown, fallback: string): string {
  return typeof value === "string" ? value : fallback;
}

/** Returns the event's id. Either time field sets its time, but only its type's own field is served. */
export function addEvent(tenant: Tenant, device: Device, type: EventType, given: Fields): string {
  const at = givenTime(given.date ?? given.security_event_date) ?? Date.now();
  const members = {
    ...without(given, ["date", "security_event_date"]),
    ...only(given, [timeField(type)]),
  };
  const event = recordEvent(tenant, { device, type, at }, members);
  return String(isNumbered(type) ? event.event_id : event.id);
}

/** Returns the patch's id, which follows from its name unless it is given. */
export function addPatch({ posture }: Tenant, device: Device, given: Fields): string {
  const now = Date.now();
  const facts = {
    name: textOr(given.patch_name, `Update ${textOr(given.patch_id, String(++posture.added))}`),
    program: textOr(given.program_name, "Example Reader"),
    version: textOr(given.program_version, "1.0"),
    vendor: textOr(given.vendor_name, publisher),
    releasedAt: givenTime(given.patch_release_date) ?? now - (now % day) - 45 * day,
  };
  const patch = composePatch(facts, given);
  posture.patches.set(device, [...posture.patches.of(device), patch]);
  return String(patch.members.patch_id);
}

export function addSoftware({ posture }: Tenant, device: Device, given: Fields): void {
  const now = Date.now();
  const program = {
    name: `Program ${++posture.added}`,
    publisher,
    version: "1.0",
    size: 50 * 2 ** 20,
    installation_date: isoTime(now - (now % day)),
    is_patch: false,
    ...given,
  };
  posture.software.set(device, [...posture.software.of(device), program]);
}
