import { z } from "zod";

/** An address that an incident's record gives as one end of a connection. */
export const traffic = z
  .object({
    incident: z.string(),
    address: z.string(),
    end: z.enum(["source", "destination"]),
    occurrences: z.number().nullable().describe("Of the incident"),
  })
  .meta({ id: "CaseTraffic" });
export type Traffic = z.infer<typeof traffic>;
