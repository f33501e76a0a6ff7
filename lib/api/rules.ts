import { z } from "zod";
import { limits } from "@/lib/model/limits";
import { isoTime, recordKey } from "@/lib/model/lists/list";
import { webhook } from "@/lib/model/notifications/webhook";
import { hit } from "@/lib/model/rules/hit";
import { rulePreview } from "@/lib/model/rules/preview";
import {
  automationSettings,
  rule,
  RULE_HISTORY_DAYS,
  ruleAction,
  ruleCaps,
  ruleMode,
} from "@/lib/model/rules/rule";
import { hitList, ruleList } from "@/lib/model/rules/rule-lists";
import { typedText } from "@/lib/model/text/typed-text";
import { accountLimit, momentInTime } from "./inputs";
import { listPage, listQuery, listRoute } from "./list-route";
import { route } from "./route";

const effect = {
  q: z.string().trim().min(1, "is empty, and would match every incident"),
  accounts: accountLimit.describe('"all" is all that you reach'),
  action: ruleAction,
};

const ruleInput = z.strictObject({
  name: z.string().trim().min(1, "is empty").max(200, "is longer than 200 characters"),
  ...effect,
  mode: ruleMode.optional().describe("By default `observe`"),
  reason: typedText.min(1, "is empty"),
  expiresAt: momentInTime.nullish().describe("For a close rule, by default in 90 days"),
  acknowledge: z
    .boolean()
    .optional()
    .describe("Needed to switch on a close rule that would have hidden a true positive"),
});
export type RuleInput = z.infer<typeof ruleInput>;

export const listRules = listRoute({
  path: "/rules",
  summary: "List the rules whose accounts you all reach",
  permission: "rules:read",
  list: ruleList,
  item: rule,
});

export const getRule = route({
  method: "GET",
  path: "/rules/{id}",
  summary: "One rule",
  permission: "rules:read",
  response: rule,
});

export const previewRule = route({
  method: "POST",
  path: "/rules/preview",
  summary: "What a rule would have done, with the same guards",
  permission: "rules:read",
  readsOnly: true,
  body: z.strictObject({
    ...effect,
    days: z
      .int("must be a whole number")
      .min(1, "must be at least 1")
      .max(400, "must be at most 400")
      .default(RULE_HISTORY_DAYS),
  }),
  response: rulePreview,
});

export const listClosable = route({
  method: "POST",
  path: "/rules/open-matches",
  summary: "The open incidents that a close rule would close, as targets for `POST /operations`",
  permission: "rules:read",
  readsOnly: true,
  body: z.strictObject(effect),
  response: z.object({
    items: z.array(recordKey.extend({ revision: z.number() })).describe("At most 10,000"),
    total: z.number(),
  }),
});

export const listRuleDestinations = route({
  method: "GET",
  path: "/rules/destinations",
  summary: "The destinations that your rules may notify",
  permission: "rules:manage",
  response: z.object({
    items: z.array(webhook.pick({ id: true, name: true, format: true, accounts: true })),
  }),
});

const change = { permission: "rules:manage", response: rule } as const;

export const addRule = route({
  ...change,
  method: "POST",
  path: "/rules",
  summary: "Add a rule. A warning that is not acknowledged is a 409",
  audit: "rule.added",
  idempotent: true,
  body: ruleInput,
  status: 201,
});

export const editRule = route({
  ...change,
  method: "PATCH",
  path: "/rules/{id}",
  summary: "Change a rule. Anything but stopping it makes you its owner",
  audit: "rule.changed",
  body: ruleInput.partial().extend({
    revision: z.int().optional().describe("As you saw it. A stale one is a 409"),
  }),
});

export const deleteRule = route({
  ...change,
  method: "DELETE",
  path: "/rules/{id}",
  summary: "Delete a rule. Its operations stay, and still name it",
  audit: "rule.deleted",
});

export const listRuleHits = route({
  method: "GET",
  path: "/rules/{id}/hits",
  summary: "List the incidents that a rule matched, and what came of each",
  permission: "rules:read",
  list: hitList,
  query: listQuery,
  response: listPage(hit),
});

const undoable = z.object({
  items: z.array(
    recordKey.extend({ label: z.string(), at: isoTime, revision: z.number().optional() }),
  ),
  total: z.number().describe(`At most ${limits.operationTargets} of them are listed`),
  changedSince: z.number().describe("Left out, because they were reopened or released already"),
});

export const getRuleUndo = route({
  method: "GET",
  path: "/rules/{id}/undo",
  summary: "What a rule did in a period that still stands, as targets for `POST /operations`",
  permission: "rules:read",
  query: z.object({ from: momentInTime.optional(), to: momentInTime.optional() }),
  response: z.object({ closed: undoable, isolated: undoable }),
});

const automation = automationSettings.extend({
  pendingCaps: ruleCaps.nullable().describe("Higher caps that wait for a second admin"),
});

export const getAutomation = route({
  method: "GET",
  path: "/automation",
  summary: "Whether all rules are paused, and their caps",
  permission: "rules:read",
  response: automation,
});

export const editAutomation = route({
  method: "PATCH",
  path: "/automation",
  summary: "Pause all rules or, as an admin, resume them or change their caps",
  permission: "rules:pause",
  audit: "automation.changed",
  body: z.strictObject({ paused: z.boolean(), ...ruleCaps.shape }).partial(),
  response: automation,
});
