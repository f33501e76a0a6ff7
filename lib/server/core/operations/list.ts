import { operationSource, withRuleNames } from "@/lib/db/operations/operation-list";
import type { Operation } from "@/lib/model/operations/operation";
import { canAccess, type AccountScope } from "@/lib/model/people/people";
import { ownCoverage, type ServedList } from "@/lib/server/core/lists/served-list";

/**
 * For one account's export: hides what people wrote on a multi-account operation, which may name
 * the others.
 */
function confined(scope: AccountScope, operation: Operation): Operation {
  const accounts = operation.accounts.filter((account) => canAccess(scope, account));
  if (accounts.length === operation.accounts.length) return operation;
  return { ...operation, accounts, reason: "", note: null };
}

export const servedOperations: ServedList<Operation> = {
  source: operationSource,
  coverage: ownCoverage,
  forReader: ({ db, actor }, items) =>
    withRuleNames(
      db,
      actor.scope,
      items.map((item) => confined(actor.scope, item)),
    ),
  accountsOf: ({ accounts }) => accounts,
  csv: [
    "id",
    "requestedAt",
    "requestedBy",
    "kind",
    "title",
    "accounts",
    "state",
    "reason",
    "approvedBy",
    "endedBy",
    "endedAt",
    "note",
    "targetCount",
    "counts",
  ],
};
