// The rows of a case's timeline that are not incidents.
import { Activity, History, MessageSquare, Zap, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { OperationStatusBadge } from "@/components/operations/status-badge";
import { authorLabel } from "@/components/ui/author";
import { Badge } from "@/components/ui/badge";
import { LongText } from "@/components/ui/long-text";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { eventPath } from "@/lib/client/paths";
import { actionStatusLabels, commandLabel, parameterText } from "@/lib/model/actions/action";
import type { CaseHistoryItem } from "@/lib/model/cases/case";
import type { OperationEntry, TimelineEntry } from "@/lib/model/cases/timeline";
import { eventActionLabels, eventTitle, eventTypeLabels } from "@/lib/model/events/event";
import { dispositionLabels } from "@/lib/model/incidents/incident";
import { noOutcomes } from "@/lib/model/operations/operation";
import { operationPath } from "@/lib/model/record-paths";
import { counted, labelOf, shortened } from "@/lib/model/text/words";

export type Entry = TimelineEntry | CaseHistoryItem;

export function iconOf({ type }: Entry): LucideIcon {
  if (type === "event") return Activity;
  if (type === "operation" || type === "action") return Zap;
  return type === "comment" || type === "incidentComment" ? MessageSquare : History;
}

function changeWords(change: Exclude<CaseHistoryItem, { type: "comment" }>): string {
  switch (change.type) {
    case "opened":
      return "opened the case";
    case "assignment":
      return change.assignee === null ? "unassigned it" : `assigned it to ${change.assignee}`;
    case "renamed":
      return `renamed it to ${change.title}`;
    case "ticket":
      return change.ticket === null ? "removed the ticket" : `set the ticket to ${change.ticket}`;
    case "added":
      return `added ${counted(change.incidents.length, "incident")}`;
    case "removed":
      return `took out ${counted(change.incidents.length, "incident")}`;
    case "merged":
      return `merged case ${change.case} into it`;
    case "closed":
      return `closed it${change.disposition ? ` as ${dispositionLabels[change.disposition].toLowerCase()}` : ""}`;
    case "reopened":
      return "reopened it";
  }
}

function Aside({ parts }: { parts: (string | null | false)[] }): ReactNode {
  return (
    <span className="text-small text-muted">
      <Untrusted>{parts.filter(Boolean).join(" · ")}</Untrusted>
    </span>
  );
}

function Operation({ entry }: { entry: OperationEntry }): ReactNode {
  const { operation, title, state, steps, requestedBy, rule, reason } = entry;
  const counts = noOutcomes();
  for (const { targets } of steps) for (const { outcome } of targets) counts[outcome] += 1;
  const kind = steps.every((step) => step.kind === "scan") ? "scan" : undefined;
  const text = <Untrusted>{title}</Untrusted>;
  return (
    <>
      {operation === null ? text : <TextLink href={operationPath(operation)}>{text}</TextLink>}{" "}
      <OperationStatusBadge operation={{ state, counts, kind }} />{" "}
      <Aside parts={[authorLabel(requestedBy, rule), reason && shortened(reason, 200)]} />
    </>
  );
}

function Comment({ heading, text }: { heading: string; text: string }): ReactNode {
  return (
    <>
      <Aside parts={[heading]} />
      <div className="whitespace-pre-wrap">
        <LongText>{text}</LongText>
      </div>
    </>
  );
}

interface Props {
  entry: Entry;
  numbers: ReadonlyMap<string, number>;
}

export function EntryText({ entry, numbers }: Props): ReactNode {
  const on = (incident: string | null): string => {
    const number = numbers.get(incident ?? "");
    return number === undefined ? "" : ` on incident ${number}`;
  };
  switch (entry.type) {
    case "operation":
      return <Operation entry={entry} />;
    case "event": {
      const { type, hostName, action } = entry.event;
      return (
        <>
          {/* Quiet, since there are several for each incident. */}
          <Link
            href={eventPath(entry.event)}
            prefetch={false}
            className="mr-1 text-muted underline decoration-muted/40 underline-offset-2 hover:text-ink"
          >
            <Untrusted>{shortened(eventTitle(entry.event), 200)}</Untrusted>
          </Link>{" "}
          <Aside parts={[eventTypeLabels[type], hostName, labelOf(eventActionLabels, action)]} />
        </>
      );
    }
    case "action": {
      const { command, parameters, status, atSource, incidentId, initiatedBy } = entry.action;
      const isDone = status === "performed";
      return (
        <>
          <span className="mr-1">
            <Untrusted>
              {commandLabel(command, isDone ? "done" : "imperative") + on(incidentId)}
            </Untrusted>
          </span>{" "}
          {!isDone && (
            <Badge tone={status === "failed" ? "danger" : "accent"}>
              {labelOf(actionStatusLabels, status)}
            </Badge>
          )}{" "}
          <Aside
            parts={[
              atSource ? "At the source" : initiatedBy,
              shortened(parameterText(parameters), 200),
            ]}
          />
        </>
      );
    }
    case "incidentComment":
      return (
        <Comment
          heading={`${authorLabel(entry.author)} commented${on(entry.incident)}`}
          text={entry.text}
        />
      );
    case "comment":
      return <Comment heading={`${entry.by} commented`} text={entry.text} />;
    default:
      return <Aside parts={[`${authorLabel(entry.by)} ${changeWords(entry)}`]} />;
  }
}
