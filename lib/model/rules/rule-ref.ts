import { z } from "zod";

/**
 * What records of one account store as the author of a rule's work. A rule's name and reason may
 * mention any of its accounts, so they are looked up for each reader.
 */
export const BY_RULE = "rule";

export const ruleRef = z
  .object({
    id: z.string(),
    name: z.string().nullable().describe("Null unless you reach all of its accounts"),
    reason: z.string().nullable(),
  })
  .meta({ id: "RuleRef" });
export type RuleRef = z.infer<typeof ruleRef>;

/** Words for who did something, to follow "by". Leave `rule` out of what is written for a customer. */
export function authorInWords(by: string, rule?: RuleRef | null): string {
  if (by !== BY_RULE) return by;
  return rule?.name ? `the rule “${rule.name}”` : "a rule";
}
