import type { OperationSpec, OperationState, Outcome } from "@/lib/model/operations/operation";
import type { Json, Key, Term, Time } from "./values";

export interface OperationTables {
  operations: {
    id: string;
    /** Empty if it spans several. */
    account: string;
    accounts: Json;
    kind: OperationSpec["kind"];
    options: Json;
    title: string;
    state: OperationState;
    reason: string;
    requestedBy: string;
    requestedByKey: Key;
    requestedAt: Time;
    /** The order of the requests, which clocks cannot be trusted to give. */
    sequence: number;
    /** It stops if its requester loses the right to ask for it. A timed release does not. */
    needsRequester: 0 | 1;
    ruleId: string | null;
    /** Rises when a rule adds targets while it waits for approval. */
    revision: number;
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
    /** The aspect of a record that it changes. See `subjectOf`. */
    subject: string | null;
    outcome: Outcome;
    detail: string | null;
    actionId: string | null;
    taskId: string | null;
    sentAt: Time | null;
    /** The state that the requester saw, for kinds that skip a record that has changed since. */
    stateSeen: string | null;
    /** The record's state just before the call, in the words of the operation's kind. */
    stateBefore: string | null;
    /** When a read showed that state unchanged, after a call that got no response. */
    unchangedAt: Time | null;
    /** A newer request has changed its subject, so it is never sent or retried. */
    isSuperseded: 0 | 1;
    retriedAs: string | null;
    /** What its scan found, once a read has shown that it ran to its end. */
    scanDetections: number | null;
  };
}
