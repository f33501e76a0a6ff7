import { incidentStates, markIncidentsGone } from "@/lib/db/incidents/incidents";
import { noteArrivals } from "@/lib/db/watchlists/arrivals";
import type { MirroredIncident } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { dashboards } from "@/lib/model/overview/overview";
import { HOUR, SECOND } from "@/lib/model/time/time";
import { shownIn, type MirroredResource } from "@/lib/server/core/sync/resource";
import { readEverything } from "@/lib/upstream/incidents/full-pass";
import { wasClosedBefore } from "@/lib/upstream/incidents/list-response";
import { readIncident } from "@/lib/upstream/incidents/read-incident";
import { logGone, logReadings } from "./activity";
import { saveWithHostNames } from "./devices";

export const mirroredIncidents: MirroredResource<MirroredIncident> = {
  ...shownIn(incidentList, dashboards.overview),
  passEveryMs: HOUR,
  // The poll brings the newest at once.
  comesLast: true,
  readAll: (upstream, take) => readEverything(upstream.incidents.incidents, take),
  feed: {
    pollEveryMs: 5 * SECOND,
    collection: (upstream) => upstream.incidents.incidents,
    managed: {
      collection: (upstream) => upstream.incidents.withManaged,
      isUrgent({ id, raw }) {
        const { severity, status } = readIncident({ account: "", id }, raw);
        return severity === "critical" && status === "new";
      },
    },
    isExpired: wasClosedBefore,
    readOne: (upstream, id) => upstream.incidents.get(id),
    recordStates: incidentStates,
  },
  toItem: readIncident,
  save(trx, account, incidents, readAt, arrival) {
    const save = (): Promise<void> => saveWithHostNames(trx, account, incidents, readAt);
    if (!arrival) return save();
    const mirror = { account, resource: incidentList.name };
    return noteArrivals(trx, { ...arrival, source: "incident", mirror, records: incidents }, () =>
      logReadings(trx, account, incidents, arrival, save),
    );
  },
  keepsGone: true,
  remove: (trx, account, ids, now) =>
    logGone(trx, account, ids, now, () => markIncidentsGone(trx, account, ids)),
};
