import { z } from "zod";
import { doubtedList, isoTime } from "@/lib/model/lists/list";
import { fold } from "@/lib/model/search/fold";

export const account = z.object({ id: z.string(), name: z.string() }).meta({ id: "Account" });
export type Account = z.infer<typeof account>;

/** The key of the revision that changes when a person's accessible accounts change. */
export const ACCOUNTS_REVISION = "accounts";

/** Up to this many accounts are named in a line of text. More are summarised. */
export const MAX_NAMED = 4;

export function accountsMatching<Item extends Account>(accounts: Item[], text: string): Item[] {
  const wanted = fold(text.trim());
  return accounts.filter(({ id, name }) => fold(`${name} ${id}`).includes(wanted));
}

export const syncProgress = z
  .object({
    percent: z.number().describe("Of the first read of all the accounts. 100 once it has ended"),
    reading: z.array(z.string()).describe("What is still being read for the first time"),
  })
  .meta({ id: "SyncProgress" });
export type SyncProgress = z.infer<typeof syncProgress>;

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
    lastError: z.string().nullable().describe("Why the latest read failed, if it did"),
    doubted: doubtedList
      .nullable()
      .describe("If its last pass dropped too much to be believed, the list to accept that for"),
    keyNumber: z
      .number()
      .nullable()
      .describe("In one answer, the same for accounts on one API key"),
    callsToday: z
      .number()
      .nullable()
      .describe("Calls made with this account's API key since midnight UTC, of 200,000"),
  })
  .meta({ id: "AccountSync" });
export type AccountSync = z.infer<typeof accountSync>;
