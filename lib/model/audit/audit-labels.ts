import { humanize } from "@/lib/model/text/words";
import type { AuditEvent } from "./audit";

/** Only for events whose name would not make a good label. */
const eventLabels: Readonly<Record<string, string>> = {
  "access.refused": "Read refused",
  "incident.commented": "Comment added",
  "case.incidentsAdded": "Incidents added to a case",
  "case.incidentRemoved": "Incident taken out of a case",
  "isolation.extended": "Isolation's end moved",
  "isolation.ended": "Isolation reached its end",
  "automation.changed": "Pause or caps of rules changed",
  "report.sendRequested": "Report released for sending",
  "schedule.ran": "Schedule run",
  "mfa.lookedUp": "MFA user looked up",
  "mfa.tested": "MFA login tested",
  "mfa.started": "MFA challenge sent",
  "mfa.answered": "MFA challenge answered",
  "mfa.cancelled": "MFA challenge cancelled",
  "mfa.referenceGiven": "Caller's reference checked",
  "grant.started": "Forgot-token access started",
  "grant.verified": "Forgot-token code entered",
  "grant.cancelled": "Forgot-token access cancelled",
  "grant.linkOpened": "Forgot-token link opened",
  "grant.linkUsed": "Forgot-token link used",
  "person.passwordChanged": "Password changed",
  "person.signedIn": "Sign-in",
  "person.signedOut": "Sign-out",
  "person.secondStepAsked": "Password accepted, second step asked",
  "person.secondStepTried": "Second step tried",
  "person.accessChanged": "Access changed",
  "person.linkIssued": "One-time link issued",
  "person.linkRevoked": "One-time link revoked",
  "person.ssoReset": "Single sign-on reset",
  "person.linkOpened": "One-time link opened",
  "person.linkUsed": "One-time link used",
  "person.preferencesChanged": "Preferences changed",
  "security.changed": "Security settings changed",
  "branding.changed": "Provider’s name or logo changed",
  "change.requested": "Change sent for approval",
  "sync.accepted": "Missing records accepted as gone",
  "backup.restored": "Backup restored",
  "token.created": "API token created",
  "token.resumed": "API token resumed",
  "token.revoked": "API token revoked",
} satisfies Partial<Record<AuditEvent, string>>;

export function eventLabel(event: string): string {
  const label = Object.hasOwn(eventLabels, event) ? eventLabels[event] : undefined;
  return label ?? humanize(event.replaceAll(".", " "));
}

export const outcomeLabels = {
  succeeded: "Succeeded",
  refused: "Refused",
  failed: "Failed",
  unknown: "Unknown",
};

export const viaLabels = {
  browser: "Browser",
  token: "API token",
  command: "Command line",
  timer: "Timer",
  rule: "Rule",
  upstream: "Vendor",
};

/** The first of these fields of a record's details that holds text. */
export function firstText(details: Record<string, unknown>, ...names: string[]): string | null {
  const texts = names.map((field) => details[field]).filter((one) => typeof one === "string");
  return texts.find((text) => text !== "") ?? null;
}

/** Whoever decides on a request gives their own reason as a note, so that comes first. */
export function reasonIn(details: Record<string, unknown>): string | null {
  return firstText(details, "note", "reason", "comment");
}
