// Changes to many incidents, as kinds of operation.
import type { IncidentRequest } from "@/lib/api/operations";
import { fromJson } from "@/lib/db/engine/columns";
import { inTransaction } from "@/lib/db/engine/database";
import { recordClosedIn } from "@/lib/db/incidents/clock-rows";
import { findTriage, setAssignee, setDisposition } from "@/lib/db/incidents/incident-triage";
import { findIncidents } from "@/lib/db/incidents/incidents";
import type { Target } from "@/lib/db/operations/operation-targets";
import { operationActor } from "@/lib/db/operations/operations";
import { findRecords } from "@/lib/db/sync/mirror-records";
import type { Incident } from "@/lib/model/incidents/incident";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import type { Operation, OptionsOf } from "@/lib/model/operations/operation";
import { SECOND } from "@/lib/model/time/time";
import { idsByAccount } from "@/lib/server/core/accounts/accounts";
import type { ActorContext } from "@/lib/server/core/context";
import type { Plan } from "@/lib/server/core/operations/request";
import {
  skipped,
  type LocalWorker,
  type Observation,
  type Worker,
} from "@/lib/server/core/operations/worker";
import type { Services } from "@/lib/server/core/services";
import { LIVE_READ_WITHIN, pollStateOf } from "@/lib/server/core/sync/freshness";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { orFailure } from "@/lib/upstream/failure";
import { readIncidentDetail } from "@/lib/upstream/incidents/read-incident";
import type { SignedComment } from "@/lib/upstream/incidents/signature";
import { anyObject } from "@/lib/upstream/lenient";
import { checkAssignee } from "./assignment";
import { conflictOf, type Decision } from "./conflicts";
import { storeDetail } from "./detail";
import { mirroredIncidents } from "./mirror";
import { isCommentOf } from "./idempotency";
import { sendStatus } from "./status";
import { inTurn, STILL_BUSY } from "./write-queue";

/** After this the target goes back to waiting, which keeps the operation's job short. */
const WAIT_FOR_TURN = 2 * SECOND;

const confirmed = { outcome: "confirmed", detail: null } as const;

const idsOf = (targets: readonly Target[]): string[] => targets.map(({ id }) => id);

function byId(incidents: readonly Incident[]): Map<string, Incident> {
  return new Map(incidents.map((incident) => [incident.id, incident]));
}

/** An incident that the mirror lacks stays a target: it may be new, and its receipt will tell. */
export async function planBulkChange(
  context: ActorContext,
  { targets, reason, ...spec }: IncidentRequest,
): Promise<Plan> {
  const byAccount = await idsByAccount(context, targets);
  const seen = new Map(targets.map((target) => [keyOf(target), target.revision]));
  const labelled: Plan["targets"][number][] = [];
  for (const [account, ids] of byAccount) {
    const known = byId(await findIncidents(context.db, account, ids));
    for (const id of ids) {
      const incident = known.get(id);
      const label = incident ? [incident.summary, ...incident.hosts.slice(0, 1)].join(" · ") : id;
      const revision = seen.get(keyOf({ account, id })) ?? incident?.revision ?? 0;
      labelled.push({ account, id, label, stateSeen: String(revision) });
    }
  }
  if (spec.kind === "assign")
    await checkAssignee(context, spec.options.assignee, [...byAccount.keys()]);
  return { spec, reason, targets: labelled };
}

/** A target that was stored without a revision was requested before any was counted. */
function decisionOn({ stateSeen }: Target, { requestedBy, options }: Operation): Decision {
  const revision = Number(stateSeen ?? 0);
  return { by: requestedBy, revision, id: JSON.stringify([requestedBy, revision, options]) };
}

function stateOf({ status, disposition }: Pick<Incident, "status" | "disposition">): string {
  return disposition ? `${status} ${disposition}` : status;
}

/**
 * After a call with no response, someone else may have set the same status. It was our call only if
 * its comment is the incident's latest activity. The incident is read for this once per change.
 */
async function traceOf(
  services: Services,
  key: RecordKey,
  write: SignedComment,
): Promise<{ isOwn: boolean; readAt: number }> {
  const { incidents, accessId } = await services.upstreams.of(key.account);
  const mirrorKey = { account: key.account, resource: mirroredIncidents.name };
  const [stored] = await findRecords(services.db, mirrorKey, [key.id]);
  const saved = stored?.detailCurrent ? stored : undefined;
  const readAt = saved?.readAt ?? services.now();
  const record = saved
    ? { id: key.id, raw: fromJson(anyObject, saved.raw) }
    : await incidents.get(key.id, LIVE_READ_WITHIN);
  if (!saved) await storeDetail(services, key, record, readAt);
  const { status, comments, updatedBy } = readIncidentDetail(key, record.raw, accessId);
  const last = comments.findLast(({ actionId }) => actionId === null);
  const isOwn =
    status === write.status &&
    (updatedBy ?? accessId) === accessId &&
    last !== undefined &&
    isCommentOf(write, last);
  return { isOwn, readAt };
}

export function statusWorker(
  services: Services,
  operation: Operation,
  options: OptionsOf<"setStatus">,
): Worker {
  const { db } = services;
  const change = { ...options, text: operation.reason, author: operation.requestedBy };
  const wanted = { status: options.status, disposition: options.disposition ?? null };
  return {
    batchSize: 1,
    async inspect(trx, account, targets) {
      const incidents = byId(await findIncidents(trx, account, idsOf(targets)));
      return ({ id }) => {
        const incident = incidents.get(id);
        return incident ? stateOf(incident) : null;
      };
    },
    async send(account, [target]) {
      const key = { account, id: target.id };
      const decision = decisionOn(target, operation);
      const actor = await operationActor(db, operation.id);
      const result = await inTurn(services, key, WAIT_FOR_TURN, (leave) =>
        sendStatus(services, key, {
          change,
          decision,
          actor,
          async onStored(trx) {
            await recordClosedIn(trx, account, [key.id], operation);
            await leave(trx);
          },
        }),
      );
      if (result === "busy")
        return () => ({ outcome: "pending", detail: STILL_BUSY, sentAt: null });
      if ("conflict" in result) return () => skipped(result.conflict);
      return () => (result.isShown ? confirmed : { outcome: "sent", detail: null });
    },
    async confirm(account, targets) {
      const polledAt = (await pollStateOf(db, mirroredIncidents, account)).succeededAt ?? 0;
      const incidents = byId(await findIncidents(db, account, idsOf(targets)));
      const found = new Map<string, Observation>();
      for (const { id, outcome } of targets) {
        const incident = incidents.get(id);
        if (!incident) continue;
        const isDone = incident.status === wanted.status;
        if (!isDone || outcome !== "unknown") {
          found.set(id, { state: stateOf(incident), isDone, readAt: polledAt });
          continue;
        }
        const { value: trace } = await orFailure(traceOf(services, { account, id }, change));
        // The upstream is failing, and the rest are looked at next time.
        if (!trace) break;
        const state = stateOf(trace.isOwn ? wanted : incident);
        found.set(id, { state, isDone: trace.isOwn, readAt: Math.max(trace.readAt, polledAt) });
      }
      return ({ id }) => found.get(id);
    },
    onConfirmed: (trx, account, targets) =>
      inTransaction(trx, mirrorLock(account), async () => {
        await recordClosedIn(trx, account, idsOf(targets), operation);
        for (const { id } of targets)
          await setDisposition(trx, { account, id }, wanted.disposition, services.now());
      }),
  };
}

export function assignWorker(
  { now }: Services,
  operation: Operation,
  { assignee }: OptionsOf<"assign">,
): LocalWorker {
  return {
    batchSize: 500,
    apply: (trx, account, targets) =>
      inTransaction(trx, mirrorLock(account), async () => {
        const triage = await findTriage(trx, account, idsOf(targets));
        const conflictIn = (target: Target): string | undefined =>
          conflictOf(triage.get(target.id), "assignee", decisionOn(target, operation));
        const ids = idsOf(targets.filter((one) => triage.has(one.id) && !conflictIn(one)));
        const actor = await operationActor(trx, operation.id);
        const made = { by: operation.requestedBy, actor, at: now() };
        await setAssignee(trx, account, ids, assignee, made);
        return (target: Target) => {
          if (!triage.has(target.id))
            return { outcome: "failed", detail: "There is no such incident." } as const;
          const conflict = conflictIn(target);
          return conflict ? skipped(conflict) : confirmed;
        };
      }),
  };
}
