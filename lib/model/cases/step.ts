import { z } from "zod";

/** One line of a case's to-do list. */
export const caseStep = z
  .object({ id: z.string(), title: z.string(), done: z.boolean() })
  .meta({ id: "CaseStep" });
export type CaseStep = z.infer<typeof caseStep>;
