import type { Generated } from "kysely";
import type { Disposition, Severity } from "@/lib/model/incidents/incident";
import type { Flag, Json, Key, Term, Time } from "./values";
import type { ClockCopies } from "./clocks";

export interface MirrorTables {
  syncStates: {
    account: string;
    resource: string;
    /** The poll and the full pass each keep a row, so that neither overwrites the other. */
    part: "poll" | "pass";
    /** When the last read that succeeded began. */
    succeededAt: Time | null;
    /** When a full pass was last requested because records were found to be missing. */
    wantedAt: Time | null;
    /** The interval until the next read, which the daily call budget may have lengthened. */
    everyMs: number | null;
    /** Only for showing. */
    trouble: string | null;
    /** What else is wrong, where code acts on it. `lastErrorOf` puts both into words. */
    cause: "noAccess" | "cutOff" | null;
    /** Set if the last complete pass dropped suspiciously many records. */
    doubt: Json | null;
    memory: Json;
  };
  revisions: { account: string; list: string; revision: number };

  incidents: ClockCopies & {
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
    /** It was open when the vendor dropped it. Its status is then closed, which takes it off every queue. */
    gone: Flag;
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
    hostOrder: Key;
    remediated: "true" | "false" | "unknown";
    occurrences: number | null;
    occurrencesKey: number;
    /** These four are copies from `incidentTriage`. */
    revision: Generated<number>;
    assignee: Generated<string | null>;
    assigneeKey: Generated<Key>;
    disposition: Generated<Disposition | "none">;
    /** A copy from `caseIncidents`. Empty if it is in no case. */
    caseId: Generated<string>;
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
    /** When it was last read by itself, with the fields that lists leave out. */
    detailReadAt: Time | null;
    /** Set if it has not changed since `detailReadAt`. */
    detailCurrent: Flag;
    /** The start of the first complete pass that did not list it. */
    missingSince: Time | null;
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
    addressOrder: Key;
    item: Json;
    searchText: string;
  };
  /** Derived from the actions. The id is the address in its canonical spelling. */
  blockedAddresses: {
    account: string;
    id: string;
    addressOrder: Key;
    timeKey: Time;
    state: string;
    origin: "requested" | "source";
    item: Json;
    searchText: string;
  };
}
