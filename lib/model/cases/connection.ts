import { z } from "zod";

/** An address that an incident's record gives as one end of a connection. */
export const caseConnection = z
  .object({
    incident: z.string(),
    address: z.string(),
    direction: z
      .enum(["in", "out"])
      .describe("`in` if the address is the source, and `out` if it is the destination"),
    occurrences: z.number().nullable().describe("Of the incident"),
  })
  .meta({ id: "CaseConnection" });
export type CaseConnection = z.infer<typeof caseConnection>;
