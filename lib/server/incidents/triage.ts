// One person's change to one incident.
import { inTransaction } from "@/lib/db/engine/database";
import { acknowledge } from "@/lib/db/incidents/incident-clocks";
import { indexComments } from "@/lib/db/incidents/incident-comments";
import { findTriage, setAssignee } from "@/lib/db/incidents/incident-triage";
import type { IncidentRequest } from "@/lib/db/incidents/incident-writes";
import { findIncident } from "@/lib/db/incidents/incidents";
import { revisionsByAccount } from "@/lib/db/sync/revisions";
import type { Disposition, IncidentDetail, IncidentStatus } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import type { RecordKey } from "@/lib/model/lists/list";
import { problem, type Problem } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time/time";
import { actorOf, type Context } from "@/lib/server/core/context";
import { supersede } from "@/lib/server/core/operations/outcomes";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { explainedWrite, isUpstreamProblem, refusedWith } from "@/lib/upstream/failure";
import { checkAssignee } from "./assignment";
import { conflictOf, type Decision } from "./conflicts";
import { findMirrored, liveIncident, noSuchIncident } from "./detail";
import { registerRequest, sendOnce } from "./idempotency";
import { sendStatus } from "./status";
import { inTurn, STILL_BUSY } from "./write-queue";

export interface IncidentChange {
  status?: IncidentStatus | undefined;
  comment?: string | undefined;
  disposition?: Disposition | undefined;
  assignee?: string | null | undefined;
  /** If given, the change is refused when someone has changed the incident since. */
  revision?: number | undefined;
}

const WAIT_FOR_TURN = 30 * SECOND;

function leftAlone(reason: string): Problem {
  return problem(409, `${reason} Nothing was changed.`);
}

/** Returns the revision that a change of status made. */
async function send(
  context: Context,
  key: RecordKey,
  { status, disposition, comment = "" }: IncidentChange,
  decision: Decision,
  request: IncidentRequest | undefined,
): Promise<number | undefined> {
  const { account, id } = key;
  const write = { text: comment, author: decision.by, status, disposition };
  async function call(): Promise<number | undefined> {
    if (!status) {
      await (await context.upstreams.of(account)).incidents.comment(id, write);
      await inTransaction(context.db, mirrorLock(account), async (trx) => {
        await indexComments(trx, key, [comment]);
        // The log learns of it from the next read, which may fail.
        await acknowledge(trx, key, { at: context.now(), by: decision.by }, context.now());
      });
      return undefined;
    }
    const detail = `${decision.by} has sent a newer change of its status.`;
    const result = await sendStatus(context, key, {
      change: { ...write, status },
      decision,
      actor: actorOf(context),
      beforeCall: () => supersede(context.db, { account, aspect: "setStatus", ids: [id] }, detail),
    });
    if ("conflict" in result) throw leftAlone(result.conflict);
    return result.revision;
  }
  const explained = (): Promise<number | undefined> =>
    call().catch((error: unknown) => {
      if (refusedWith(error, 404)) throw noSuchIncident(key);
      throw isUpstreamProblem(error) ? explainedWrite(error) : error;
    });

  const result = await inTurn(context, key, WAIT_FOR_TURN, () =>
    request ? sendOnce(context, key, request, write, explained) : explained(),
  );
  if (result === "busy") throw leftAlone(STILL_BUSY);
  return result;
}

/** An assignment made after `arrival`, as while the upstream was called, is the newer and stays. */
function assign(
  context: Context,
  { account, id }: RecordKey,
  assignee: string | null,
  decision: Decision,
  arrival: number,
): Promise<number | undefined> {
  const { db, now } = context;
  return inTransaction(db, mirrorLock(account), async (trx) => {
    const triage = (await findTriage(trx, account, [id])).get(id);
    const conflict = conflictOf(triage, "assignee", decision);
    if (conflict) throw leftAlone(conflict);
    if (triage && triage.assigneeRevision > arrival) return undefined;
    const made = { by: decision.by, actor: actorOf(context), at: now() };
    return setAssignee(trx, account, [id], assignee, made);
  });
}

/** A comment alone leaves the status as the upstream has it. An assignment alone needs no upstream. */
export async function changeIncident(
  context: Context,
  key: RecordKey,
  change: IncidentChange,
  idempotencyKey?: string,
): Promise<IncidentDetail> {
  const { db, actor } = context;
  const { status, comment, assignee } = change;
  const current =
    (await revisionsByAccount(db, [key.account], incidentList.name))[key.account] ?? 0;
  const title = (await findIncident(db, actor.scope, key))?.summary.slice(0, 200);
  await context.note({ details: { title, ...change, revision: undefined } });
  await checkAssignee(context, assignee, [key.account]);

  const request =
    idempotencyKey === undefined
      ? undefined
      : await registerRequest(context, idempotencyKey, [key.account, key.id, change], current);
  if (request?.isRepeat) await context.note({ details: { repeated: true } });
  const arrival = request?.revision ?? current;
  const decision: Decision = {
    by: actor.email,
    // A repeat was decided when it was first sent.
    revision: change.revision ?? (request?.isRepeat ? arrival : null),
    id: request && `${actor.email} ${request.idempotencyKey}`,
  };

  const goesUpstream = Boolean(status ?? comment);
  let revision = goesUpstream ? await send(context, key, change, decision, request) : undefined;
  let detail =
    (!goesUpstream && (await findMirrored(context, key))) || (await liveIncident(context, key));
  if (assignee !== undefined) {
    // It is too late to refuse a request of which a part has been carried out.
    const mayRefuse = !status && !comment && !request?.isRepeat;
    const assignment = mayRefuse ? decision : { ...decision, revision: null };
    revision = (await assign(context, key, assignee, assignment, arrival)) ?? revision;
    detail = { ...detail, ...(await findIncident(db, actor.scope, key)) };
  }
  // Undo sends this back, so it must not cover a colleague's change that came right after.
  return { ...detail, revision: revision ?? detail.revision };
}
