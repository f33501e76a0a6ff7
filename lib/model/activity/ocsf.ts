// An incident's entry as a Detection Finding of the Open Cybersecurity Schema Framework 1.8.
import { z } from "zod";
import { severityLabels, type Disposition, type Severity } from "@/lib/model/incidents/incident";
import { incidentPath } from "@/lib/model/record-paths";
import type { FeedEntry } from "./feed";
import type { IncidentEntry } from "./activity";

const CLASS_UID = 2004;

export const detectionFinding = z
  .object({
    class_uid: z.literal(CLASS_UID),
    class_name: z.string(),
    category_uid: z.literal(2),
    category_name: z.string(),
    activity_id: z.number().describe("1 create, 2 update, 3 close"),
    activity_name: z.string(),
    type_uid: z.number(),
    type_name: z.string(),
    time: z.number().describe("Epoch milliseconds"),
    severity_id: z.number(),
    severity: z.string(),
    status_id: z.number(),
    status: z.string(),
    verdict_id: z.number().optional(),
    verdict: z.string().optional(),
    assignee: z.object({ name: z.string() }).optional(),
    finding_info: z.object({
      uid: z.string().describe("The incident's id"),
      title: z.string(),
      src_url: z.string(),
    }),
    metadata: z.object({
      version: z.string(),
      product: z.object({ name: z.string(), vendor_name: z.string() }),
      profiles: z.array(z.string()),
      uid: z.string().describe("The entry's id"),
      event_code: z.string().describe("The entry's kind"),
      tenant_uid: z.string().describe("The account's id"),
    }),
    unmapped: z.object({
      by: z.string(),
      backfill: z.boolean(),
      threatScore: z.number().optional(),
    }),
  })
  .meta({ id: "DetectionFinding" });
export type DetectionFinding = z.infer<typeof detectionFinding>;

type Caption = readonly [id: number, name: string];

const activities: Record<IncidentEntry["kind"], Caption> = {
  "incident.created": [1, "Create"],
  "incident.changed": [2, "Update"],
  "incident.assigned": [2, "Update"],
  "incident.commented": [2, "Update"],
  "incident.reopened": [2, "Update"],
  "incident.targetMissed": [2, "Update"],
  "incident.closed": [3, "Close"],
};

const severityIds: Record<Severity, number> = {
  unknown: 0,
  low: 2,
  medium: 3,
  high: 4,
  critical: 5,
};

const statuses = new Map<string, Caption>([
  ["new", [1, "New"]],
  ["viewed", [2, "In Progress"]],
  ["closed", [4, "Resolved"]],
]);
const OTHER = 99;

const verdicts: Record<Disposition, Caption> = {
  falsePositive: [1, "False Positive"],
  truePositive: [2, "True Positive"],
  benign: [5, "Benign"],
  duplicate: [10, "Duplicate"],
};

/** Uses nothing of the incident as it is now, so that an entry reads the same every time. */
export function toDetectionFinding(
  { kind, time, account, subjectId, backfill, facts }: IncidentEntry,
  { id, by }: Pick<FeedEntry, "id" | "by">,
  origin: string,
): DetectionFinding {
  const [activityId, activityName] = activities[kind];
  const [statusId, status] = statuses.get(facts.status) ?? [OTHER, facts.status];
  const verdict = facts.disposition && verdicts[facts.disposition];
  return {
    class_uid: CLASS_UID,
    class_name: "Detection Finding",
    category_uid: 2,
    category_name: "Findings",
    activity_id: activityId,
    activity_name: activityName,
    type_uid: CLASS_UID * 100 + activityId,
    type_name: `Detection Finding: ${activityName}`,
    time,
    severity_id: severityIds[facts.severity],
    severity: severityLabels[facts.severity],
    status_id: statusId,
    status,
    ...(verdict && { verdict_id: verdict[0], verdict: verdict[1] }),
    ...(facts.assignee !== null && { assignee: { name: facts.assignee } }),
    finding_info: {
      uid: subjectId,
      title: facts.summary,
      src_url: origin + incidentPath({ account, id: subjectId }),
    },
    metadata: {
      version: "1.8.0",
      product: { name: "Parapet", vendor_name: "Parapet" },
      // The verdict and the assignee belong to this profile.
      profiles: ["incident"],
      uid: id,
      event_code: kind,
      tenant_uid: account,
    },
    unmapped: {
      by,
      backfill,
      ...(facts.threatScore !== null && { threatScore: facts.threatScore }),
    },
  };
}
