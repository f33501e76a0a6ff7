import {
  AlarmClock,
  CircleCheck,
  Eye,
  Gauge,
  Inbox,
  MessageSquare,
  RotateCcw,
  ShieldBan,
  Siren,
  UserCheck,
  Workflow,
  Zap,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { ActionProgress, ActionStatusBadge } from "@/components/operations/action-progress";
import { OperationStatusBadge } from "@/components/operations/status-badge";
import { StepList } from "@/components/operations/step-list";
import { useActionOperations } from "@/components/operations/use-action-operations";
import { Author } from "@/components/ui/author";
import { Badge } from "@/components/ui/badge";
import { Loading } from "@/components/ui/empty-state";
import { LongText } from "@/components/ui/long-text";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { ServerMessage } from "@/components/ui/vendor-text";
import { getOperation } from "@/lib/api/operations";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useVendorName } from "@/lib/client/use-vendor-name";
import { commandLabel, parameterText, type Action } from "@/lib/model/actions/action";
import {
  dispositionLabels,
  type HistoryItem,
  type IncidentDetail,
} from "@/lib/model/incidents/incident";
import { outcomeWords, type Operation } from "@/lib/model/operations/operation";
import { operationList } from "@/lib/model/operations/operation-list";
import { operationPath } from "@/lib/model/record-paths";
import { authorInWords } from "@/lib/model/rules/rule-ref";
import { timelineOf, type TimelineEntry } from "./timeline-items";
import { changeSentence, commentSentence, type Sentence } from "./timeline-words";

function Headline({ subject, rule, text, disposition }: Sentence): ReactNode {
  return (
    <p>
      {subject !== null && (
        <span className="font-semibold">
          <Author by={subject} rule={rule} />{" "}
        </span>
      )}
      {text !== "" && <ServerMessage>{`${text} `}</ServerMessage>}
      {disposition && <Badge tone="neutral">{dispositionLabels[disposition]}</Badge>}
    </p>
  );
}

function CommentEntry({
  comment,
  reopened,
  rule,
}: Pick<Extract<TimelineEntry, { type: "comment" }>, "comment" | "reopened" | "rule">): ReactNode {
  const { postedBy, text } = comment;
  return (
    <>
      <Headline {...commentSentence(comment, reopened)} rule={rule} />
      {postedBy !== null && (
        <p className="text-warning">
          The name is not verified: this was posted by <Untrusted>{postedBy}</Untrusted>, outside
          Parapet.
        </p>
      )}
      {text !== "" && <LongText>{text}</LongText>}
    </>
  );
}

function Requester({ operation }: { operation: Operation }): ReactNode {
  const { id, requestedBy, rule, approvedBy, endedBy, state } = operation;
  const decided = [
    approvedBy && `, approved by ${approvedBy}`,
    endedBy && `, ${state} by ${authorInWords(endedBy)}`,
  ]
    .filter(Boolean)
    .join("");
  return (
    <p className="text-muted">
      Requested by <Author by={requestedBy} rule={rule} inSentence />
      {decided !== "" && <Untrusted>{decided}</Untrusted>} ·{" "}
      <TextLink href={operationPath(id)}>Receipt</TextLink>
    </p>
  );
}

interface ActionProps {
  action: Action;
  /** The operation that requested it, if one did. */
  operation: Operation | undefined;
}

function headline({ action, operation }: ActionProps): string {
  const { command, status, atSource, initiatedBy } = action;
  if (operation) return operation.title;
  if (atSource)
    return `${commandLabel(command, status === "performed" ? "done" : "imperative")} at the source`;
  return `${commandLabel(command)}${initiatedBy ? ` by ${initiatedBy}` : ""}`;
}

function ActionEntry({ action, operation }: ActionProps): ReactNode {
  const { status, error, responder, result, history } = action;
  const title = headline({ action, operation });
  const subject = parameterText(action.parameters);
  return (
    <>
      <p>
        <Untrusted>{title}</Untrusted> <ActionStatusBadge status={status} />
      </p>
      {!title.includes(subject) && (
        <p className="font-mono text-small/5 text-muted">
          <LongText>{subject}</LongText>
        </p>
      )}
      {error && (
        <p className="text-danger">
          <LongText>{error}</LongText>
        </p>
      )}
      {operation && <Requester operation={operation} />}
      {(responder !== null || result !== null || history.length > 0) && (
        <details>
          <summary className="w-fit cursor-pointer py-0.5 text-muted -outline-offset-2 hover:text-ink">
            Details
          </summary>
          <ActionProgress action={action} />
        </details>
      )}
    </>
  );
}

/** A request that has no action to show yet, or never will. */
function OperationEntry({ operation }: { operation: Operation }): ReactNode {
  const [target] = operation.targets;
  const withVendor = useVendorName();
  const remarks = [
    target?.outcome === "unknown" && outcomeWords.unknown.meaning,
    withVendor(target?.detail ?? ""),
    operation.note,
  ].filter(Boolean);
  return (
    <>
      <p>
        <Untrusted>{operation.title}</Untrusted> <OperationStatusBadge operation={operation} />
      </p>
      {remarks.length > 0 && (
        <p>
          <LongText>{remarks.join("\n")}</LongText>
        </p>
      )}
      <Requester operation={operation} />
    </>
  );
}

/** The receipt of a containment, step by step. */
function ContainmentEntry({ operation: listed }: { operation: Operation }): ReactNode {
  const isCutShort = listed.targets.length < listed.targetCount;
  const { data: whole, error } = useApiQuery(
    getOperation,
    { params: { id: listed.id } },
    { enabled: isCutShort, follows: operationList.name },
  );
  const operation = isCutShort ? whole : listed;
  const remarks = [listed.reason, listed.note].filter(Boolean);
  return (
    <>
      <p>
        <span className="font-semibold">Containment{listed.retryOf && ", retried"}</span>{" "}
        <OperationStatusBadge operation={listed} />
      </p>
      <LongText>{remarks.join("\n")}</LongText>
      <div className="my-1">
        {operation ? <StepList operation={operation} /> : <Untrusted>{listed.title}</Untrusted>}
      </div>
      {error && <p className="text-warning">Its steps could not be read. {error.message}</p>}
      <Requester operation={listed} />
    </>
  );
}

function statusIcon(status: string, reopened: boolean): LucideIcon {
  if (reopened) return RotateCcw;
  return status === "closed" ? CircleCheck : Eye;
}

function changeIcon(change: HistoryItem): LucideIcon {
  if (change.type === "status") return statusIcon(change.status, change.reopened);
  const icons = {
    arrival: Inbox,
    severity: Gauge,
    assignment: UserCheck,
    ruleHit: Workflow,
    missedTarget: AlarmClock,
  };
  return icons[change.type];
}

function describeEntry(entry: TimelineEntry): { icon: LucideIcon; content: ReactNode } {
  switch (entry.type) {
    case "detection": {
      const where = entry.hosts.length > 0 ? ` on ${entry.hosts.join(", ")}` : "";
      return { icon: Siren, content: <LongText>{`Detected${where}`}</LongText> };
    }
    case "change":
      return {
        icon: changeIcon(entry.change),
        content: <Headline {...changeSentence(entry.change)} />,
      };
    case "action":
      return {
        icon: Zap,
        content: <ActionEntry action={entry.action} operation={entry.operation} />,
      };
    case "operation":
      return entry.operation.kind === "contain"
        ? { icon: ShieldBan, content: <ContainmentEntry operation={entry.operation} /> }
        : { icon: Zap, content: <OperationEntry operation={entry.operation} /> };
    case "comment": {
      const { comment, reopened, rule } = entry;
      const icon =
        comment.newStatus === null ? MessageSquare : statusIcon(comment.newStatus, reopened);
      return { icon, content: <CommentEntry comment={comment} reopened={reopened} rule={rule} /> };
    }
  }
}

interface Props {
  incident: IncidentDetail;
  isReading: boolean;
}

export function Timeline({ incident, isReading }: Props): ReactNode {
  const { operations, error } = useActionOperations(incident.account, incident.id);
  return (
    <>
      <ol aria-label="Timeline">
        {timelineOf(incident, operations).map((entry) => {
          const { icon: Icon, content } = describeEntry(entry);
          return (
            <li key={entry.key} className="flex gap-2 py-1.5">
              <Icon className="mt-0.75 text-muted" />
              <div className="min-w-0 flex-1 overflow-y-clip wrap-anywhere">{content}</div>
              <span className="shrink-0 text-small/5 text-muted">
                <Time value={entry.timestamp} as="brief" />
              </span>
            </li>
          );
        })}
      </ol>
      {error && (
        <p className="text-warning">
          There may be requests that could not be read. {error.message}
        </p>
      )}
      {incident.stale &&
        (isReading ? (
          <Loading>Reading comments and actions…</Loading>
        ) : (
          <p className="text-warning">There may be comments and actions that could not be read.</p>
        ))}
    </>
  );
}
