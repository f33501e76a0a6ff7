import { z } from "zod";
import { isoTime } from "./list";

export const account = z.object({ id: z.string(), name: z.string() }).meta({ id: "Account" });
export type Account = z.infer<typeof account>;

export const accountSync = z
  .object({
    account: z.string(),
    resource: z.string(),
    asOf: isoTime.nullable(),
    lastFullPass: isoTime.nullable(),
    incomplete: z.array(z.string()).describe("What is missing, and why"),
    callsToday: z
      .number()
      .nullable()
      .describe("Calls made with this account's API key since midnight UTC"),
  })
  .meta({ id: "AccountSync" });
export type AccountSync = z.infer<typeof accountSync>;

/** Ends the reason for a gap when the upstream refuses a whole service. */
export const licenceHint =
  "The account may have no licence for this service; `parapet doctor` tells more.";
