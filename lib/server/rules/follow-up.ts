// What happens after a rule has acted: its operations end, and what it closed may turn out to matter.
import type { Transacting } from "@/lib/db/engine/database";
import { targetsWith } from "@/lib/db/operations/operation-targets";
import { findOperation } from "@/lib/db/operations/operations";
import { followFailedTarget, markReopened } from "@/lib/db/rules/hits";
import { noteRuleProgress, operationsOfRules, storedRules, updateRule } from "@/lib/db/rules/rules";
import { stillClosed } from "@/lib/db/rules/undo";
import type { Entry } from "@/lib/model/activity/activity";
import { isWorse } from "@/lib/model/incidents/incident";
import { actorLabel, clockActor } from "@/lib/model/people/actor";
import { canAccess } from "@/lib/model/people/people";
import { operationPath } from "@/lib/model/record-paths";
import { counted, sentences } from "@/lib/model/text/words";
import { storeOperation, type Plan } from "@/lib/server/core/operations/request";
import type { Services } from "@/lib/server/core/services";
import type { NoticeDraft } from "@/lib/server/notifications/notice-draft";
import { auditOperation } from "./run";

/** The close itself counts too, since the incident may have changed during its call. */
function mayOutgrow(entry: Entry): boolean {
  return (
    entry.subjectType === "incident" &&
    (entry.facts.before?.severity !== undefined ||
      (entry.kind === "incident.closed" && entry.by.kind === "rule"))
  );
}

/**
 * Reopens what a rule closed if its severity has risen, or it has joined an open case. Parapet does
 * this itself, so it also happens while rules are paused.
 */
export async function reopenOutgrown(
  services: Transacting<Services>,
  account: string,
  entries: readonly Entry[],
): Promise<void> {
  const { db, now } = services;
  const idsOf = (test: (entry: Entry) => boolean): string[] => [
    ...new Set(entries.filter(test).map(({ subjectId }) => subjectId)),
  ];
  const caseIds = idsOf(({ kind }) =>
    ["case.opened", "case.changed", "case.reopened"].includes(kind),
  );
  const outgrown = (await stillClosed(db, account, idsOf(mayOutgrow), caseIds)).filter(
    ({ hit, incident }) => incident.inOpenCase || isWorse(incident.severity, hit.severity),
  );
  for (const ruleId of new Set(outgrown.map(({ hit }) => hit.ruleId))) {
    const targets = outgrown
      .filter(({ hit }) => hit.ruleId === ruleId)
      .map(({ hit, incident }) => ({
        account,
        id: hit.id,
        label: hit.summary,
        stateSeen: String(incident.revision),
      }));
    const reason = "A rule had closed this, and it has since risen in severity or joined a case.";
    const plan: Plan = { spec: { kind: "setStatus", options: { status: "new" } }, reason, targets };
    const by = { actor: clockActor, ruleId };
    const id = await storeOperation(db, now(), {
      ...plan,
      ...by,
      requestedBy: actorLabel(clockActor),
      approvalReason: null,
    });
    await auditOperation(services, { ...by, account }, id, plan);
    await markReopened(
      db,
      ruleId,
      account,
      targets.map((target) => target.id),
    );
  }
}

/** Keeps each rule's last error. Returns a notice for each failure that leaves a threat in place. */
export async function followOperations(
  { db, now }: Transacting<Services>,
  account: string,
  entries: readonly Entry[],
): Promise<NoticeDraft[]> {
  const decided = entries.filter(
    ({ kind }) => kind === "operation.ended" || kind === "operation.approved",
  );
  const ids = await operationsOfRules(
    db,
    decided.map(({ subjectId }) => subjectId),
  );
  if (ids.length > 0) await noteRuleProgress(db, account);
  const notices: NoticeDraft[] = [];
  for (const id of ids) {
    const operation = await findOperation(db, "all", id, 0);
    if (!operation?.rule || operation.state !== "finished") continue;
    const failed = await targetsWith(db, id, ["failed", "unknown"]);
    const failure =
      failed[0] &&
      sentences(
        `${operation.title}: ${counted(failed.length, "target")} failed, or got no response.`,
        failed[0].detail,
      );
    const [rule] = await storedRules(db, operation.rule.id);
    // Whoever reads a rule may not reach an account that it no longer has.
    if (rule && canAccess(rule.settings.accounts, account))
      await updateRule(db, rule.id, {
        failure: failure ?? null,
        failedAt: failure ? now() : null,
      });
    if (operation.kind === "contain")
      for (const target of failed)
        if (target.subject !== null) await followFailedTarget(db, target);
    const reopens = operation.kind === "setStatus" && operation.options.status !== "closed";
    if (!failure || (operation.kind !== "contain" && !reopens)) continue;
    notices.push({
      key: `rule:${id}:failed`,
      event: reopens ? "ruleStopped" : "ruleFired",
      subject: { type: "operation", id },
      accounts: [account],
      title: reopens
        ? "An incident that a rule closed could not be reopened"
        : "A containment by a rule did not fully succeed",
      text: failure,
      path: operationPath(id),
    });
  }
  return notices;
}
