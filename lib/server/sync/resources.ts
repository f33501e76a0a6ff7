import { mirroredActions } from "@/lib/server/actions/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import type { MirroredResource } from "./resource";

export const mirroredResources: readonly MirroredResource[] = [mirroredIncidents, mirroredActions];
