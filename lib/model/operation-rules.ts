import { commandLabel } from "./action";
import type { ActionPlan } from "./action-plan";
import { ruleOf } from "./commands";
import { dispositionLabels, statusLabels } from "./incident";
import type { Deed } from "./operation";
import type { Permission } from "./people";
import { HOUR, MINUTE } from "./time";
import { counted } from "./words";

export const REQUEST_LAPSES_AFTER = 24 * HOUR;
/** Past this, what was decided may no longer be what is wanted. */
export const SEND_WITHIN = 15 * MINUTE;

/** Who may act, on every path. Answers why an admin must approve first, or null if none need. */
export function approvalReason(permissions: readonly Permission[], deed: Deed): string | null {
  if (deed.kind !== "action" || permissions.includes("operations:unattended")) return null;
  const { command, ownEntity } = deed.options;
  if (!ownEntity) return "It acts on the whole account.";
  if (command === "isolate") return "It isolates a device that may be a server.";
  if (command === "unIsolate") return "It releases a device from isolation.";
  return null;
}

/** What an action acts on, in a few words. */
export function actionSubject({ parameters, entityName, entityId }: ActionPlan): string {
  const { address, srcAddr, dstAddr } = parameters;
  if (typeof address === "string") return address;
  if (typeof srcAddr === "string" && typeof dstAddr === "string") return `${srcAddr} → ${dstAddr}`;
  return entityName ?? entityId ?? "the account";
}

/** Also the words of the button that requests it. */
export function deedTitle(deed: Deed, targetCount: number): string {
  const incidents = counted(targetCount, "incident");
  switch (deed.kind) {
    case "setStatus": {
      const { status, disposition } = deed.options;
      if (status !== "closed") return `Set ${incidents} to ${statusLabels[status]}`;
      return `Close ${incidents}${disposition ? ` as ${dispositionLabels[disposition].toLowerCase()}` : ""}`;
    }
    case "assign": {
      const { assignee } = deed.options;
      return assignee ? `Assign ${incidents} to ${assignee}` : `Unassign ${incidents}`;
    }
    case "action": {
      const { command } = deed.options;
      const takesObject = command === "isolate" || ruleOf(command)?.on === "appliance";
      return `${commandLabel(command)}${takesObject ? "" : " on"} ${actionSubject(deed.options)}`;
    }
  }
}

/** Deeds with the same subject undo each other, so a newer one supersedes an unsent older one. */
export function subjectOf(deed: Deed, targetId: string): string | null {
  if (deed.kind !== "action") return `${deed.kind}:${targetId}`;
  const { command, entityId } = deed.options;
  return entityId && (command === "isolate" || command === "unIsolate")
    ? `isolation:${entityId}`
    : null;
}
