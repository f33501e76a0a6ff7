import { decodePowerShell } from "@/lib/model/incidents/powershell";
import { timelineOf } from "@/components/incidents/timeline-items";
import { commandLabel, parameterText } from "@/lib/model/actions/action";
import {
  dispositionLabels,
  doneBy,
  entityLabel,
  ownDetailsOf,
  severityLabels,
  statusLabelOf,
  targetLabels,
  type Entity,
  type IncidentDetail,
  type ThreatField,
} from "@/lib/model/incidents/incident";
import { mitreNameIfId } from "@/lib/model/incidents/mitre";
import type { IncidentContext } from "@/lib/model/investigation/incident-context";
import type { Operation } from "@/lib/model/operations/operation";
import { incidentPath } from "@/lib/model/record-paths";
import { counted, humanize } from "@/lib/model/text/words";
import { formatDue } from "@/lib/model/time/time-format";
import { contextLines } from "./context-lines";
import {
  code,
  fact,
  line,
  timeIn,
  type Line,
  type Report,
  type Setting,
} from "@/lib/model/reports/report";
import { actionLines, timelineLines } from "./response-lines";

export interface ReportInput {
  incident: IncidentDetail;
  /** For either, a string is the reason why it could not be read. */
  context: IncidentContext | string;
  operations: readonly Operation[] | string;
  /** Why the upstream could not be read just now, if it could not. */
  readFailure?: string | null;
  by: string;
  at: string;
}

function threatLines(fields: readonly ThreatField[]): Line[] {
  return fields.flatMap(({ label, value, kind }) => [
    ...fact(label, code(value), kind === "text" && mitreNameIfId(value)),
    ...fact("Decoded", code(decodePowerShell(value))),
  ]);
}

function entityLine(entity: Entity, incident: IncidentDetail): Line {
  const { id, name, actionPerformed, recommendedActions } = entity;
  return {
    label: entityLabel(entity),
    spans: [{ code: name ?? id }],
    more: [
      ...fact("At the source", actionPerformed && commandLabel(actionPerformed.command, "done")),
      ...threatLines(ownDetailsOf(entity, incident)),
      ...recommendedActions.flatMap(({ command, parameters }) =>
        fact("Recommended", commandLabel(command), code(parameterText(parameters))),
      ),
    ],
  };
}

function isSavedCopy({ incident, readFailure }: ReportInput): boolean {
  return incident.stale || Boolean(readFailure);
}

/** Comes first, because it puts everything after it in doubt. */
function savedCopyLines(setting: Setting, input: ReportInput): Line[] {
  if (!isSavedCopy(input)) return [];
  const { readAt, staleReason } = input.incident;
  const since = readAt === null ? "" : ` from ${timeIn(setting, readAt)}`;
  const warning = `This is a saved copy${since}, and may be out of date.`;
  return fact("Not current", warning, input.readFailure ?? staleReason);
}

function clockLines(setting: Setting, incident: IncidentDetail, now: string): Line[] {
  const { acknowledgedAt, acknowledgedBy, closedAt, closedBy, dueAt, dueTarget } = incident;
  const done = (at: string | null, by: string | null): string | null =>
    at && `${timeIn(setting, at)} ${doneBy(by)}`;
  return [
    ...fact("Acknowledged", done(acknowledgedAt, acknowledgedBy)),
    ...fact("Closed", done(closedAt, closedBy)),
    ...fact(
      "Due",
      dueTarget && `${targetLabels[dueTarget]} by ${timeIn(setting, dueAt)}`,
      dueAt && formatDue(Date.parse(dueAt), Date.parse(now)),
    ),
  ];
}

function heading(setting: Setting, { incident, by, at }: ReportInput): Line[] {
  const { severity, threatScore, disposition, remediated, occurrences } = incident;
  const link = setting.origin + incidentPath(incident);
  const remediation = remediated ? "remediated" : "not remediated";
  return [
    ...fact("Severity", severityLabels[severity] + (threatScore === null ? "" : ` ${threatScore}`)),
    ...fact(
      "Status",
      statusLabelOf(incident),
      disposition && dispositionLabels[disposition],
      remediated === null ? "remediation unknown" : remediation,
    ),
    ...fact("Assignee", code(incident.assignee) ?? "Unassigned"),
    ...fact("Account", setting.accountName(incident.account)),
    ...fact(
      "Detected",
      timeIn(setting, incident.timestamp),
      occurrences !== null && counted(occurrences, "occurrence"),
    ),
    ...clockLines(setting, incident, at),
    ...fact("In Parapet", { link, text: link }),
    ...fact("Report made", [`${timeIn(setting, at)} by `, { code: by }]),
  ];
}

/** Why the actions and the timeline may be incomplete. */
function doubts(input: ReportInput): Line[] {
  const {
    incident: { unreadable },
    operations,
  } = input;
  return [
    isSavedCopy(input) && "There may be comments and actions that could not be read.",
    unreadable > 0 && `${counted(unreadable, "part")} of this incident could not be read.`,
    typeof operations === "string" && `Requests made in Parapet could not be read. ${operations}`,
  ].flatMap((doubt) => fact("Incomplete", doubt));
}

/** Everything that the next shift needs, even without access to Parapet. */
export function incidentReport(setting: Setting, input: ReportInput): Report {
  const { incident, context, operations } = input;
  const { user, threatDetails } = incident;
  const entries = timelineOf(incident, typeof operations === "string" ? [] : operations);
  const actions = [...actionLines(setting, incident.account, entries), ...doubts(input)];
  const sections = [
    { title: "Summary", paragraph: incident.description, lines: [] },
    { title: "Entities", lines: incident.entities.map((entity) => entityLine(entity, incident)) },
    {
      title: "Threat",
      lines: [
        ...fact("Category", incident.category && humanize(incident.category)),
        ...fact("Rule", code(incident.rule)),
        ...fact("Type", code(incident.type)),
        ...fact("User", !threatDetails.some(({ value }) => value === user) && code(user)),
        ...threatLines(threatDetails),
      ],
    },
    {
      title: "Context",
      lines:
        typeof context === "string"
          ? fact("Not known", context)
          : contextLines(setting, incident.account, context),
    },
    { title: "Actions", lines: actions.length > 0 ? actions : [line("No action is on record.")] },
    { title: "Timeline", lines: timelineLines(setting, entries) },
  ];
  return {
    title: `Incident report: ${incident.summary}`,
    lines: [...savedCopyLines(setting, input), ...heading(setting, input)],
    sections: sections.filter(({ paragraph, lines }) => Boolean(paragraph) || lines.length > 0),
  };
}
