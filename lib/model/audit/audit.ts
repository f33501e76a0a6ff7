import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";

export type AuditEvent =
  | "incident.updated"
  | "incident.commented"
  | "case.created"
  | "case.updated"
  | "case.incidentsAdded"
  | "case.incidentRemoved"
  | "case.merged"
  | "case.stepTicked"
  | "operation.requested"
  | "operation.approved"
  | "operation.rejected"
  | "operation.cancelled"
  | "operation.retried"
  | "isolation.extended"
  | "isolation.ended"
  | "rule.added"
  | "rule.changed"
  | "rule.deleted"
  | "automation.changed"
  | "watchlist.added"
  | "watchlist.changed"
  | "watchlist.deleted"
  | "exploitedFlaws.uploaded"
  | "exploitedFlaws.downloadChanged"
  | "report.requested"
  | "report.retried"
  | "report.deleted"
  | "report.sendRequested"
  | "report.mailed"
  | "schedule.added"
  | "schedule.changed"
  | "schedule.deleted"
  | "schedule.ran"
  | "riskSettings.changed"
  | "acceptedRisk.added"
  | "acceptedRisk.ended"
  | "shiftNote.written"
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
  | "demo.attackStarted"
  | "connection.added"
  | "connection.tested"
  | "connection.changed"
  | "connection.removed"
  | "account.changed"
  | "accountProfile.changed"
  | "accountTargets.applied"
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
  | "branding.changed"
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
    via: z.string().describe("`browser`, `token`, `command`, `timer`, `rule` or `upstream`"),
    token: z
      .object({ id: z.string(), name: z.string() })
      .nullable()
      .describe("The API token that was used"),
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
