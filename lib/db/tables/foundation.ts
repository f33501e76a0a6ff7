import type { AuditOutcome } from "@/lib/model/audit/audit";
import type { EndpointPath } from "@/lib/model/connections/connection";
import type { Dialect } from "@/lib/model/connections/dialect";
import type { Flag, Json, Key, Time } from "./values";

export interface FoundationTables {
  migrations: { name: string; appliedAt: Time };

  connections: {
    id: string;
    name: string;
    url: string;
    overrides: Json;
    dialect: Dialect;
    endpointPath: EndpointPath;
    accountId: string;
    /** It has been seen to manage other accounts. */
    provider: Flag;
    /** The last error from listing those accounts. */
    trouble: string | null;
    sealedSecrets: string;
    fromEnvironment: Flag;
    changedAt: Time;
  };
  /** An account outlives its connection, so that Parapet's own data about it is kept. */
  accounts: {
    id: string;
    name: string;
    connectionId: string | null;
    enabled: Flag;
    /** Whether each of these two services is read. */
    incidents: Flag;
    endpoint: Flag;
    mfaResourceId: string | null;
  };
  callCounts: { keyDigest: string; day: number; calls: number };

  attempts: { id: string; subject: string; address: string; at: Time };

  audit: {
    id: string;
    at: Time;
    /** Empty for a record that belongs to no account. */
    account: string;
    actor: string;
    actorKey: Key;
    via: string;
    /** Of the API token that was used. The record outlives it. */
    tokenId: string | null;
    tokenName: string | null;
    address: string | null;
    addressKey: Key;
    addressOrder: Key;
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
    /** When its latest run began, which shows if the clock has since been set back. */
    startedAt: Time | null;
  };

  views: {
    id: string;
    list: string;
    name: string;
    owner: string;
    shared: Flag;
    /** The accounts that the record may reveal something about. */
    scope: Json;
    settings: Json;
  };
}
