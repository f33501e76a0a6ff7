import { readProfile } from "@/lib/db/accounts/profiles";
import type { Db } from "@/lib/db/engine/database";
import { operationActor } from "@/lib/db/operations/operations";
import { findPerson } from "@/lib/db/people/people";
import { readAutomation } from "@/lib/db/rules/automation";
import { storedRules } from "@/lib/db/rules/rules";
import type { Operation } from "@/lib/model/operations/operation";
import { can, covers } from "@/lib/model/people/people";
import { permissionFor, type ActionKind } from "@/lib/model/rules/rule";

const operationKinds: Record<ActionKind, Operation["kind"] | null> = {
  close: "setStatus",
  assign: "assign",
  contain: "contain",
  notify: null,
};

/** What an admin has approved, or has yet to decide, no longer depends on the rule. */
async function ruleRefusal(
  db: Db,
  { id, kind, approvalReason, accounts }: Operation,
  ruleId: string,
): Promise<string | null> {
  if (approvalReason !== null || (await operationActor(db, id)).kind === "clock") return null;
  if ((await readAutomation(db)).paused) return "All rules were paused.";
  const [rule] = await storedRules(db, ruleId);
  if (rule?.mode !== "on") return "Its rule was switched off.";
  const { action, accounts: own } = rule.settings;
  if (kind !== operationKinds[action.kind] || !covers(own, accounts))
    return "Its rule was changed, and no longer does this here.";
  for (const account of kind === "contain" ? accounts : [])
    if (!(await readProfile(db, account)).autoContain)
      return "The account no longer agrees to automatic containment.";
  const owner = await findPerson(db, rule.owner);
  const mayAct =
    owner?.disabled === false && can(owner, permissionFor(action)) && covers(owner.scope, accounts);
  return mayAct ? null : "The owner of its rule no longer has the right to do this.";
}

/** A request is sent in its requester's name. Returns why they no longer have the right, or null. */
export async function requesterRefusal(db: Db, operation: Operation): Promise<string | null> {
  const { id, requestedBy, accounts, rule } = operation;
  if (rule) return ruleRefusal(db, operation, rule.id);
  const person = await findPerson(db, requestedBy);
  if (!person) return null;
  const cause =
    (person.disabled && "has been disabled") ||
    (!can(person, "operations:request") && "may no longer request operations") ||
    (!covers(person.scope, accounts) && "no longer reaches every account that it concerns");
  return cause && (await operationActor(db, id)).kind !== "clock"
    ? `Its requester, ${requestedBy}, ${cause}.`
    : null;
}
