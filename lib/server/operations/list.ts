import { operationSource } from "@/lib/db/operation-list";
import type { Operation } from "@/lib/model/operation";
import { ownReach, type ServedList } from "@/lib/server/lists/served-list";

export const servedOperations: ServedList<Operation> = {
  source: operationSource,
  reach: ownReach,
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
