import { useState, type ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Dialog } from "@/components/ui/dialog";
import { KeyHint } from "@/components/ui/key-hint";
import { Untrusted } from "@/components/ui/untrusted";
import type { Disposition, Incident } from "@/lib/model/incidents/incident";
import { dispositionChoices, onDispositionKey } from "./disposition-keys";
import { useCommentDraft } from "./use-comment-draft";
import { sayDisabledReason, useIncidentChange } from "./use-incident-change";

interface Closing {
  disabledReason: string | false;
  ask: () => void;
  /** To be rendered. */
  dialog: ReactNode;
}

const meanings: Record<Disposition, string> = {
  truePositive: "A real threat",
  falsePositive: "The detection was wrong",
  benign: "Real, but expected",
  duplicate: "Handled elsewhere",
};

interface CloseDialogProps {
  account: string;
  summary: string;
  /** What is typed in the comment box, which is sent too. */
  comment: string;
  onChoose: (disposition: Disposition) => void;
  onCancel: () => void;
}

/** Asks why one incident is closed. Choosing submits at once, since it can be undone. */
function CloseDialog({
  account,
  summary,
  comment,
  onChoose,
  onCancel,
}: CloseDialogProps): ReactNode {
  return (
    <Dialog title="Close as" size="small" onClose={onCancel} onKeyDown={onDispositionKey(onChoose)}>
      <p className="-mt-2 line-clamp-2 shrink-0 wrap-anywhere text-muted">
        <AccountMention id={account} after=" · " />
        <Untrusted>{summary}</Untrusted>
      </p>
      {comment !== "" && (
        <p className="line-clamp-3 shrink-0 wrap-anywhere">
          <span className="text-muted">With your comment:</span>{" "}
          <Untrusted>{comment.slice(0, 500)}</Untrusted>
        </p>
      )}
      <div className="-mx-2 overflow-y-auto">
        {dispositionChoices.map(({ value, label, key }) => (
          <button
            key={value}
            type="button"
            aria-keyshortcuts={key}
            className="flex h-9 w-full items-center gap-2.5 rounded-md px-2 -outline-offset-2 hover:bg-hover"
            // The second half of a double click on Close may land here.
            onClick={({ detail }) => detail < 2 && onChoose(value)}
          >
            <KeyHint>{key}</KeyHint>
            <span className="mr-auto font-medium">{label}</span>{" "}
            <span className="text-muted">{meanings[value]}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}

/** Calls `moveOn` at once: the outcome comes as a toast, however slow the upstream is. */
export function useClosing(incident: Incident, moveOn: (() => void) | undefined): Closing {
  const status = useIncidentChange(incident, "status");
  const [isAsking, setAsking] = useState(false);
  const disabledReason =
    status.disabledReason || (incident.status === "closed" && "It is closed already.");
  const draft = useCommentDraft(incident);
  const comment = draft.isBusy ? "" : draft.text.trim();

  async function close(disposition: Disposition): Promise<void> {
    const closed = { status: "closed", disposition } as const;
    if (comment === "") {
      status.change(closed);
      return;
    }
    if (draft.idempotencyKey === undefined || draft.disposition === disposition)
      return draft.send(closed);
    // It may have been posted already, and only the very same request cannot post it twice.
    await draft.send();
    status.change(closed);
  }

  return {
    disabledReason,
    ask: () => (disabledReason ? sayDisabledReason(disabledReason) : setAsking(true)),
    dialog: isAsking && (
      <CloseDialog
        account={incident.account}
        summary={incident.summary}
        comment={comment}
        onCancel={() => setAsking(false)}
        onChoose={(disposition) => {
          setAsking(false);
          void close(disposition);
          moveOn?.();
        }}
      />
    ),
  };
}
