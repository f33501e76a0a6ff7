import type { Generated } from "kysely";
import type { CaseStatus } from "@/lib/model/cases/case-summary";
import type { DueState } from "@/lib/model/incidents/due-state";
import type { ClockTarget, Disposition, Severity } from "@/lib/model/incidents/incident";
import type { Flag, Json, Key, Time } from "./values";

/** What follows from a case's incidents, stored so that the list needs no join. */
interface CaseCopies {
  title: Generated<string>;
  titleKey: Generated<Key>;
  severity: Generated<Severity>;
  threatScore: Generated<number | null>;
  rank: Generated<number>;
  incidentCount: Generated<number>;
  openIncidentCount: Generated<number>;
  deviceCount: Generated<number>;
  firstAt: Generated<Time>;
  lastAt: Generated<Time>;
  /** As in `ClockCopies`, of the incident that is due first. */
  dueAt: Generated<Time>;
  dueKey: Generated<Time>;
  dueTarget: Generated<ClockTarget | null>;
  dueState: Generated<DueState>;
  searchText: string;
}

/** Written only under the mirror's lock of their account. No sync deletes from them. */
export interface CaseTables {
  /** The last number that was given out, so that retention frees none for another case. */
  counters: { name: "cases"; value: number };
  cases: CaseCopies & {
    account: string;
    /** Its number as text. */
    id: string;
    number: number;
    revision: number;
    status: CaseStatus;
    disposition: Generated<Disposition | "none">;
    chosenTitle: string | null;
    assignee: string | null;
    assigneeKey: Generated<Key>;
    ticket: string | null;
    ticketKey: Generated<Key>;
    openedAt: Time;
    acknowledgedAt: Time | null;
    acknowledgedBy: string | null;
    /** How bad it was when a person last worked on it. */
    acknowledgedSeverity: Severity | null;
    closedAt: Time | null;
    closedBy: string | null;
    closeOperation: string | null;
    continues: string | null;
    follows: string | null;
    /** What its notices have said so far. The first is null until there has been one. */
    announcedSeverity: Severity | null;
    announcedTicket: string | null;
  };
  /** The id is the incident's, so it is in one case at most. `incidents.caseId` is a copy. */
  caseIncidents: {
    account: string;
    id: string;
    caseId: string;
    reasons: Json;
    addedAt: Time;
    /** Null if Parapet linked it. */
    addedBy: string | null;
    /** It joined an acknowledged case and was no worse, so its missed targets page nobody. */
    quiet: Flag;
  };
  /** The incidents that a person took out of a case. */
  caseRemovals: { account: string; id: string; caseId: string };
  /** The steps of its to-do list that a person has ticked. */
  caseTicks: {
    account: string;
    caseId: string;
    step: string;
    /** What the step was about then. */
    subjects: Json;
    tickedAt: Time;
    tickedBy: string;
  };
  /** The id of a case that is now part of `caseId`. It has no row in `cases` any more. */
  mergedCases: { account: string; id: string; caseId: string };
}
