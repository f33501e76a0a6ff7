import { mirroredActions } from "@/lib/server/actions/mirror";
import {
  mirroredDevices,
  mirroredProtection,
  mirroredUnmanaged,
} from "@/lib/server/devices/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { mirroredTasks } from "@/lib/server/tasks/mirror";
import type { MirroredResource } from "./resource";

export const mirroredResources: readonly MirroredResource[] = [
  mirroredIncidents,
  mirroredActions,
  mirroredDevices,
  mirroredProtection,
  mirroredUnmanaged,
  mirroredTasks,
];
