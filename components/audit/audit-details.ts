// An audit record's details have no fixed shape. These rules turn any of them into readable lines.
import type { AuditRecord } from "@/lib/model/audit/audit";
import { firstText } from "@/lib/model/audit/audit-labels";
import {
  devicePath,
  incidentPath,
  operationPath,
  rulePath,
  schedulePath,
} from "@/lib/model/record-paths";
import { humanize } from "@/lib/model/text/words";

export interface Detail {
  label: string;
  text: string;
}

export interface Change {
  label: string;
  before: string;
  after: string;
}

/** Fields whose values are codes, such as `falsePositive`, and never text that a person typed. */
const coded = new Set(
  `kind command status disposition outcome verdict method identityCheck role factor severity
   onExpiry events format list mode maxSeverity`.split(/\s+/),
);

function isFields(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function inWords(value: unknown, fieldName: string): string {
  if (Array.isArray(value)) return value.map((one) => inWords(one, fieldName)).join(", ");
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "number") return String(value);
  if (typeof value !== "string") return "";
  if (fieldName === "accounts" && value === "all") return "All accounts";
  return coded.has(fieldName) ? humanize(value) : value;
}

/** One line for each value, however deep. An entry of a list is named by its first field. */
function flatten(value: unknown, path: string[] = []): Detail[] {
  if (isFields(value))
    return Object.entries(value).flatMap(([name, one]) => flatten(one, [...path, name]));
  if (Array.isArray(value) && value.some(isFields)) {
    return value.filter(isFields).flatMap((entry) => {
      const [[fieldName, name] = ["", ""], ...others] = Object.entries(entry);
      return flatten(Object.fromEntries(others), [...path, inWords(name, fieldName)]);
    });
  }
  const label = path
    .filter((name) => name !== "options" && name !== "parameters")
    .map((name) => (name === "q" ? "Search" : humanize(name)))
    .join(": ");
  return [{ label: label || "Value", text: inWords(value, path.at(-1) ?? "") }];
}

/** Only what differs between the details' `before` and `after`. */
export function changesIn({ details }: Pick<AuditRecord, "details">): Change[] {
  const [before, after] = [details.before, details.after].map(
    (side) => new Map(flatten(side).map(({ label, text }) => [label, text])),
  );
  return [...new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])]
    .map((label) => ({ label, before: before?.get(label) ?? "", after: after?.get(label) ?? "" }))
    .filter((change) => change.before !== change.after);
}

/** The details that are not already shown as the reason, the error, the target or a change. */
export function otherDetails(record: AuditRecord): Detail[] {
  const { before, after, error, account, ...others } = record.details;
  const shown = [record.reason, targetLabel(record)];
  const rest = Object.entries(others).filter(([, value]) => !shown.some((one) => one === value));
  return flatten(Object.fromEntries(rest)).filter(({ text }) => text !== "");
}

export function targetLabel({ details, target }: AuditRecord): string | null {
  return firstText(details, "title", "name") ?? target;
}

export interface RecordLink {
  label: string;
  path: string;
}

function targetLink({ event, account, target: id, details }: AuditRecord): RecordLink | false {
  const [area] = event.split(".");
  if (id === null) return false;
  // A request that was refused made no operation, and its target is still the incident, if any.
  const isOperation =
    area === "operation" && (event !== "operation.requested" || "title" in details);
  if (isOperation || event === "isolation.ended")
    return { label: "Open the operation", path: operationPath(id) };
  if (area === "schedule" && event !== "schedule.deleted")
    return { label: "Open the schedule", path: schedulePath(id) };
  if (area === "rule" && event !== "rule.deleted")
    return { label: "Open the rule", path: rulePath(id) };
  if (account === null) return false;
  if (area === "isolation") return { label: "Open the device", path: devicePath({ account, id }) };
  const isIncident = area === "incident" || area === "operation";
  return isIncident && { label: "Open the incident", path: incidentPath({ account, id }) };
}

export function linksOf(record: AuditRecord): RecordLink[] {
  const { account, details } = record;
  const operation = firstText(details, "operationId");
  const rule = firstText(details, "rule");
  const id = isFields(details.options) ? firstText(details.options, "incidentId") : null;
  return [
    targetLink(record),
    operation !== null && { label: "Open the operation", path: operationPath(operation) },
    rule !== null && { label: "Open the rule", path: rulePath(rule) },
    account !== null &&
      id !== null && { label: "Open the incident", path: incidentPath({ account, id }) },
  ].filter((link) => link !== false);
}
