import { z } from "zod";
import { caseDetail } from "@/lib/model/cases/case";
import { caseStep } from "@/lib/model/cases/step";
import { caseTimeline } from "@/lib/model/cases/timeline";
import { limits } from "@/lib/model/limits";
import { missingData } from "@/lib/model/lists/list";
import { route } from "@/lib/api/route";

export const getCaseSteps = route({
  method: "GET",
  path: "/accounts/{account}/cases/{id}/steps",
  summary: "A case's to-do list, after asking the vendor how its unfinished scans have gone",
  permission: "incidents:read",
  response: z.object({
    items: z.array(caseStep),
    incomplete: z.array(missingData).describe("Why a scan could not be read"),
  }),
});

export const tickCaseStep = route({
  method: "PATCH",
  path: "/accounts/{account}/cases/{id}/steps/{step}",
  summary: "Tick a step that Parapet cannot see, or take the tick away",
  description: "Only for a step that is `manual`. A tick acknowledges the case.",
  permission: "incidents:triage",
  audit: "case.stepTicked",
  body: z.strictObject({
    done: z.boolean(),
    subjects: z
      .array(z.string())
      .max(limits.operationTargets, "is too long")
      .optional()
      .describe("The step's, as you saw them. It stays open for any that it has gained since"),
  }),
  response: caseDetail,
});

export const getCaseTimeline = route({
  method: "GET",
  path: "/accounts/{account}/cases/{id}/timeline",
  summary: "The events, operations, actions and comments around a case's incidents",
  permission: "incidents:read",
  response: caseTimeline,
});

export const getCaseReport = route({
  method: "GET",
  path: "/accounts/{account}/cases/{id}/report",
  summary: "The write-up of a case for its customer",
  permission: "incidents:read",
  query: z.object({
    format: z.enum(["pdf", "markdown"], "must be pdf or markdown").default("pdf"),
  }),
  produces: ["application/pdf", "text/markdown"],
  response: z.string(),
});
