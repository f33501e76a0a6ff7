// Inputs that several routes share.
import { z } from "zod";
import { limits } from "@/lib/model/limits";
import { emailAddress } from "@/lib/model/people/people";
import { formatCount } from "@/lib/model/text/words";

export const flag = z.stringbool({ error: "must be true or false" });

/** As epoch milliseconds. It must name its zone, because a guess could be hours out. */
export const momentInTime = z.iso
  .datetime({ offset: true, error: "must be a time with its zone, such as 2026-03-01T09:30:00Z" })
  .transform((text) => Date.parse(text));

export const id = z.string().min(1, "is empty").max(256, "is too long");

const tooManyTargets = `is past the limit of ${formatCount(limits.operationTargets)}`;

export const optionalTargets = z
  .array(z.object({ account: id, id }))
  .max(limits.operationTargets, tooManyTargets);

export const targets = optionalTargets.min(1, "is empty");

export const otherAccounts = z
  .array(id)
  .max(limits.operationTargets, tooManyTargets)
  .optional()
  .describe("Accounts that the reason also speaks of. Only those who reach them all may read it");

export const revision = z
  .int()
  .nonnegative()
  .describe("The incident's, as you saw it. If it has been changed since, it is left alone");

export const incidentTargets = z
  .array(z.object({ account: id, id, revision: revision.optional() }))
  .max(limits.operationTargets, tooManyTargets)
  .min(1, "is empty");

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

/** The length of a period. */
export function days(...allowed: number[]): z.ZodPipe<z.ZodCoercedNumber, z.ZodLiteral<number>> {
  const error = `must be one of ${allowed.join(", ")}`;
  return z.coerce.number(error).pipe(z.literal(allowed, error));
}

/** A key of a table of labels. */
export function oneOf(labels: object): z.ZodLiteral<string> {
  const keys = Object.keys(labels);
  return z.literal(keys, `must be one of ${keys.join(", ")}`);
}

export const accountLimit = z.union(
  [z.literal("all"), z.array(id).min(1, "needs at least one account").max(1_000)],
  'must be "all", or a list of account ids',
);
