// What all of a rule's actions share while it fires in one account.
import { randomUUID } from "node:crypto";
import { saveAuditRecord } from "@/lib/db/audit/audit";
import type { LinkedAccount } from "@/lib/db/connections/connections";
import type { Transacting } from "@/lib/db/engine/database";
import type { NewHit } from "@/lib/db/rules/hits";
import type { StoredRule } from "@/lib/db/rules/rules";
import type { Incident } from "@/lib/model/incidents/incident";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { actorLabel, type Actor } from "@/lib/model/people/actor";
import { soleAccount } from "@/lib/model/people/people";
import { guardWords, type Guard } from "@/lib/model/rules/hit";
import { toIso } from "@/lib/model/time/time";
import type { ActorContext } from "@/lib/server/core/context";
import type { Plan } from "@/lib/server/core/operations/request";
import type { Services } from "@/lib/server/core/services";
import type { NoticeDraft } from "@/lib/server/notifications/notice-draft";
import type { Directory } from "./readiness";

export interface RuleRun {
  /** With the owner's rights, in this account alone. */
  context: Transacting<ActorContext>;
  rule: StoredRule;
  account: LinkedAccount;
  directory: Directory;
}

export type Decision = Omit<NewHit, "ruleId" | "action">;

export interface Result {
  hits: Decision[];
  notices: NoticeDraft[];
}

export function leftAlone(rule: StoredRule, incident: Incident, guard: Guard): Decision {
  const left = rule.mode === "observe" ? "Would have left it alone" : "Left it alone";
  return { incident, decided: "skipped", guard, reason: `${left}, because ${guardWords[guard]}.` };
}

/** For a notice of one account. The name of a rule with other accounts may mention them. */
export function nameInNotice({ settings }: StoredRule, { accounts }: Directory): string {
  const isOnlyHere = soleAccount(settings.accounts) !== null || accounts.length === 1;
  return isOnlyHere ? `Rule “${settings.name}”` : "A rule";
}

const TARGETS_AUDITED = 100;

/** In the transaction of the operation, so that neither exists without the other. */
export function auditOperation(
  { db, now }: Transacting<Services>,
  { actor, ruleId, account }: { actor: Actor; ruleId: string; account: string },
  id: string,
  { spec, targets, reason }: Plan,
): Promise<void> {
  const labels = [...new Set(targets.map(({ label }) => label))].slice(0, TARGETS_AUDITED);
  return saveAuditRecord(db, {
    id: randomUUID(),
    timestamp: toIso(now()),
    event: "operation.requested",
    outcome: "succeeded",
    actor: actorLabel(actor),
    via: actor.kind === "rule" ? "rule" : "timer",
    address: null,
    account,
    target: id,
    details: {
      title: specTitle(spec, targets.length),
      kind: spec.kind,
      reason,
      rule: ruleId,
      targets: labels,
    },
  });
}
