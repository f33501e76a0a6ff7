import { appendActivity } from "@/lib/db/activity/activity";
import { insertAll } from "@/lib/db/engine/bulk-writes";
import { keyOf } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { termsOf } from "@/lib/db/lists/terms";
import { scheduleThatStarted } from "@/lib/db/schedules/schedules";
import { bumpRevision } from "@/lib/db/sync/revisions";
import { rulesOfOperations } from "@/lib/db/rules/rules";
import type { Tables } from "@/lib/db/tables";
import type { NewEntry } from "@/lib/model/activity/activity";
import type { ContainmentOffer } from "@/lib/model/containment/containment";
import type { RecordKey } from "@/lib/model/lists/list";
import type { OperationSpec, Operation } from "@/lib/model/operations/operation";
import { operationList } from "@/lib/model/operations/operation-list";
import { subjectOf } from "@/lib/model/operations/operation-rules";
import { containedIncidents, stepsOf } from "@/lib/model/operations/operation-steps";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { clockActor, personActor, type Actor } from "@/lib/model/people/actor";
import type { AccountScope } from "@/lib/model/people/people";
import { searchText } from "@/lib/model/search/fold";
import { indicatorOf, type Indicator } from "@/lib/model/search/indicators";
import { toIso } from "@/lib/model/time/time";
import { toSpec, toOperations, visibleOperations } from "./operation-list";

type Row = Tables["operations"];

export interface NewOperation extends Pick<
  Row,
  | "id"
  | "reason"
  | "requestedBy"
  | "requestedAt"
  | "approvalReason"
  | "idempotencyKey"
  | "requestDigest"
  | "retryOf"
> {
  actor: Actor;
  /** For Parapet's own correction of what a rule did. */
  ruleId?: string;
  spec: OperationSpec;
  /** Accounts that its reason may mention, although it has no target in them. */
  otherAccounts?: readonly string[];
  targets: readonly (RecordKey & {
    label: string;
    deviceClass?: string | undefined;
    stateSeen?: string | null;
    /** Why it waits for approval. */
    remark?: string;
  })[];
}

export async function noteProgress(db: Db, accounts: readonly string[]): Promise<void> {
  for (const account of accounts) await bumpRevision(db, account, operationList.name);
}

/** What its actions were sent with. A containment also has the hashes of its incident. */
async function valuesOf(db: Db, spec: OperationSpec): Promise<string[]> {
  if (spec.kind === "block") return spec.options.addresses;
  const parameters = stepsOf(spec)
    .flatMap((step) =>
      step.spec.kind === "action" ? Object.values(step.spec.options.parameters) : [],
    )
    .filter((value) => typeof value === "string");
  if (spec.kind !== "contain") return parameters;
  const { incidentAccount: account, incidentId: id, hashes } = spec.options;
  const ofIncident = await db
    .selectFrom("incidentTerms")
    .select("value")
    .where((where) => where.and({ account, id, field: "hash" }))
    .execute();
  return [...parameters, ...hashes, ...ofIncident.map(({ value }) => value)];
}

const remarks = new Map<string | undefined, string>([
  ["server", "This is a server."],
  ["protected", "This is a protected device."],
]);

type OperationEntry = Extract<NewEntry, { subjectType: "operation" }>;

/** Each of its accounts gets an entry, which says nothing of the others. */
export function logOperation(
  trx: Transaction,
  { id, accounts, kind, state }: Pick<Operation, "id" | "accounts" | "kind" | "state">,
  event: Pick<OperationEntry, "kind" | "by" | "time">,
): void {
  const entry = { ...event, subjectId: id, backfill: false, facts: { kind, state } };
  appendActivity(
    trx,
    accounts.map((account) => ({ ...entry, account, subjectType: "operation" })),
  );
}

export async function insertOperation(
  trx: Transaction,
  { actor, spec, targets, otherAccounts = [], ...facts }: NewOperation,
): Promise<void> {
  const { id, reason, requestedBy, approvalReason } = facts;
  // A containment is found by its incidents, even if no step has them as its target.
  const concerned =
    spec.kind === "contain"
      ? [
          ...targets,
          ...containedIncidents(spec.options).map((id) => ({
            account: spec.options.incidentAccount,
            id,
          })),
        ]
      : targets;
  const accounts = [
    ...new Set([...concerned.map(({ account }) => account), ...otherAccounts]),
  ].sort();
  const account = accounts.length === 1 ? accounts.join() : "";
  const title = specTitle(spec, targets.length);
  const labels = targets.map(({ label }) => label.slice(0, 200));
  const values = await valuesOf(trx, spec);
  const state = approvalReason === null ? "running" : "awaitingApproval";
  const last = await trx
    .selectFrom("operations")
    .select(({ fn }) => fn.max<number | null>("sequence").as("sequence"))
    .executeTakeFirst();
  await trx
    .insertInto("operations")
    .values({
      ...facts,
      sequence: (last?.sequence ?? 0) + 1,
      account,
      accounts: JSON.stringify(accounts),
      kind: spec.kind,
      options: JSON.stringify(spec.options),
      title,
      state,
      startedAt: approvalReason === null ? facts.requestedAt : null,
      needsRequester: actor.kind === "clock" ? 0 : 1,
      ruleId: actor.kind === "rule" ? actor.id : (facts.ruleId ?? null),
      revision: 0,
      requestedByKey: keyOf(requestedBy),
      searchText: searchText([id, title, reason, requestedBy, ...labels, ...values]),
    })
    .execute();

  const targetKeys = new Set(concerned.map((target) => keyOf(target.id)));
  const indicators = values.flatMap((value) => indicatorOf(value) ?? []);
  const ofKind = (wanted: Indicator["kind"]): string[] =>
    indicators.filter(({ kind }) => kind === wanted).map(({ value }) => value);
  const terms = [
    ...termsOf({ account, id }, { hash: ofKind("hash"), address: ofKind("address") }),
    ...accounts.map((value) => ({ account, id, field: "account", value })),
    ...Array.from(targetKeys, (value) => ({ account, id, field: "target", value })),
  ];
  await insertAll(trx, "operationTerms", terms);

  const rows = stepsOf(spec).flatMap((step) =>
    targets.slice(step.from, step.to).map((target, index) => ({
      operationId: id,
      position: step.from + index,
      account: target.account,
      id: target.id,
      label: target.label.slice(0, 200),
      subject: subjectOf(step.spec, target.id),
      outcome: "pending" as const,
      stateSeen: target.stateSeen ?? null,
      isSuperseded: 0 as const,
      // Whoever approves needs to know.
      detail:
        (approvalReason !== null && (target.remark ?? remarks.get(target.deviceClass))) || null,
    })),
  );
  await insertAll(trx, "operationTargets", rows);
  await noteProgress(trx, accounts);
  const requested = { kind: "operation.requested", by: actor, time: facts.requestedAt } as const;
  logOperation(trx, { id, accounts, kind: spec.kind, state }, requested);
}

export async function findOperation(
  db: Db,
  scope: AccountScope,
  id: string,
  targetLimit: number,
): Promise<Operation | undefined> {
  const rows = await db
    .selectFrom("operations as listed")
    .selectAll()
    .where("id", "=", id)
    .where(visibleOperations({ scope }))
    .execute();
  return (await toOperations(db, rows, targetLimit))[0];
}

export async function waitingContainments(
  db: Db,
  scope: AccountScope,
  account: string,
  incidentIds: readonly string[],
): Promise<ContainmentOffer["waiting"]> {
  const ids = new Set(incidentIds);
  if (ids.size === 0) return [];
  const onIncident = db
    .selectFrom("operationTerms")
    .select("id")
    .where("field", "=", "target")
    .where("value", "in", incidentIds.map(keyOf));
  const rows = await db
    .selectFrom("operations as listed")
    .select(["id", "title", "requestedBy", "requestedAt", "kind", "options"])
    .where((where) => where.and({ kind: "contain", state: "awaitingApproval" }))
    .where("id", "in", onIncident)
    .where(visibleOperations({ scope }))
    .orderBy("sequence")
    .execute();
  const rules = await rulesOfOperations(
    db,
    scope,
    rows.map(({ id }) => id),
  );
  return rows.flatMap(({ id, title, requestedBy, requestedAt, ...row }) => {
    const { kind, options } = toSpec(row);
    const isSame =
      kind === "contain" &&
      options.incidentAccount === account &&
      (options.moreIncidents !== undefined ||
        containedIncidents(options).some((one) => ids.has(one)));
    return isSame
      ? { id, title, requestedBy, rule: rules.get(id), requestedAt: toIso(requestedAt) }
      : [];
  });
}

export function findByKey(
  db: Db,
  requestedBy: string,
  idempotencyKey: string,
): Promise<Pick<Row, "id" | "requestDigest"> | undefined> {
  return db
    .selectFrom("operations")
    .select(["id", "requestDigest"])
    .where((where) => where.and({ requestedBy, idempotencyKey }))
    .executeTakeFirst();
}

/** The scan of a schedule that has been deleted since counts as its owner's. */
export async function operationActor(db: Db, id: string): Promise<Actor> {
  const { kind, requestedBy, needsRequester, ruleId } = await db
    .selectFrom("operations")
    .select(["kind", "requestedBy", "needsRequester", "ruleId"])
    .where("id", "=", id)
    .executeTakeFirstOrThrow();
  if (needsRequester === 0) return clockActor;
  if (ruleId !== null) return { kind: "rule", id: ruleId };
  const schedule = kind === "scan" && (await scheduleThatStarted(db, id));
  return schedule
    ? { kind: "schedule", id: schedule.id, name: schedule.settings.name, owner: requestedBy }
    : personActor(requestedBy);
}

export async function updateOperation(
  trx: Transaction,
  { id, accounts, kind }: Operation,
  change: Partial<
    Pick<Row, "state" | "approvedBy" | "startedAt" | "endedBy" | "endedAt" | "note" | "retriedAs">
  >,
): Promise<void> {
  await trx.updateTable("operations").set(change).where("id", "=", id).execute();
  await noteProgress(trx, accounts);
  const { state, approvedBy, startedAt, endedBy, endedAt } = change;
  const [person, time] = [approvedBy ?? endedBy, startedAt ?? endedAt];
  if (!state || !time) return;
  logOperation(
    trx,
    { id, accounts, kind, state },
    {
      kind: approvedBy ? "operation.approved" : "operation.ended",
      by: person ? personActor(person) : clockActor,
      time,
    },
  );
}
