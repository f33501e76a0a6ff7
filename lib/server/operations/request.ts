import { createHash, randomUUID } from "node:crypto";
import { inTransaction, type Db } from "@/lib/db/engines";
import { scheduleJob } from "@/lib/db/jobs";
import { findByKey, findOperation, insertOperation, type NewOperation } from "@/lib/db/operations";
import { limits } from "@/lib/model/limits";
import type { Operation } from "@/lib/model/operation";
import { approvalReason } from "@/lib/model/operation-rules";
import { permissionsOf } from "@/lib/model/people";
import { problem } from "@/lib/model/problem";
import type { Context } from "@/lib/server/setup/context";
import { OPERATION_JOB, OPERATIONS_LOCK } from "./worker";

/** What to do to which records, checked and frozen. */
export type Plan = Pick<NewOperation, "deed" | "targets" | "reason">;

export async function receipt(
  { db, actor }: Context,
  id: string,
  targetLimit: number = limits.operationTargets,
): Promise<Operation> {
  const operation = await findOperation(db, actor.scope, id, targetLimit);
  if (!operation) throw problem(404, "There is no such operation.");
  return operation;
}

export function noteOperation(
  { note }: Context,
  operation: Operation,
  more: object = {},
): Promise<void> {
  const { id, account, title, kind, options, reason } = operation;
  return note({ account, target: id, details: { title, kind, options, reason, ...more } });
}

/** Stores the intent and its job together. Call it in a transaction that holds the lock. */
export async function startOperation(
  trx: Db,
  { actor, now }: Context,
  plan: Plan,
  origin: Partial<Pick<NewOperation, "idempotencyKey" | "requestDigest" | "retryOf">>,
): Promise<string> {
  const id = randomUUID();
  await insertOperation(trx, {
    idempotencyKey: null,
    requestDigest: null,
    retryOf: null,
    ...origin,
    ...plan,
    id,
    requestedBy: actor.email,
    requestedAt: now(),
    approvalReason: approvalReason(permissionsOf(actor), plan.deed),
  });
  await scheduleJob(trx, { kind: OPERATION_JOB, subject: id }, now());
  return id;
}

/** A repeat is answered before `makePlan` runs, so it gets its operation even if the upstream is down. */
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
  const repeated = await earlier(db);
  const operation = await receipt(context, repeated ?? (await start(await makePlan())));
  await noteOperation(context, operation, repeated ? { repeated: true } : {});
  return operation;
}
