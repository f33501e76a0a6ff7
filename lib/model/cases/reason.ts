import { z } from "zod";

export const reasonKind = z.enum(["device", "hash", "address", "domain", "user", "file", "person"]);

/** Why an incident is in its case. */
export const reason = z
  .object({
    kind: reasonKind,
    value: z.string().describe("What the two share, or the address of the person who added it"),
    incident: z.string().optional().describe("The incident that it is linked to"),
    device: z.string().optional().describe("For `device`: the id of that device"),
    byText: z.literal(true).optional().describe("The tie is text that an attacker could choose"),
  })
  .meta({ id: "CaseReason" });
export type Reason = z.infer<typeof reason>;
