import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { getOperation } from "@/lib/api/operations";
import { useCan, useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { Operation } from "@/lib/model/operation";
import { operationList } from "@/lib/model/operation-list";
import { unsentCount } from "@/lib/model/operation-standing";
import { ApproveDialog, CancelDialog, RejectDialog, RetryDialog } from "./decision-dialogs";
import { useRequestObstacle } from "./use-request-action";

const dialogs = {
  approve: ApproveDialog,
  reject: RejectDialog,
  cancel: CancelDialog,
  retry: RetryDialog,
};

/** A retry that was stopped before anything was sent does not count. */
function useWasRetried({ retriedAs }: Operation): boolean {
  const { data: retry } = useApiQuery(
    getOperation,
    { params: { id: retriedAs ?? "" }, query: { targetLimit: 0 } },
    { enabled: retriedAs !== null, follows: operationList.name },
  );
  return retry !== undefined && retry.counts.cancelled < retry.targetCount;
}

/** What can still be done about an operation. */
export function Decisions({ operation }: { operation: Operation }): ReactNode {
  const { state, counts, requestedBy } = operation;
  const [open, setOpen] = useState<keyof typeof dialogs>();
  const isOwn = useMe().email === requestedBy;
  const isApprover = useCan("operations:approve");
  const obstacle = useRequestObstacle();
  const decides = isApprover && state === "awaitingApproval";
  const isStoppable = counts.pending > 0 && (state === "running" || state === "awaitingApproval");
  const notYours = !isOwn && !isApprover && `Only ${requestedBy} or an admin may cancel this.`;
  const stillSending = unsentCount(operation) > 0 && "Wait until this has ended, or cancel it.";
  const retried = useWasRetried(operation) && "This has been retried. See the retry's receipt.";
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
          <Button unavailable={obstacle || notYours} onClick={() => setOpen("cancel")}>
            Cancel…
          </Button>
        )
      )}
      {counts.failed > 0 && (
        <Button unavailable={obstacle || stillSending || retried} onClick={() => setOpen("retry")}>
          Retry failed…
        </Button>
      )}
      {OpenDialog && <OpenDialog operation={operation} onClose={() => setOpen(undefined)} />}
    </div>
  );
}
