import type { Generated } from "kysely";
import type { AuditOutcome } from "@/lib/model/audit";
import type { Dialect } from "@/lib/model/connection";
import type { Disposition, Severity } from "@/lib/model/incident";
import type { Deed, OperationState, Outcome } from "@/lib/model/operation";
import type { Role } from "@/lib/model/people";
import type { ScheduleRun } from "@/lib/model/schedule";

/** Epoch milliseconds. */
type Time = number;
type Flag = 0 | 1;
type Json = string;
/** Folded and never null, for sorting and for exact matches. */
type Key = string;

/** One of the values of a field that may have several. */
interface Term {
  account: string;
  id: string;
  field: string;
  value: Key;
  label: string | null;
}

export interface Tables {
  migrations: { name: string; appliedAt: Time };

  connections: {
    id: string;
    name: string;
    url: string;
    overrides: Json;
    dialect: Dialect;
    accountId: string;
    sealedSecrets: string;
    fromEnvironment: Flag;
    changedAt: Time;
  };
  /** An account outlives its connection, so that what Parapet alone knows of it is not lost. */
  accounts: { id: string; name: string; connectionId: string | null; mfaResourceId: string | null };
  callCounts: { keyDigest: string; day: number; calls: number };

  people: {
    id: string;
    email: string;
    role: Role;
    scope: Json;
    passwordHash: string | null;
    createdAt: Time;
    disabledAt: Time | null;
  };
  credentials: {
    digest: string;
    kind: "session" | "token" | "setup";
    personId: string | null;
    createdAt: Time;
    expiresAt: Time | null;
  };
  attempts: { id: string; subject: string; address: string; at: Time };

  audit: {
    id: string;
    at: Time;
    /** Empty for a record that belongs to no account. */
    account: string;
    actor: string;
    actorKey: Key;
    via: string;
    address: string | null;
    event: string;
    eventKey: Key;
    target: string | null;
    targetKey: Key;
    outcome: AuditOutcome;
    details: Json;
    searchText: string;
  };

  jobs: {
    kind: string;
    subject: string;
    /** Null while it runs, unless another run has been asked for. */
    dueAt: Time | null;
    claim: string | null;
    claimedUntil: Time | null;
  };

  syncStates: {
    account: string;
    resource: string;
    /** The poll and the full pass each keep a row, so that neither overwrites the other. */
    part: "poll" | "pass";
    /** When the last read that succeeded began. */
    succeededAt: Time | null;
    /** When records were last found to be missing, which only a later pass can mend. */
    wantedAt: Time | null;
    trouble: string | null;
    memory: Json;
  };
  revisions: { account: string; list: string; revision: number };

  incidents: {
    account: string;
    id: string;
    idKey: Key;
    timestamp: Time | null;
    timeKey: Time;
    lastUpdateTime: Time | null;
    updateKey: Time;
    threatScore: number | null;
    severity: Severity;
    rank: number;
    status: string;
    statusKey: Key;
    statusRank: number;
    summary: string;
    summaryKey: Key;
    category: string | null;
    categoryKey: Key;
    type: string | null;
    typeKey: Key;
    rule: string | null;
    ruleKey: Key;
    user: string | null;
    userKey: Key;
    hosts: Json;
    hostKey: Key;
    remediated: "true" | "false" | "unknown";
    occurrences: number | null;
    occurrencesKey: number;
    assignee: Generated<string | null>;
    assigneeKey: Generated<Key>;
    disposition: Generated<Disposition | "none">;
    searchText: string;
  };
  /** The fields of which an incident may have several: hosts, users, hashes and addresses. */
  incidentTerms: Term;
  /** Records as the upstream sent them, kept apart so that the list tables stay narrow. */
  mirrorRecords: {
    account: string;
    resource: string;
    id: string;
    raw: Json;
    /** When the read that last changed it was made. */
    readAt: Time;
    /** When it was last read by itself, with the members that lists leave out. */
    detailReadAt: Time | null;
    /** Set while it has not changed since then. */
    detailCurrent: Flag;
    missedPasses: number;
  };

  actions: {
    account: string;
    id: string;
    idKey: Key;
    timeKey: Time;
    incidentId: string | null;
    incidentKey: Key;
    command: string;
    commandKey: Key;
    statusKey: Key;
    origin: "requested" | "source";
    /** The address that it blocks or unblocks, in its canonical spelling. */
    addressKey: Key;
    item: Json;
    searchText: string;
  };
  /** Derived from the actions. The id is the address in its canonical spelling. */
  blockedAddresses: {
    account: string;
    id: string;
    timeKey: Time;
    state: string;
    origin: "requested" | "source";
    item: Json;
    searchText: string;
  };

  /** The choice columns hold `unknown` for any code that has no word; the item keeps the code. */
  devices: {
    account: string;
    id: string;
    idKey: Key;
    hostKey: Key;
    type: string;
    platform: string;
    addressKey: Key;
    /** With its numbers padded, so that .9 sorts before .10. */
    addressOrder: Key;
    group: string | null;
    groupKey: Key;
    configurationId: string | null;
    configuration: string | null;
    configurationKey: Key;
    isolation: string;
    encryption: string;
    licence: string;
    protection: string;
    engine: string;
    knowledge: string;
    attention: string;
    restart: string;
    lastSeen: Time;
    isolatedUntil: Time;
    /** The operation, if Parapet isolated it. */
    isolatedBy: string | null;
    item: Json;
    searchText: string;
  };
  /** Its host name and its logged-on users. */
  deviceTerms: Term;
  protectionReports: { account: string; id: string; item: Json };
  unmanagedDevices: {
    account: string;
    id: string;
    idKey: Key;
    hostKey: Key;
    status: string;
    visible: string;
    discoveredBy: string | null;
    discovererKey: Key;
    lastSeen: Time;
    item: Json;
    searchText: string;
  };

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

  tasks: {
    account: string;
    id: string;
    idKey: Key;
    nameKey: Key;
    type: string;
    state: string;
    timing: string;
    lastRun: Time;
    item: Json;
    searchText: string;
  };
  schedules: { id: string; owner: string; scope: Json; settings: Json; nextAt: Time | null };
  scheduleRuns: {
    scheduleId: string;
    /** Its due time, or the key of the request that asked for it. Either can come only once. */
    id: string;
    dueAt: Time;
    by: string | null;
    outcome: ScheduleRun["outcome"];
    detail: string | null;
    operationId: string | null;
  };

  views: {
    id: string;
    list: string;
    name: string;
    owner: string;
    shared: Flag;
    /** The accounts that it may tell something of. */
    scope: Json;
    settings: Json;
  };
}
