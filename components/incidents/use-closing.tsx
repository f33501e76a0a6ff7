import { useState, type ReactNode } from "react";
import type { Disposition, Incident } from "@/lib/model/incidents/incident";
import { CloseDialog } from "./close-dialog";
import { useCommentDraft } from "./use-comment-draft";
import { sayDisabledReason, useIncidentChange } from "./use-incident-change";

interface Closing {
  disabledReason: string | false;
  ask: () => void;
  /** To be rendered. */
  dialog: ReactNode;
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
    if (comment === "") return status.change(closed);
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
