import { z } from "zod";
import { isoTime } from "./list";

export const account = z.object({ id: z.string(), name: z.string() }).meta({ id: "Account" });
export type Account = z.infer<typeof account>;

export const accountSync = z
  .object({
    account: z.string(),
    resource: z.string(),
    label: z.string(),
    switchedOff: z.boolean().describe("The account is set not to have this service"),
    everySeconds: z
      .number()
      .describe("How often it is read. Many accounts on one key stretch this"),
    asOf: isoTime.nullable(),
    lastFullPass: isoTime.nullable(),
    incomplete: z.array(z.string()).describe("What is missing, and why"),
    callsToday: z
      .number()
      .nullable()
      .describe("Calls made with this account's API key since midnight UTC, of 200,000"),
  })
  .meta({ id: "AccountSync" });
export type AccountSync = z.infer<typeof accountSync>;

/** Ends the reason for a gap when the upstream refuses a whole service. */
export const licenceHint =
  "The account may have no licence for this service; `parapet doctor` tells more.";
