import { mirroredActions } from "@/lib/server/actions/mirror";
import type { MirroredResource } from "@/lib/server/core/sync/resource";
import {
  mirroredDevices,
  mirroredProtection,
  mirroredUnmanaged,
} from "@/lib/server/devices/mirror";
import { mirroredEvents } from "@/lib/server/events/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { eventCounters, mirroredLicences, securityOverview } from "@/lib/server/overview/mirror";
import { mirroredPatches } from "@/lib/server/patches/lists";
import { riskResources } from "@/lib/server/risk/mirror";
import { mirroredSoftware } from "@/lib/server/software/lists";
import { mirroredTasks } from "@/lib/server/tasks/mirror";

/** What the dashboards and the posture pages are made from. */
export const postureResources: readonly MirroredResource[] = [
  ...riskResources,
  securityOverview,
  eventCounters,
  mirroredLicences,
  mirroredEvents,
  mirroredPatches,
  mirroredSoftware,
];

export const mirroredResources: readonly MirroredResource[] = [
  mirroredIncidents,
  mirroredActions,
  mirroredDevices,
  mirroredProtection,
  mirroredUnmanaged,
  mirroredTasks,
  ...postureResources,
];
