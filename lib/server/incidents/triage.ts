import type { IncidentDetail, IncidentStatus } from "@/lib/model/incident";
import type { RecordKey } from "@/lib/model/list";
import type { Context } from "@/lib/server/setup/context";
import { explainedWrite, isUpstreamProblem, refusedWith } from "@/lib/upstream/failure";
import { liveIncident, noSuchIncident, storeIncident } from "./detail";

export interface IncidentChange {
  status?: IncidentStatus | undefined;
  comment?: string | undefined;
}

async function send(
  context: Context,
  key: RecordKey,
  { status, comment = "" }: IncidentChange,
): Promise<void> {
  const { incidents } = await context.upstreams.of(key.account);
  const signed = { text: comment, author: context.actor.email };
  if (!status) return incidents.comment(key.id, signed);
  const record = await incidents.setStatus(key.id, { ...signed, status });
  await storeIncident(context, key.account, {
    records: [record],
    at: context.now(),
    source: "write",
  });
}

/** Sets the status, comments, or both. A comment alone leaves the status as the upstream has it. */
export async function changeIncident(
  context: Context,
  key: RecordKey,
  change: IncidentChange,
): Promise<IncidentDetail> {
  await context.note({ details: { ...change } });
  try {
    await send(context, key, change);
  } catch (error) {
    if (refusedWith(error, 404)) throw noSuchIncident(key);
    throw isUpstreamProblem(error) ? explainedWrite(error) : error;
  }
  return liveIncident(context, key);
}
