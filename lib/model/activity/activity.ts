import { z } from "zod";
import { clockTarget, disposition, severity } from "@/lib/model/incidents/incident";
import { actorLabel } from "@/lib/model/people/actor";

/** An `Actor`, or the vendor for whatever was not done through Parapet. */
export const author = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("person"), name: z.string() }),
  z.object({ kind: z.literal("schedule"), id: z.string(), name: z.string(), owner: z.string() }),
  z.object({ kind: z.literal("rule"), id: z.string() }),
  z.object({ kind: z.literal("clock") }),
  z.object({ kind: z.literal("vendor") }),
]);
export type Author = z.infer<typeof author>;

export const vendor: Author = { kind: "vendor" };

export function authorLabel(by: Author): string {
  return by.kind === "vendor" ? "vendor" : actorLabel(by);
}

const incidentState = z.object({
  status: z.string(),
  severity,
  threatScore: z.number().nullable(),
  assignee: z.string().nullable(),
  disposition: disposition.nullable(),
});

const stateFields = incidentState.keyof().options;

/** The incident as it was right after the change. */
const incidentFacts = incidentState.extend({
  summary: z.string(),
  /** The earlier values of those that changed. */
  before: incidentState.partial().optional(),
  /** The vendor changed what the incident says, such as its score, its text or its devices. */
  contentChanged: z.literal(true).optional(),
  /** It counts as closed because the vendor dropped it. */
  gone: z.literal(true).optional(),
  /** For `incident.targetMissed`. Only one that `isNews` is announced. */
  missed: z.object({ target: clockTarget, dueAt: z.number(), isNews: z.boolean() }).optional(),
  /** The vendor's id of the comment, for `incident.commented`. */
  commentId: z.string().optional(),
});
export type IncidentFacts = z.infer<typeof incidentFacts>;

type Snapshot = z.infer<typeof incidentState> & { summary: string };

export function factsOf(after: Snapshot, earlier?: Snapshot): IncidentFacts {
  const { status, severity, threatScore, assignee, disposition, summary } = after;
  const facts = { status, severity, threatScore, assignee, disposition, summary };
  if (!earlier) return facts;
  const changed = stateFields.filter((field) => earlier[field] !== after[field]);
  const before = Object.fromEntries(changed.map((field) => [field, earlier[field]]));
  return changed.length === 0 ? facts : { ...facts, before };
}

/** A change between two open statuses, or of the disposition alone, is `incident.changed`. */
export const incidentActivityKind = z.enum([
  "incident.created",
  "incident.changed",
  "incident.assigned",
  "incident.closed",
  "incident.reopened",
  "incident.commented",
  "incident.targetMissed",
]);

const operationActivityKind = z.enum([
  "operation.requested",
  "operation.approved",
  "operation.ended",
]);

const caseActivityKind = z.enum([
  "case.opened",
  "case.changed",
  "case.assigned",
  "case.commented",
  "case.merged",
  "case.closed",
  "case.reopened",
]);

/** Its severity right after the change, and whichever of the others the change was about. */
const caseFacts = z.object({
  severity,
  added: z.array(z.string()).optional(),
  removed: z.array(z.string()).optional(),
  title: z.string().optional(),
  ticket: z.string().nullable().optional(),
  assignee: z.string().nullable().optional(),
  comment: z.string().optional(),
  disposition: disposition.nullable().optional(),
  /** The operation that closes or reopens its incidents. */
  operation: z.string().nullable().optional(),
  /** The case that it is now part of. */
  into: z.string().optional(),
});

/** What happened, by the type of its subject. */
export const happening = z.discriminatedUnion("subjectType", [
  z.object({
    subjectType: z.literal("incident"),
    kind: incidentActivityKind,
    facts: incidentFacts,
  }),
  z.object({ subjectType: z.literal("case"), kind: caseActivityKind, facts: caseFacts }),
  z.object({
    subjectType: z.literal("operation"),
    kind: operationActivityKind,
    facts: z.object({ kind: z.string(), state: z.string() }),
  }),
  z.object({
    subjectType: z.literal("rule"),
    kind: z.enum(["rule.added", "rule.changed", "rule.deleted", "rule.hit"]),
    facts: z.object({ incident: z.string().optional() }),
  }),
]);

export type NewEntry = z.infer<typeof happening> & {
  /** When Parapet made or saw the change, by its own clock. */
  time: number;
  account: string;
  subjectId: string;
  by: Author;
  /** It happened before Parapet was looking, and so starts no rule, clock or notice. */
  backfill: boolean;
};

/** Positions rise in the order of commits, over all accounts. */
export type Entry = NewEntry & { position: number };

export type NewIncidentEntry = Extract<NewEntry, { subjectType: "incident" }>;
export type CaseEntry = Extract<Entry, { subjectType: "case" }>;
export type IncidentEntry = Extract<Entry, { subjectType: "incident" }>;
