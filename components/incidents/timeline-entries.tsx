import { CircleCheck, Eye, MessageSquare, Siren, Zap, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { LongText } from "@/components/ui/long-text";
import { Untrusted } from "@/components/ui/untrusted";
import { actionStatusLabels, commandLabel, type Action } from "@/lib/model/action";
import { statusLabels, type IncidentComment } from "@/lib/model/incident";
import type { TimelineEntry } from "@/lib/model/timeline";
import { labelOf } from "@/lib/model/words";

const actionTones = new Map<string, Tone>([
  ["inProgress", "accent"],
  ["performed", "neutral"],
  ["failed", "danger"],
]);

function CommentEntry({ comment }: { comment: IncidentComment }): ReactNode {
  const { author, postedBy, newStatus, text } = comment;
  return (
    <>
      <p>
        <span className="font-semibold">
          <Untrusted>{author}</Untrusted>
        </span>
        {newStatus !== null && (
          <Untrusted>{` set the status to ${labelOf(statusLabels, newStatus)}`}</Untrusted>
        )}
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

function ActionEntry({ action }: { action: Action }): ReactNode {
  const { command, parameters, status, atSource, initiatedBy, error } = action;
  const isDone = atSource && status === "performed";
  const subjects = Object.values(parameters).filter(
    (value) => typeof value === "string" || typeof value === "number",
  );
  return (
    <>
      <p>
        <Untrusted>{commandLabel(command, isDone ? "done" : "deed")}</Untrusted>
        {atSource
          ? " at the source"
          : initiatedBy && <Untrusted>{` by ${initiatedBy}`}</Untrusted>}{" "}
        <Badge tone={actionTones.get(status) ?? "warning"}>
          <Untrusted>{labelOf(actionStatusLabels, status)}</Untrusted>
        </Badge>
      </p>
      {subjects.length > 0 && (
        <p className="font-mono text-small/5 text-muted">
          <LongText>{subjects.join(" ")}</LongText>
        </p>
      )}
      {error && (
        <p className="text-danger">
          <LongText>{error}</LongText>
        </p>
      )}
    </>
  );
}

export function describeEntry(entry: TimelineEntry): { icon: LucideIcon; content: ReactNode } {
  switch (entry.type) {
    case "detection": {
      const where = entry.hosts.length > 0 ? ` on ${entry.hosts.join(", ")}` : "";
      return { icon: Siren, content: <LongText>{`Detected${where}`}</LongText> };
    }
    case "action":
      return { icon: Zap, content: <ActionEntry action={entry.action} /> };
    case "comment": {
      const { newStatus } = entry.comment;
      const icon = newStatus === null ? MessageSquare : newStatus === "closed" ? CircleCheck : Eye;
      return { icon, content: <CommentEntry comment={entry.comment} /> };
    }
  }
}
