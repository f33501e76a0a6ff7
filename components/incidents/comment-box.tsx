import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useCan } from "@/lib/client/me";
import { statusLabels, type Incident } from "@/lib/model/incidents/incident";
import { CommentForm } from "./comment-form";
import { dispositionChoices } from "./disposition-keys";
import { useCommentDraft, type DraftStatus } from "./use-comment-draft";
import { readOnlyReason } from "./use-incident-change";

const choices: (DraftStatus & { label: string })[] = [
  { label: "Keep the status" },
  { label: `Set to ${statusLabels.new}`, status: "new" },
  { label: `Set to ${statusLabels.viewed}`, status: "viewed" },
  ...dispositionChoices.map(({ value, label }) => ({
    label: `Close as ${label.toLowerCase()}`,
    status: "closed" as const,
    disposition: value,
  })),
];

interface CommentStatusProps extends DraftStatus {
  disabled: boolean;
  onChange: (choice: DraftStatus) => void;
}

/** The status to set together with a comment. */
function CommentStatus({ status, disposition, disabled, onChange }: CommentStatusProps): ReactNode {
  return (
    <select
      aria-label="Status to set with it"
      className="mr-auto h-7.5 min-w-0 field px-1.5"
      disabled={disabled}
      value={choices.find((one) => one.status === status && one.disposition === disposition)?.label}
      onChange={({ target }) => {
        const choice = choices[target.selectedIndex];
        onChange({ status: choice?.status, disposition: choice?.disposition });
      }}
    >
      {choices.map(({ label }) => (
        <option key={label}>{label}</option>
      ))}
    </select>
  );
}

interface Props {
  incident: Incident;
  /** If given, the box takes the focus, and then calls this. */
  focusRequest: (() => void) | undefined;
}

function IncidentComment({ incident, focusRequest }: Props): ReactNode {
  const draft = useCommentDraft(incident);
  const { status, disposition, isBusy, edit, send } = draft;
  return (
    <CommentForm
      draft={draft}
      onEdit={(text) => edit({ text })}
      onSend={() => void send()}
      focusRequest={focusRequest}
    >
      <CommentStatus status={status} disposition={disposition} disabled={isBusy} onChange={edit} />
    </CommentForm>
  );
}

export function CommentBox(props: Props): ReactNode {
  if (useCan("incidents:triage")) return <IncidentComment {...props} />;
  return (
    <p className="flex items-center gap-2 border-t px-5 py-3 text-muted">
      <Lock />
      {readOnlyReason}
    </p>
  );
}
