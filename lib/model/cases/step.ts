import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";

/** One line of a case's to-do list. */
export const caseStep = z
  .object({
    id: z.enum(["isolate", "isolateOthers", "block", "passwords", "call", "scan", "release"]),
    title: z.string(),
    note: z.string().describe("What is left, or why that is not known"),
    subjects: z.array(z.string()).describe("The hosts, addresses or users that it is about"),
    done: z.boolean(),
    manual: z.boolean().describe("A person ticks it, because Parapet cannot see it"),
    doneAt: isoTime.nullable().describe("When a person ticked it"),
    doneBy: z.string().nullable(),
  })
  .meta({ id: "CaseStep" });
export type CaseStep = z.infer<typeof caseStep>;
