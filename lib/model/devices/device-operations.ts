import { z } from "zod";
import { device } from "./device";

/** What a person should know of a device before acting on it. */
export const deviceImpact = device
  .pick({
    account: true,
    id: true,
    hostName: true,
    type: true,
    platform: true,
    users: true,
    lastSeen: true,
    isolation: true,
    protection: true,
    attention: true,
    rebootRequested: true,
    configurationId: true,
  })
  .extend({
    isProtected: z.boolean().describe("The approval rule treats it like a server"),
    sharesAddressWith: z
      .enum(["parapet", "browser"])
      .nullable()
      .describe("It has the address of Parapet's own host, or of whoever is asking"),
    isolatedSince: z.string().nullable().describe("Null unless it was isolated through Parapet"),
    openIncidents: z.number().nullable().describe("Null for a person who may not read incidents"),
  })
  .meta({ id: "DeviceImpact" });
export type DeviceImpact = z.infer<typeof deviceImpact>;

const candidate = device.pick({
  account: true,
  id: true,
  hostName: true,
  domain: true,
  ipAddress: true,
  lastSeen: true,
});
export type Candidate = z.infer<typeof candidate>;

/** The part of a host list that a person chose to have read. Both count from 1. */
export interface HostListPart {
  sheet?: number | undefined;
  column?: number | undefined;
}

const hostDoubt = z.enum(["several", "otherDomain", "cutShort"]);
export type HostAmbiguity = z.infer<typeof hostDoubt>;

export const hostMatches = z.object({
  matched: z.array(candidate.extend({ input: z.string() })),
  ambiguous: z.array(
    z.object({ input: z.string(), candidates: z.array(candidate), doubt: hostDoubt }),
  ),
  unmatched: z.array(z.string()),
  columns: z
    .array(z.string())
    .describe("If it is a table, its headings, or letters where it has none"),
  column: z.number().nullable().describe("The one that was read, counting from 1"),
  sheets: z
    .array(z.string())
    .describe("If it is a workbook, its visible sheets that hold anything"),
  sheet: z.number().nullable().describe("The one that was read, counting from 1"),
  notes: z.array(z.string()).describe("What else was left unread"),
});
export type HostMatches = z.infer<typeof hostMatches>;
