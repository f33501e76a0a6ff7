import type { Db } from "@/lib/db/engine/database";
import type { Target } from "@/lib/db/operations/operation-targets";
import type { OperationSpec } from "@/lib/model/operations/operation";

/**
 * For each target's subject, the kind of the latest call since that time that may have had an
 * effect.
 */
export async function latestCalls(
  db: Db,
  account: string,
  targets: readonly Target[],
  since: number,
): Promise<Map<string | null, OperationSpec["kind"]>> {
  const subjects = targets.flatMap(({ subject }) => subject ?? []);
  if (subjects.length === 0) return new Map();
  const rows = await db
    .selectFrom("operationTargets as target")
    .innerJoin("operations", "operations.id", "target.operationId")
    .select(["target.subject", "operations.kind"])
    .where("target.account", "=", account)
    .where("target.subject", "in", subjects)
    .where("target.sentAt", ">", since)
    .where("target.outcome", "not in", ["pending", "failed", "cancelled"])
    .where("target.unchangedAt", "is", null)
    .orderBy("target.sentAt")
    .execute();
  return new Map(rows.map(({ subject, kind }) => [subject, kind]));
}
