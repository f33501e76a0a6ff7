import {
  CircleCheck,
  Eye,
  MessageSquare,
  ShieldBan,
  Siren,
  UserCheck,
  Zap,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { LongText } from "@/components/ui/long-text";
import { Untrusted } from "@/components/ui/untrusted";
import {
  dispositionLabels,
  statusLabels,
  type Assignment,
  type IncidentComment,
} from "@/lib/model/incidents/incident";
import { labelOf } from "@/lib/model/text/words";
import { ActionEntry, ContainmentEntry, OperationEntry } from "./response-entries";
import type { TimelineEntry } from "./timeline-items";

function CommentEntry({ comment }: { comment: IncidentComment }): ReactNode {
  const { author, postedBy, newStatus, disposition, text } = comment;
  return (
    <>
      <p>
        <span className="font-semibold">
          <Untrusted>{author}</Untrusted>
        </span>
        {newStatus !== null && (
          <Untrusted>{` set the status to ${labelOf(statusLabels, newStatus)}`}</Untrusted>
        )}{" "}
        {disposition !== null && <Badge tone="neutral">{dispositionLabels[disposition]}</Badge>}
      </p>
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

function AssignmentEntry({ by, assignee }: Assignment): ReactNode {
  const assigned = assignee === by ? "took it" : `assigned it to ${assignee}`;
  return (
    <p>
      <span className="font-semibold">
        <Untrusted>{by}</Untrusted>
      </span>{" "}
      <Untrusted>{assignee === null ? "unassigned it" : assigned}</Untrusted>
    </p>
  );
}

export function describeEntry(entry: TimelineEntry): { icon: LucideIcon; content: ReactNode } {
  switch (entry.type) {
    case "detection": {
      const where = entry.hosts.length > 0 ? ` on ${entry.hosts.join(", ")}` : "";
      return { icon: Siren, content: <LongText>{`Detected${where}`}</LongText> };
    }
    case "assignment":
      return { icon: UserCheck, content: <AssignmentEntry {...entry.assignment} /> };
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
      const { newStatus } = entry.comment;
      const icon = newStatus === null ? MessageSquare : newStatus === "closed" ? CircleCheck : Eye;
      return { icon, content: <CommentEntry comment={entry.comment} /> };
    }
  }
}
