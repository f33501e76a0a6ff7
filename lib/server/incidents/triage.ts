import { inTransaction } from "@/lib/db/engines";
import { noteChange, setDisposition } from "@/lib/db/incident-triage";
import { findIncident } from "@/lib/db/incidents";
import type { Disposition, IncidentDetail, IncidentStatus } from "@/lib/model/incident";
import type { RecordKey } from "@/lib/model/list";
import type { Context } from "@/lib/server/setup/context";
import type { Services } from "@/lib/server/setup/services";
import { mirrorLock } from "@/lib/server/sync/resource";
import { storeReading } from "@/lib/server/sync/store";
import { explainedWrite, isUpstreamProblem, refusedWith } from "@/lib/upstream/failure";
import type { SignedComment } from "@/lib/upstream/incidents/signature";
import { assign, checkAssignee } from "./assignment";
import { findMirrored, liveIncident, noSuchIncident } from "./detail";
import { mirroredIncidents } from "./mirror";

export interface IncidentChange {
  status?: IncidentStatus | undefined;
  comment?: string | undefined;
  disposition?: Disposition | undefined;
  assignee?: string | null | undefined;
}

/** Answers whether the upstream's answer showed the new status. If so, the mirror has it too. */
export async function sendStatus(
  { db, upstreams, now }: Services,
  key: RecordKey,
  change: SignedComment & { status: IncidentStatus },
): Promise<boolean> {
  const record = await (await upstreams.of(key.account)).incidents.setStatus(key.id, change);
  if (!record) return false;
  const reading = { records: [record], at: now(), source: "write" } as const;
  await inTransaction(db, mirrorLock(key.account), async (trx) => {
    await storeReading(trx, mirroredIncidents, key.account, reading);
    await setDisposition(trx, key, change.disposition ?? null);
    await noteChange(trx, key.account, [key.id], { at: now(), by: change.author });
  });
  return true;
}

async function send(context: Context, key: RecordKey, change: IncidentChange): Promise<void> {
  const { status, disposition, comment = "" } = change;
  const signed = { text: comment, author: context.actor.email };
  try {
    if (status) await sendStatus(context, key, { ...signed, status, disposition });
    else await (await context.upstreams.of(key.account)).incidents.comment(key.id, signed);
  } catch (error) {
    if (refusedWith(error, 404)) throw noSuchIncident(key);
    throw isUpstreamProblem(error) ? explainedWrite(error) : error;
  }
}

/** A comment alone leaves the status as the upstream has it. An assignment alone needs no upstream. */
export async function changeIncident(
  context: Context,
  key: RecordKey,
  change: IncidentChange,
): Promise<IncidentDetail> {
  const { status, comment, assignee } = change;
  const title = (await findIncident(context.db, context.actor.scope, key))?.summary.slice(0, 200);
  await context.note({ details: { title, ...change } });
  await checkAssignee(context, assignee, [key.account]);

  const goesUpstream = Boolean(status ?? comment);
  if (goesUpstream) await send(context, key, change);
  const detail =
    (!goesUpstream && (await findMirrored(context, key))) || (await liveIncident(context, key));
  if (assignee === undefined) return detail;
  await assign(context, key.account, [key.id], assignee);
  return { ...detail, assignee };
}
