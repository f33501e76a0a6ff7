import { deleteIncidents, incidentStandings, saveIncidents } from "@/lib/db/incidents";
import type { MirroredIncident } from "@/lib/model/incident";
import { incidentList } from "@/lib/model/incident-list";
import { HOUR, SECOND } from "@/lib/model/time";
import type { MirroredResource } from "@/lib/server/sync/resource";
import { readIncident } from "@/lib/upstream/incidents/read-incident";

export const mirroredIncidents: MirroredResource<MirroredIncident> = {
  list: incidentList,
  pollEveryMs: 5 * SECOND,
  passEveryMs: HOUR,
  collection: (upstream) => upstream.incidents.incidents,
  readOne: (upstream, id) => upstream.incidents.get(id),
  toItem: readIncident,
  save: saveIncidents,
  remove: deleteIncidents,
  standings: incidentStandings,
};
