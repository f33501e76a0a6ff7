// A rule's request for approval grows while it waits, so that a storm is one decision.
import { sql } from "kysely";
import { insertAll } from "@/lib/db/engine/bulk-writes";
import { inBatches, keyOf } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { findOperation, noteProgress } from "@/lib/db/operations/operations";
import type { Operation, OptionsOf } from "@/lib/model/operations/operation";
import { subjectKey } from "@/lib/model/operations/operation-rules";
import { stepsTitle } from "@/lib/model/operations/operation-titles";
import { searchText } from "@/lib/model/search/fold";

export type Containment = Extract<Operation, { kind: "contain" }>;

/** The rule's latest request in this account, if it still waits and was made after `since`. */
export async function waitingRequest(
  db: Db,
  ruleId: string,
  account: string,
  since: number,
): Promise<Containment | undefined> {
  const row = await db
    .selectFrom("operations")
    .select("id")
    .where((where) => where.and({ ruleId, account, kind: "contain", state: "awaitingApproval" }))
    .where("requestedAt", ">", since)
    .orderBy("sequence", "desc")
    .executeTakeFirst();
  const operation = row && (await findOperation(db, "all", row.id, 0));
  return operation?.kind === "contain" ? operation : undefined;
}

/** Has the operation found by these ids too, as from an incident's timeline. */
export async function addTargetTerms(
  trx: Transaction,
  account: string,
  id: string,
  targetIds: readonly string[],
): Promise<void> {
  for (const batch of inBatches([...new Set(targetIds.map(keyOf))])) {
    await trx
      .insertInto("operationTerms")
      .values(batch.map((value) => ({ account, id, field: "target", value })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

interface Addition {
  devices: readonly { id: string; label: string; detail: string }[];
  options: OptionsOf<"contain">;
  approvalReason: string;
}

/** Its steps are an isolation and a scan of the same devices. The isolations keep their positions. */
export async function growRequest(
  trx: Transaction,
  account: string,
  { id: operationId, targetCount }: Containment,
  { devices, options, approvalReason }: Addition,
): Promise<void> {
  const before = targetCount / 2;
  await trx
    .deleteFrom("operationTargets")
    .where("operationId", "=", operationId)
    .where("position", ">=", before)
    .execute();
  const isolations = devices.map(({ id, label, detail }, index) => ({
    operationId,
    position: before + index,
    account,
    id,
    label: label.slice(0, 200),
    subject: subjectKey("isolation", id),
    outcome: "pending" as const,
    isSuperseded: 0 as const,
    detail,
  }));
  await insertAll(trx, "operationTargets", isolations);
  await sql`insert into "operationTargets" ("operationId", position, account, id, label, outcome, "isSuperseded")
    select "operationId", position + ${before + devices.length}, account, id, label, 'pending', 0
    from "operationTargets" where "operationId" = ${operationId}`.execute(trx);
  await addTargetTerms(
    trx,
    account,
    operationId,
    devices.map(({ id }) => id),
  );
  await trx
    .updateTable("operations")
    .set({
      options: JSON.stringify(options),
      title: stepsTitle(options.steps),
      approvalReason,
      revision: sql`revision + 1`,
      searchText: sql`"searchText" || ${`\n${searchText(devices.map(({ label }) => label))}`}`,
    })
    .where("id", "=", operationId)
    .execute();
  await noteProgress(trx, [account]);
}
