import { setImmediate as yieldToRequests } from "node:timers/promises";
import { findActions, unclaimedActions } from "@/lib/db/actions/actions";
import { findDevices } from "@/lib/db/devices/devices";
import {
  countCompetingCalls,
  type Target,
  type TargetChange,
} from "@/lib/db/operations/operation-targets";
import type { Action } from "@/lib/model/actions/action";
import { sameParameters, type ActionPlan } from "@/lib/model/actions/action-plan";
import { plainName } from "@/lib/model/commands";
import type { Operation } from "@/lib/model/operations/operation";
import { MAX_EFFECT_DELAY, openEndedIsolation } from "@/lib/model/operations/operation-rules";
import { SECOND } from "@/lib/model/time/time";
import type { Worker } from "@/lib/server/core/operations/worker";
import type { Services } from "@/lib/server/core/services";
import { saveToMirror } from "@/lib/server/core/sync/store";
import { recordIsolations } from "@/lib/server/devices/isolations";
import { readDevices } from "@/lib/server/devices/reads";
import { orFailure } from "@/lib/upstream/failure";
import { readAction } from "@/lib/upstream/incidents/read-action";
import { mirroredActions } from "./mirror";
import { readIncidentActions, readLatestActions, readOneAction } from "./reads";

/** How far the upstream's clock may be behind. */
const CLOCK_SKEW = 10 * SECOND;

function progressOf({ id: actionId, status, error }: Action): TargetChange {
  switch (status) {
    case "performed":
      return { outcome: "confirmed", detail: null, actionId };
    case "failed":
      return {
        outcome: "failed",
        detail: error ?? "The vendor says that it failed, but not why.",
        actionId,
      };
    case "inProgress":
      return { outcome: "sent", detail: "The vendor has it in progress.", actionId };
    default:
      return {
        outcome: "sent",
        detail: `The vendor's status for it is "${status}", which is not known to be a success.`,
        actionId,
      };
  }
}

/**
 * Finds the action created by a call that got no response: an identical one, from our access ID, at
 * about that time. Other such calls could explain a match, so there must be more matches than those
 * calls.
 */
async function recognise(
  { db, upstreams }: Services,
  plan: ActionPlan,
  target: Target,
): Promise<Action | undefined> {
  const { account, sentAt } = target;
  const { accessId } = await upstreams.of(account);
  const candidates = await unclaimedActions(
    db,
    account,
    (sentAt ?? 0) - CLOCK_SKEW,
    (sentAt ?? 0) + MAX_EFFECT_DELAY,
  );
  const alike = candidates.filter(
    (action) =>
      action.initiatedBy === accessId &&
      action.incidentId === plan.incidentId &&
      action.entityId === (plan.entityId ?? action.entityId) &&
      plainName(action.command) === plainName(plan.command) &&
      sameParameters(action.parameters, plan.parameters),
  );
  if (alike.length === 0) return undefined;
  const rivals = await countCompetingCalls(db, target, plan, MAX_EFFECT_DELAY + CLOCK_SKEW);
  return alike.length > rivals ? alike[0] : undefined;
}

function refresh(services: Services, id: string, { account, actionId }: Target): Promise<unknown> {
  const incident = { account, id };
  return actionId === null
    ? readIncidentActions(services, incident)
    : readOneAction(services, incident, actionId);
}

/** An isolation through an incident is one like any other, and its device should show it at once. */
async function afterAction(
  services: Services,
  operation: Operation,
  { command, entityId }: ActionPlan,
  { account, sentAt }: Target,
): Promise<void> {
  if (entityId === null || (command !== "isolate" && command !== "unIsolate")) return;
  const ids = [...(await findDevices(services.db, account, [entityId])).keys()];
  if (ids.length === 0) return;
  if (command === "isolate") {
    const isolated = [{ id: entityId, sentAt: sentAt ?? services.now() }];
    await recordIsolations(services.db, operation, openEndedIsolation.options, account, isolated);
  }
  await orFailure(readDevices(services, account, ids));
}

export function actionWorker(
  services: Services,
  operation: Operation,
  planOf: (target: Target) => ActionPlan,
): Worker {
  const { db, upstreams, now } = services;
  const follow = async (action: Action, target: Target): Promise<TargetChange> => {
    if (action.status === "performed")
      await afterAction(services, operation, planOf(target), target);
    return progressOf(action);
  };
  return {
    batchSize: 1,
    async send(account, [target]) {
      // The comment is visible in one account, but the reason may mention the others.
      const text = operation.accounts.length > 1 ? "Part of a containment." : operation.reason;
      const comment = { text, author: operation.requestedBy };
      const record = await (await upstreams.of(account)).actions.start(planOf(target), comment);
      if (!record)
        return () => ({
          outcome: "sent",
          detail: "The vendor accepted it, and did not name the action.",
        });
      await saveToMirror(db, mirroredActions, account, {
        records: [record],
        at: now(),
        source: "write",
      });
      const change = await follow(readAction({ account, id: record.id }, record.raw), target);
      return () => change;
    },
    async confirm(account, targets, live) {
      const found = new Map<Target, TargetChange>();
      if (live && targets.some((target) => planOf(target).incidentId === null))
        await readLatestActions(services, account);
      for (const target of targets) {
        const plan = planOf(target);
        if (live && plan.incidentId !== null) await refresh(services, plan.incidentId, target);
        const [action] = target.actionId
          ? await findActions(db, account, [target.actionId])
          : [await recognise(services, plan, target)];
        if (action) found.set(target, await follow(action, target));
        await yieldToRequests();
      }
      return (target) => found.get(target);
    },
  };
}
