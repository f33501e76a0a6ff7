import { z } from "zod";
import { clockTarget, disposition, severity } from "@/lib/model/incidents/incident";
import { isoTime } from "@/lib/model/lists/list";

export const caseStatus = z.enum(["open", "closed"]);
export type CaseStatus = z.infer<typeof caseStatus>;
export const caseStatusLabels: Record<CaseStatus, string> = { open: "Open", closed: "Closed" };

export const caseSummary = z
  .object({
    account: z.string(),
    id: z.string(),
    number: z.number().describe("No two cases have the same, even in different accounts"),
    title: z.string(),
    renamed: z
      .boolean()
      .describe("A person chose the title, so it no longer follows the incidents"),
    status: caseStatus,
    disposition: disposition.nullable(),
    severity: severity.describe("Of its worst incident"),
    threatScore: z.number().nullable(),
    assignee: z.string().nullable(),
    ticket: z.string().nullable(),
    incidentCount: z.number(),
    openIncidentCount: z.number(),
    deviceCount: z.number(),
    firstAt: isoTime.describe("When its first incident was detected"),
    lastAt: isoTime.describe("When its last incident was detected"),
    openedAt: isoTime,
    acknowledgedAt: isoTime.nullable().describe("When a person first worked on it"),
    acknowledgedBy: z.string().nullable(),
    closedAt: isoTime.nullable(),
    closedBy: z.string().nullable(),
    dueAt: isoTime.nullable().describe("The next target among its open incidents"),
    dueTarget: clockTarget.nullable(),
    continues: z.string().nullable().describe("The case that was too old or too large to grow"),
    follows: z.string().nullable().describe("The closed case that its incidents are linked to"),
    revision: z.number().describe("Rises when it changes or gains an incident, not at a comment"),
  })
  .meta({ id: "Case" });
export type Case = z.infer<typeof caseSummary>;
