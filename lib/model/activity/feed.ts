import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";

export const feedEntry = z
  .object({
    id: z.string().describe("Unique, and the same whenever the entry is read"),
    time: isoTime.describe("When Parapet made or saw the change"),
    account: z.string(),
    kind: z.string().describe("Such as `incident.closed`. Later versions may add kinds"),
    subject: z.object({ type: z.string(), id: z.string() }),
    by: z.string().describe("A person's address, `vendor`, `Parapet`, `rule` or a schedule"),
    backfill: z.boolean().describe("It happened before Parapet was reading the account"),
  })
  .meta({ id: "ActivityEntry" });
export type FeedEntry = z.infer<typeof feedEntry>;
