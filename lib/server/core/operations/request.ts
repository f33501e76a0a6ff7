import { createHash, randomUUID } from "node:crypto";
import { setImmediate as yieldToRequests } from "node:timers/promises";
import { z } from "zod";
import { otherAccounts as otherAccountIds } from "@/lib/api/inputs";
import { findDeviceClasses, findProtected } from "@/lib/db/accounts/protected-devices";
import { inTransaction, type Db, type Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { withRuleNames } from "@/lib/db/operations/operation-list";
import {
  findByKey,
  findOperation,
  insertOperation,
  type NewOperation,
} from "@/lib/db/operations/operations";
import { readSecurity } from "@/lib/db/people/security";
import { limits } from "@/lib/model/limits";
import { keyOf } from "@/lib/model/lists/list";
import { isOnDevices, type Operation, type OperationSpec } from "@/lib/model/operations/operation";
import { approvalReason } from "@/lib/model/operations/operation-rules";
import { stepsOf } from "@/lib/model/operations/operation-steps";
import { permissionsOf } from "@/lib/model/people/people";
import { problem } from "@/lib/model/problem";
import { BY_RULE } from "@/lib/model/rules/rule-ref";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import { actorOf, type ActorContext, type Context } from "@/lib/server/core/context";
import { OPERATION_JOB, OPERATIONS_LOCK } from "./worker";

const TARGETS_AUDITED = 100;

/** What the audit keeps of a request that is refused before it becomes an operation. */
const asked = z
  .object({ kind: z.string(), command: z.string(), reason: z.string(), comment: z.string() })
  .partial();

/** What to do to which records, checked and frozen. */
export type Plan = Pick<NewOperation, "spec" | "targets" | "reason" | "otherAccounts">;

export async function receipt(
  { db, actor }: Context,
  id: string,
  targetLimit: number = limits.operationTargets,
): Promise<Operation> {
  const found = await findOperation(db, actor.scope, id, targetLimit);
  const [operation] = await withRuleNames(db, actor.scope, found ? [found] : []);
  if (!operation) throw problem(404, "There is no such operation.");
  return operation;
}

export function noteOperation(
  { note }: Context,
  operation: Operation,
  more: object = {},
): Promise<void> {
  const { id, account, accounts, title, kind, options, reason } = operation;
  const targets = operation.targets.slice(0, TARGETS_AUDITED).map(({ label }) => label);
  const extent = { ...(account === null && { accounts }), ...(targets.length > 0 && { targets }) };
  return note({
    account,
    target: id,
    details: { title, kind, options, reason, ...extent, ...more },
  });
}

type Origin = Partial<Pick<NewOperation, "idempotencyKey" | "requestDigest" | "retryOf">>;

/** Stores the intent and its job together. Hold `OPERATIONS_LOCK`. */
export async function storeOperation(
  trx: Transaction,
  now: number,
  operation: Plan &
    Origin &
    Pick<NewOperation, "actor" | "requestedBy" | "approvalReason" | "ruleId">,
): Promise<string> {
  const id = randomUUID();
  await insertOperation(trx, {
    idempotencyKey: null,
    requestDigest: null,
    retryOf: null,
    ...operation,
    id,
    requestedAt: now,
  });
  await scheduleJob(trx, { kind: OPERATION_JOB, subject: id }, now);
  return id;
}

/** By key, the class of each device that the approval rule considers. Scans never need approval. */
async function deviceClasses(db: Db, plan: Plan, now: number): Promise<Map<string, string>> {
  const targets = stepsOf(plan.spec)
    .filter(({ spec }) => isOnDevices(spec) && spec.kind !== "scan")
    .flatMap(({ from, to }) => plan.targets.slice(from, to));
  const classes = new Map<string, string>();
  for (const account of new Set(targets.map((target) => target.account))) {
    const ids = targets.filter((target) => target.account === account).map(({ id }) => id);
    const classOf = await findDeviceClasses(db, account, ids, now);
    for (const id of ids) classes.set(keyOf({ account, id }), classOf(id));
  }
  return classes;
}

/** An action's device may have become protected since it was planned, as before a retry. */
async function withProtection(db: Db, plan: Plan, now: number): Promise<OperationSpec> {
  const spec = structuredClone(plan.spec);
  const actions = stepsOf(spec).flatMap(({ spec: step }) =>
    step.kind === "action" ? step.options : [],
  );
  // Its actions on entities are all in one account.
  const account = spec.kind === "contain" ? spec.options.incidentAccount : plan.targets[0]?.account;
  if (account === undefined) return spec;
  const entityIds = actions.flatMap(({ entityId }) => entityId ?? []);
  const found = await findProtected(db, account, entityIds, now);
  for (const action of actions)
    if (action.entityId !== null) action.deviceProtected = found.has(action.entityId);
  return spec;
}

/** Every request and every retry passes the approval rule here. */
export async function startOperation(
  trx: Transaction,
  context: ActorContext,
  plan: Plan,
  origin: Origin,
): Promise<string> {
  const { actor, now } = context;
  const { twoPersonRule } = await readSecurity(trx);
  const authority = { permissions: permissionsOf(actor), twoPersonRule };
  const spec = await withProtection(trx, plan, now());
  const classes = await deviceClasses(trx, plan, now());
  return storeOperation(trx, now(), {
    ...plan,
    ...origin,
    spec,
    targets: plan.targets.map((target) => ({ ...target, deviceClass: classes.get(keyOf(target)) })),
    requestedBy: context.delegate?.kind === "rule" ? BY_RULE : actor.email,
    actor: actorOf(context),
    approvalReason: approvalReason(authority, spec, [...classes.values()]),
  });
}

/** Each part of a split request names the accounts of the others, since they share one reason. */
async function otherAccountsOf({ db, actor, note }: Context, body: object): Promise<string[]> {
  const { otherAccounts = [] } = z.object({ otherAccounts: otherAccountIds }).parse(body);
  for (const account of new Set(otherAccounts)) await reachableAccounts(db, actor.scope, account);
  // The audit keeps the reason even of a refused request.
  if (otherAccounts.length > 0) await note({ account: null });
  return otherAccounts;
}

/** A repeated request returns before `makePlan` runs, so it works even if the vendor is down. */
export async function requestOnce(
  context: Context,
  {
    idempotencyKey,
    ...request
  }: { idempotencyKey: string | undefined; params: object; body: object },
  makePlan: () => Plan | Promise<Plan>,
): Promise<Operation> {
  const { db, actor } = context;
  const requestDigest = createHash("sha256").update(JSON.stringify(request)).digest("hex");
  const earlier = async (reader: Db): Promise<string | undefined> => {
    const found =
      idempotencyKey === undefined
        ? undefined
        : await findByKey(reader, actor.email, idempotencyKey);
    if (!found || found.requestDigest === requestDigest) return found?.id;
    throw problem(409, "This Idempotency-Key was used for another request.", {
      field: "Idempotency-Key",
    });
  };

  const start = async (plan: Plan): Promise<string> =>
    inTransaction(db, OPERATIONS_LOCK, async (trx) => {
      const origin = { idempotencyKey: idempotencyKey ?? null, requestDigest };
      return (await earlier(trx)) ?? startOperation(trx, context, plan, origin);
    });
  await context.note({ details: asked.safeParse(request.body).data ?? {} });
  const otherAccounts = await otherAccountsOf(context, request.body);
  const repeated = await earlier(db);
  const id = repeated ?? (await start({ otherAccounts, ...(await makePlan()) }));
  // Storing and reading back 10,000 targets each take a while.
  await yieldToRequests();
  const operation = await receipt(context, id);
  await noteOperation(context, operation, repeated ? { repeated: true } : {});
  return operation;
}
