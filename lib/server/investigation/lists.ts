import { deviceSource } from "@/lib/db/devices/device-list";
import { eventSource } from "@/lib/db/events/events";
import { incidentSource } from "@/lib/db/incidents/incident-list";
import { missingPatchSource } from "@/lib/db/patches/patch-lists";
import { mirroredDevices } from "@/lib/server/devices/mirror";
import { mirroredEvents } from "@/lib/server/events/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { mirroredPatches } from "@/lib/server/patches/lists";

/** The lists that an investigation draws on, each with the permission of its own route. */
export const lists = {
  incidents: { source: incidentSource, permission: "incidents:read", resource: mirroredIncidents },
  events: { source: eventSource, permission: "incidents:read", resource: mirroredEvents },
  devices: { source: deviceSource, permission: "devices:read", resource: mirroredDevices },
  patches: { source: missingPatchSource, permission: "risk:read", resource: mirroredPatches },
} as const;
