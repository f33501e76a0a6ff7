// The checks that a change to one incident shares with a change to many.
import type { z } from "zod";
import { emailAddress } from "@/lib/model/people";

export const assignee = emailAddress.nullable().describe("A person's address, or null for nobody");

export function onlyWhenClosing(
  { status, disposition }: { status?: string | undefined; disposition?: string | undefined },
  context: z.RefinementCtx,
): void {
  if (disposition === undefined || status === "closed") return;
  context.addIssue({
    code: "custom",
    path: ["disposition"],
    message: "goes only with the status closed",
  });
}
