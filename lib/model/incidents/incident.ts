import { z } from "zod";
import { action, command } from "@/lib/model/actions/action";
import { isoTime } from "@/lib/model/lists/list";
import { authorInWords, ruleRef } from "@/lib/model/rules/rule-ref";
import { humanize, labelOf } from "@/lib/model/text/words";

export const incidentStatus = z.enum(["new", "viewed", "closed"]);
export type IncidentStatus = z.infer<typeof incidentStatus>;
export const statusLabels: Record<IncidentStatus, string> = {
  new: "New",
  viewed: "Viewed",
  closed: "Closed",
};

export const disposition = z.enum(["truePositive", "falsePositive", "benign", "duplicate"]);
export type Disposition = z.infer<typeof disposition>;
export const dispositionLabels: Record<Disposition, string> = {
  truePositive: "True positive",
  falsePositive: "False positive",
  benign: "Benign",
  duplicate: "Duplicate",
};

export const severity = z.enum(["critical", "high", "medium", "low", "unknown"]);
export type Severity = z.infer<typeof severity>;
export const severityLabels: Record<Severity, string> = {
  critical: "Critical",
  high: "High",
  medium: "Medium",
  low: "Low",
  unknown: "Unknown",
};

export const lowestScore: Record<Severity, number> = {
  critical: 9,
  high: 7,
  medium: 4,
  low: 1,
  unknown: 0,
};

export function isWorse(one: Severity, other: Severity): boolean {
  return lowestScore[one] > lowestScore[other];
}

export function severityOfScore(score: number): Severity {
  return severity.options.find((level) => score >= lowestScore[level]) ?? "unknown";
}

export const clockTarget = z.enum(["acknowledge", "close"]);
export type ClockTarget = z.infer<typeof clockTarget>;
export const targetLabels: Record<ClockTarget, string> = {
  acknowledge: "Acknowledge",
  close: "Close",
};

/** Words for `acknowledgedBy` or `closedBy`, to follow the time. */
export function doneBy(name: string | null): string {
  if (name === null) return "when the vendor dropped it";
  return name === "vendor" ? "at the vendor" : `by ${authorInWords(name)}`;
}

const clockFields = z.object({
  acknowledgedAt: isoTime.nullable().describe("When a person first worked on it"),
  acknowledgedBy: z.string().nullable().describe("`vendor` for a change of status made there"),
  closedAt: isoTime.nullable().describe("Null if it is open, or was closed before Parapet saw it"),
  closedBy: z.string().nullable().describe("`vendor` if it was closed there"),
  dueAt: isoTime.nullable().describe("The next target that it has to meet, which may have passed"),
  dueTarget: clockTarget.nullable().describe("Which target that is"),
});

export const incident = z
  .object({
    account: z.string(),
    id: z.string(),
    timestamp: isoTime.nullable(),
    lastUpdateTime: isoTime.nullable(),
    threatScore: z.number().nullable(),
    severity,
    category: z.string().nullable(),
    type: z.string().nullable(),
    rule: z.string().nullable(),
    status: z.string().describe("`new`, `viewed`, `closed`, or the vendor's word for another"),
    gone: z.boolean().describe("The vendor dropped it while it was open, so it counts as `closed`"),
    summary: z.string(),
    remediated: z.boolean().nullable(),
    occurrences: z.number().nullable(),
    hosts: z.array(z.string()),
    user: z.string().nullable(),
    assignee: z.string().nullable(),
    disposition: disposition.nullable().describe("Why it was closed, if that was done in Parapet"),
    revision: z.number().describe("Rises when its status or assignee changes"),
    case: z.string().nullable().describe("The id of the case that it is in"),
    caseNumber: z.number().nullable(),
    ...clockFields.shape,
  })
  .meta({ id: "Incident" });
export type Incident = z.infer<typeof incident>;

const incidentIsolation = z.enum(["none", "isolating", "isolated", "partly", "likely"]);
export type IncidentIsolation = z.infer<typeof incidentIsolation>;

export const listedIncident = incident
  .extend({
    isolation: incidentIsolation.describe(
      "Of its devices. `partly` is only some of them, and `likely` is those that match by name",
    ),
  })
  .meta({ id: "ListedIncident" });
export type ListedIncident = z.infer<typeof listedIncident>;

export function statusLabelOf({ status, gone }: Pick<Incident, "status" | "gone">): string {
  return gone ? "Gone at the vendor" : labelOf(statusLabels, status);
}

/** One field of the threat details. `kind` says what the value is, where that is known. */
export const threatField = z
  .object({
    label: z.string(),
    value: z.string(),
    kind: z.enum(["hash", "address", "path", "user", "host", "text"]),
  })
  .meta({ id: "ThreatField" });
export type ThreatField = z.infer<typeof threatField>;

export const entity = z
  .object({
    id: z.string(),
    type: z.enum(["endpoint", "appliance"]).describe("Which commands apply to it"),
    reportedType: z.string().optional().describe("As the vendor gave it, such as `firebox`"),
    name: z.string().nullable(),
    device: z
      .object({
        id: z.string(),
        hostName: z.string(),
        type: z.string(),
        isProtected: z.boolean().describe("The approval rule treats it like a server"),
        isolation: z.string(),
        match: z.enum(["id", "name"]),
      })
      .nullable()
      .describe(
        "Its device. One that matches by name is only likely, and is never acted on unasked",
      ),
    actionPerformed: command.nullable().describe("What was done at the source"),
    recommendedActions: z.array(command),
    threatDetails: z.array(threatField),
  })
  .meta({ id: "Entity" });
export type Entity = z.infer<typeof entity>;

export function entityLabel({ type, reportedType }: Entity): string {
  if (type === "endpoint") return "Endpoint";
  const label = humanize(reportedType ?? "");
  return label === "" || label === "Appliance" ? "Network appliance" : label;
}

export const incidentComment = z
  .object({
    id: z.string(),
    text: z.string().describe("Empty for a change of status with no comment"),
    author: z.string(),
    viaParapet: z.boolean().describe("It was made in Parapet, and not at the vendor"),
    postedBy: z
      .string()
      .nullable()
      .describe("Set if a comment signed by Parapet came from another operator than its access ID"),
    timestamp: isoTime.nullable(),
    newStatus: z.string().nullable().describe("Set if the status changed with this comment"),
    disposition: disposition.nullable(),
    actionId: z.string().nullable(),
  })
  .meta({ id: "Comment" });
export type IncidentComment = z.infer<typeof incidentComment>;

const made = z.object({
  timestamp: isoTime.describe("When Parapet made or saw the change, or when a target was due"),
  by: z.string().nullable().describe("Null for a change at the vendor"),
  rule: ruleRef.optional().describe("Set if `by` is `rule`"),
});

const historyItem = z
  .discriminatedUnion("type", [
    made.extend({ type: z.literal("arrival"), severity }),
    made.extend({ type: z.literal("severity"), from: severity, to: severity }),
    made.extend({ type: z.literal("assignment"), assignee: z.string().nullable() }),
    made.extend({
      type: z.literal("ruleHit"),
      text: z.string().describe("What a rule that started no operation did"),
    }),
    made.extend({ type: z.literal("missedTarget"), target: clockTarget }),
    made.extend({
      type: z.literal("status"),
      status: z.string(),
      disposition: disposition.nullable(),
      reopened: z.boolean(),
      gone: z.boolean(),
    }),
  ])
  .meta({ id: "HistoryItem" });
export type HistoryItem = z.infer<typeof historyItem>;

const listedOn = z.object({
  id: z.string().nullable().describe("Null, as is its name, unless you reach all of its accounts"),
  name: z.string().nullable(),
  indicators: z.array(z.string()),
});

export const incidentDetail = incident
  .extend({
    description: z.string().nullable(),
    updatedBy: z.string().nullable(),
    entities: z.array(entity),
    threatDetails: z.array(threatField),
    events: z.array(z.string()),
    comments: z.array(incidentComment),
    actions: z.array(action),
    liftedBlocks: z
      .array(action)
      .describe("Actions outside this incident that unblocked an address that it had blocked"),
    history: z.array(historyItem).describe("Its changes, from the activity log, oldest first"),
    watchlists: z.array(listedOn).describe("Those that have not ended"),
    unreadable: z.number().describe("How many entities, comments and actions could not be read"),
    raw: z.record(z.string(), z.unknown()).describe("The record as the vendor sent it"),
    stale: z.boolean().describe("True if this is the mirror's copy, and may be out of date"),
    staleReason: z.string().nullable().describe("Why the vendor could not be read"),
    readAt: isoTime.nullable().describe("When the comments and actions were last read"),
  })
  .meta({ id: "IncidentDetail" });
export type IncidentDetail = z.infer<typeof incidentDetail>;

/** An entity's threat details, except those that repeat its name or its incident's. */
export function ownDetailsOf(
  { name, threatDetails }: Entity,
  incident: IncidentDetail,
): ThreatField[] {
  const repeats = (field: ThreatField): boolean =>
    incident.threatDetails.some(
      ({ label, value }) => label === field.label && value === field.value,
    );
  return threatDetails.filter((field) => field.value !== name && !repeats(field));
}

export type OwnField =
  | "gone"
  | "assignee"
  | "disposition"
  | "revision"
  | "case"
  | "caseNumber"
  | keyof z.infer<typeof clockFields>;

/** An incident without Parapet's own fields. */
export type UpstreamIncident = Omit<Incident, OwnField>;

/** The same, plus the values that a search can find it by. */
export interface MirroredIncident extends UpstreamIncident {
  /** The ids of its endpoints, and of those among them that have no name. */
  deviceIds: string[];
  unnamedDeviceIds: string[];
  users: string[];
  hashes: string[];
  addresses: string[];
  otherText: string[];
}
