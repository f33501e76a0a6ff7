// Closing, assigning and notifying.
import { dispositionLabels, severityLabels, type Incident } from "@/lib/model/incidents/incident";
import { incidentPath } from "@/lib/model/record-paths";
import type { RuleAction } from "@/lib/model/rules/rule";
import { capitalised, sentences } from "@/lib/model/text/words";
import { actorOf } from "@/lib/server/core/context";
import { startOperation } from "@/lib/server/core/operations/request";
import { planBulkChange } from "@/lib/server/incidents/bulk";
import type { NoticeDraft } from "@/lib/server/notifications/notice-draft";
import { auditOperation, nameInNotice, type Result, type RuleRun } from "./run";

type Action = Exclude<RuleAction, { kind: "contain" }>;

/** To follow "would have". */
function inWords(action: Action): string {
  if (action.kind === "notify") return "sent a notice";
  if (action.kind === "assign") return `assigned it to ${action.assignee}`;
  return `closed it as ${dispositionLabels[action.disposition].toLowerCase()}`;
}

function noticeOf(
  { rule, directory }: RuleRun,
  addressee: string,
  incident: Incident,
): NoticeDraft {
  const { account, id, summary, severity, hosts } = incident;
  return {
    key: `rule:${rule.id}:${account}:${id}`,
    event: "ruleFired",
    addressee,
    subject: { type: "incident", id },
    accounts: [account],
    title: `${nameInNotice(rule, directory)} matched: ${summary}`,
    text: sentences(
      `${severityLabels[severity]} severity.`,
      hosts.length > 0 && `On ${hosts.join(", ")}.`,
    ),
    path: incidentPath(incident),
  };
}

/** For incidents that have passed the guards. */
export async function triage(
  run: RuleRun,
  action: Action,
  incidents: readonly Incident[],
): Promise<Result> {
  const { context, rule, account } = run;
  const words = inWords(action);
  if (rule.mode === "observe" || incidents.length === 0) {
    const reason = `Would have ${words}.`;
    return {
      hits: incidents.map((incident) => ({ incident, decided: "observed", guard: null, reason })),
      notices: [],
    };
  }
  const done = { decided: "done", guard: null, reason: `${capitalised(words)}.` } as const;
  if (action.kind === "notify") {
    return {
      hits: incidents.map((incident) => ({ ...done, incident })),
      notices: incidents.map((incident) => noticeOf(run, action.webhook, incident)),
    };
  }
  const targets = incidents.map(({ id }) => ({ account: account.id, id }));
  const plan = await planBulkChange(
    context,
    action.kind === "close"
      ? {
          kind: "setStatus",
          options: { status: "closed", disposition: action.disposition },
          targets,
          reason: "Closed by a rule.",
        }
      : {
          kind: "assign",
          options: { assignee: action.assignee },
          targets,
          reason: "Assigned by a rule.",
        },
  );
  const operationId = await startOperation(context.db, context, plan, {});
  await auditOperation(
    context,
    { actor: actorOf(context), ruleId: rule.id, account: account.id },
    operationId,
    plan,
  );
  return {
    hits: incidents.map((incident, position) => ({
      ...done,
      incident,
      target: { operationId, position },
    })),
    notices: [],
  };
}
