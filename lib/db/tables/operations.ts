import type { Deed, OperationState, Outcome } from "@/lib/model/operation";
import type { Json, Key, Term, Time } from "./values";

export interface OperationTables {
  operations: {
    id: string;
    /** Empty if it spans several. */
    account: string;
    accounts: Json;
    kind: Deed["kind"];
    options: Json;
    title: string;
    state: OperationState;
    reason: string;
    requestedBy: string;
    requestedByKey: Key;
    requestedAt: Time;
    idempotencyKey: string | null;
    /** Of the request, to tell a repeat from another request that reuses the key. */
    requestDigest: string | null;
    approvalReason: string | null;
    approvedBy: string | null;
    startedAt: Time | null;
    endedBy: string | null;
    endedAt: Time | null;
    note: string | null;
    retryOf: string | null;
    retriedAs: string | null;
    searchText: string;
  };
  /** Its accounts and the ids of its targets. */
  operationTerms: Term;
  operationTargets: {
    operationId: string;
    position: number;
    account: string;
    id: string;
    label: string;
    subject: string | null;
    outcome: Outcome;
    detail: string | null;
    actionId: string | null;
    taskId: string | null;
    sentAt: Time | null;
  };
}
