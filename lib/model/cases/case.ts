import { z } from "zod";
import { disposition, incident } from "@/lib/model/incidents/incident";
import { isoTime } from "@/lib/model/lists/list";
import { caseSummary } from "./case-summary";
import { reason } from "./reason";
import { caseResponse } from "./response";
import { caseStep } from "./step";

export const caseTitle = z
  .string()
  .trim()
  .min(1, "is empty")
  .max(200, "is longer than the limit of 200 characters")
  .regex(/^\P{Cc}*$/u, "must be one line of text");

/** It stands in the subject of a mail as it was typed, so it can hold nothing but a reference. */
export const ticketReference = z
  .string()
  .trim()
  .min(1, "is empty")
  .max(60, "is longer than the limit of 60 characters")
  .regex(/^[\w #.:/()[\]-]*$/, "may hold only letters, digits, spaces and # . : / - _ ( ) [ ]")
  .refine((text) => !/\/\/|www\./i.test(text), "must be a reference, and not a link");

export const caseIncident = incident
  .pick({
    id: true,
    timestamp: true,
    threatScore: true,
    severity: true,
    status: true,
    summary: true,
    hosts: true,
    user: true,
  })
  .extend({
    devices: z.array(z.string()).describe("The `key` of each device that it was detected on"),
    because: z.array(reason),
  })
  .meta({ id: "CaseIncident" });
export type CaseIncident = z.infer<typeof caseIncident>;

export const caseDevice = z
  .object({
    key: z.string().describe("Its id, or its name if it is not in the inventory"),
    id: z.string().nullable().describe("Null if it is not in the inventory"),
    hostName: z.string(),
    type: z.string(),
    isolation: z.string(),
    lastSeen: isoTime.nullable(),
    match: z
      .enum(["id", "name", "link"])
      .describe("An incident gives its id or only its name, or it is known only from a link"),
    onlyByText: z.boolean().describe("Nothing but text that an attacker could choose ties it in"),
  })
  .meta({ id: "CaseDevice" });
export type CaseDevice = z.infer<typeof caseDevice>;

const made = z.object({ id: z.string(), timestamp: isoTime, by: z.string() });
const incidentIds = z.array(z.string());

export const caseHistoryItem = z
  .discriminatedUnion("type", [
    made.extend({ type: z.literal("opened") }),
    made.extend({ type: z.literal("comment"), text: z.string() }),
    made.extend({ type: z.literal("assignment"), assignee: z.string().nullable() }),
    made.extend({ type: z.literal("renamed"), title: z.string() }),
    made.extend({ type: z.literal("ticket"), ticket: z.string().nullable() }),
    made.extend({ type: z.literal("added"), incidents: incidentIds }),
    made.extend({ type: z.literal("removed"), incidents: incidentIds }),
    made.extend({ type: z.literal("merged"), case: z.string() }),
    made.extend({
      type: z.literal("closed"),
      disposition: disposition.nullable(),
      operation: z.string().nullable(),
    }),
    made.extend({ type: z.literal("reopened") }),
  ])
  .meta({ id: "CaseHistoryItem" });
export type CaseHistoryItem = z.infer<typeof caseHistoryItem>;

/** A case with all that is in it. It holds its own account alone. */
const caseContents = caseSummary.extend({
  incidents: z.array(caseIncident).describe("Oldest first"),
  devices: z.array(caseDevice).describe("In the order in which they were first seen"),
  history: z.array(caseHistoryItem).describe("Comments and changes, oldest first"),
  followedBy: z.array(z.string()).describe("The cases that continue or follow it"),
  closeOperation: z.string().nullable().describe("The operation that closes its incidents"),
});
export type CaseContents = z.infer<typeof caseContents>;

export const caseDetail = caseContents
  .extend({
    response: caseResponse,
    steps: z.array(caseStep),
    alsoIn: z
      .array(
        z.object({
          account: z.string(),
          incidentCount: z.number(),
          q: z.string().describe("The search that lists those incidents"),
        }),
      )
      .describe("Other accounts of yours whose open incidents have a hash or address of its links"),
  })
  .meta({ id: "CaseDetail" });
export type CaseDetail = z.infer<typeof caseDetail>;
