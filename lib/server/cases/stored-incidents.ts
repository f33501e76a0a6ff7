import { fromJson } from "@/lib/db/engine/columns";
import { findRecords } from "@/lib/db/sync/mirror-records";
import type { ActorContext } from "@/lib/server/core/context";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { readIncidentDetail, type UpstreamDetail } from "@/lib/upstream/incidents/read-incident";
import { anyObject } from "@/lib/upstream/lenient";

type StoredIncident = UpstreamDetail & { hasAllComments: boolean };

/** The mirror's copies in the order asked for, since a case has too many to read from the vendor. */
export async function storedIncidents(
  { db, upstreams }: ActorContext,
  account: string,
  ids: string[],
): Promise<StoredIncident[]> {
  if (ids.length === 0) return [];
  const { accessId } = await upstreams.of(account);
  const records = await findRecords(db, { account, resource: mirroredIncidents.name }, ids);
  const byId = new Map(records.map((record) => [record.id, record]));
  return ids.flatMap((id) => {
    const record = byId.get(id);
    if (!record) return [];
    const detail = readIncidentDetail({ account, id }, fromJson(anyObject, record.raw), accessId);
    return { ...detail, hasAllComments: record.detailCurrent === 1 };
  });
}
