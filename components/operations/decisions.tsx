import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useCan, useMe } from "@/lib/client/me";
import { unsentCount } from "@/lib/client/operation-status";
import type { Operation, Outcome } from "@/lib/model/operations/operation";
import {
  ApproveDialog,
  CancelDialog,
  RejectDialog,
  ResendDialog,
  RetryDialog,
} from "./decision-dialogs";
import { useRequestDisabledReason } from "./use-request-action";

const dialogs = {
  approve: ApproveDialog,
  reject: RejectDialog,
  cancel: CancelDialog,
  retry: RetryDialog,
  resend: ResendDialog,
};

/** What can still be done about an operation. */
export function Decisions({ operation }: { operation: Operation }): ReactNode {
  const { state, counts, requestedBy, retriedAs, targets } = operation;
  const [open, setOpen] = useState<keyof typeof dialogs>();
  const isOwn = useMe().email === requestedBy;
  const isApprover = useCan("operations:approve");
  const disabledReason = useRequestDisabledReason();
  const decides = isApprover && state === "awaitingApproval";
  const isStoppable = state === "awaitingApproval" || (state === "running" && counts.pending > 0);
  const notYours = !isOwn && !isApprover && `Only ${requestedBy} or an admin may cancel this.`;
  const stillSending = unsentCount(operation) > 0 && "Wait until this has ended, or cancel it.";
  const canRetry = (wanted: Outcome): boolean =>
    targets.some(({ outcome, retryable }) => retryable && outcome === wanted);
  const retried =
    !canRetry("failed") &&
    (retriedAs === null
      ? "A newer change has superseded every target that failed."
      : "This has been retried. See the retry's receipt.");
  const OpenDialog = open && dialogs[open];
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {decides && (
        <Button
          variant="primary"
          unavailable={isOwn && "Nobody approves their own request."}
          onClick={() => setOpen("approve")}
        >
          Approve…
        </Button>
      )}
      {decides && !isOwn ? (
        <Button onClick={() => setOpen("reject")}>Reject…</Button>
      ) : (
        isStoppable && (
          <Button unavailable={disabledReason || notYours} onClick={() => setOpen("cancel")}>
            Cancel…
          </Button>
        )
      )}
      {counts.failed > 0 && (
        <Button
          unavailable={disabledReason || stillSending || retried}
          onClick={() => setOpen("retry")}
        >
          Retry failed…
        </Button>
      )}
      {canRetry("unknown") && (
        <Button unavailable={disabledReason || stillSending} onClick={() => setOpen("resend")}>
          Retry unchanged…
        </Button>
      )}
      {OpenDialog && <OpenDialog operation={operation} onClose={() => setOpen(undefined)} />}
    </div>
  );
}
