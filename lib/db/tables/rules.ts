import type { Severity } from "@/lib/model/incidents/incident";
import type { Guard, HitOutcome } from "@/lib/model/rules/hit";
import type { ActionKind, RuleMode } from "@/lib/model/rules/rule";
import type { Flag, Json, Key, Time } from "./values";

export interface RuleTables {
  rules: {
    id: string;
    /** Empty if it has several, and `*` if it has all. */
    account: string;
    settings: Json;
    owner: string;
    revision: number;
    /** It acts on the entries of the activity log after this position. */
    since: number;
    createdAt: Time;
    changedAt: Time;
    /** The row stays, so that what the rule did still has a name. */
    deletedAt: Time | null;
    /** What went wrong in its latest operation. */
    failure: string | null;
    failedAt: Time | null;
    /** The warning that was last announced, and the last that its owner was mailed. */
    warned: string | null;
    mailed: string | null;
    nameKey: Key;
    mode: RuleMode;
    action: ActionKind;
    endKey: Time;
    searchText: string;
  };
  ruleAccounts: { id: string; account: string };
  /** One for each rule and incident. It outlives the incident. */
  ruleHits: {
    account: string;
    id: string;
    ruleId: string;
    idKey: Key;
    at: Time;
    summary: string;
    severity: Severity;
    host: string | null;
    action: ActionKind;
    /** With an operation, its outcome follows that of the target at `position`. */
    decided: HitOutcome;
    guard: Guard | null;
    reason: string;
    operationId: string | null;
    position: number | null;
    /** While observing: the devices that count towards the cap as if they had been isolated. */
    wouldIsolate: Json | null;
    /** Parapet has asked to reopen what the rule closed. */
    reopened: Flag;
    searchText: string;
  };
  /** At most one row. Entries of the log up to `since` came while rules were paused. */
  automation: { id: number; settings: Json; since: number };
  /** When a read last showed a device leaving isolation, whoever released it. */
  deviceReleases: { account: string; id: string; at: Time };
}
