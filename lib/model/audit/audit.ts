import { z } from "zod";
import { addressField, defineList, isoTime } from "@/lib/model/lists/list";
import { eventLabel, outcomeLabels, viaLabels } from "./audit-labels";

export type AuditEvent =
  | "incident.updated"
  | "incident.commented"
  | "operation.requested"
  | "operation.approved"
  | "operation.rejected"
  | "operation.cancelled"
  | "operation.retried"
  | "isolation.extended"
  | "isolation.ended"
  | "schedule.added"
  | "schedule.changed"
  | "schedule.deleted"
  | "schedule.ran"
  | "riskSettings.changed"
  | "mfa.lookedUp"
  | "mfa.tested"
  | "mfa.started"
  | "mfa.answered"
  | "mfa.cancelled"
  | "mfa.referenceGiven"
  | "grant.started"
  | "grant.verified"
  | "grant.cancelled"
  | "grant.linkOpened"
  | "grant.linkUsed"
  | "webhook.added"
  | "webhook.changed"
  | "webhook.deleted"
  | "webhook.tested"
  | "access.refused"
  | "view.saved"
  | "view.deleted"
  | "sync.started"
  | "sync.accepted"
  | "backup.restored"
  | "connection.added"
  | "connection.tested"
  | "connection.changed"
  | "connection.removed"
  | "account.changed"
  | "person.enabled"
  | "person.added"
  | "person.disabled"
  | "person.passwordChanged"
  | "person.signedIn"
  | "person.signedOut"
  | "person.invited"
  | "person.accessChanged"
  | "person.linkIssued"
  | "person.linkRevoked"
  | "person.ssoReset"
  | "person.linkOpened"
  | "person.linkUsed"
  | "person.preferencesChanged"
  | "person.secondStepAsked"
  | "person.secondStepTried"
  | "security.changed"
  | "change.requested"
  | "change.approved"
  | "change.rejected"
  | "change.lapsed"
  | "token.resumed"
  | "token.revoked"
  | "token.created";

export const auditOutcome = z.enum(["succeeded", "refused", "failed", "unknown"]);
export type AuditOutcome = z.infer<typeof auditOutcome>;

export const auditRecord = z
  .object({
    id: z.string(),
    timestamp: isoTime,
    actor: z.string(),
    via: z.string().describe("`browser`, `token`, `command`, `timer` or `upstream`"),
    address: z.string().nullable(),
    event: z.string(),
    account: z.string().nullable(),
    target: z.string().nullable(),
    reason: z.string().nullable().describe("The note, reason or comment that was given"),
    outcome: auditOutcome,
    details: z.record(z.string(), z.unknown()),
  })
  .meta({ id: "AuditRecord" });
export type AuditRecord = z.infer<typeof auditRecord>;

export const auditList = defineList({
  name: "audit",
  noun: { one: "audit record", many: "audit records" },
  fields: {
    actor: { label: "Who", kind: "text", facet: true, aliases: ["who"] },
    event: { label: "Event", kind: "text", facet: true, facetLabel: eventLabel },
    via: { label: "Via", kind: "choice", choices: viaLabels },
    address: { ...addressField, facet: true },
    id: { label: "Record id", kind: "text" },
    target: { label: "Target", kind: "text" },
    outcome: { label: "Outcome", kind: "choice", choices: outcomeLabels },
    after: { label: "At or after", kind: "time", bound: "after" },
    before: { label: "Before", kind: "time", bound: "before" },
  },
  sorts: ["timestamp"],
  defaultSort: "-timestamp",
  breakdown: "outcome",
});
