import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";
import { accountScope } from "@/lib/model/people/people";

export const shiftNote = z
  .object({
    id: z.string(),
    accounts: accountScope.describe("Only those who reach them all may read it"),
    text: z.string().describe("Plain text"),
    author: z.string(),
    writtenAt: isoTime,
  })
  .meta({ id: "ShiftNote" });
export type ShiftNote = z.infer<typeof shiftNote>;
