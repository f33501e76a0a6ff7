import { useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Author } from "@/components/ui/author";
import { Button } from "@/components/ui/button";
import { Fact } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import {
  approveOperation,
  cancelOperation,
  getOperation,
  rejectOperation,
  retryOperation,
} from "@/lib/api/operations";
import { call } from "@/lib/client/call";
import { useCan, useMe } from "@/lib/client/me";
import { unsentCount } from "@/lib/client/operation-status";
import { statusOf } from "@/lib/client/request";
import { useApiMutation, type ApiMutation } from "@/lib/client/use-api-mutation";
import { queryKeyOf } from "@/lib/client/use-api-query";
import type { Operation, Outcome } from "@/lib/model/operations/operation";
import { narrowedTo } from "@/lib/model/operations/operation-steps";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { problem } from "@/lib/model/problem";
import { counted } from "@/lib/model/text/words";
import { announceOperation } from "./announce";
import { ApprovalNotice, ChangedSince } from "./approval-notice";
import { ConfirmDialog } from "./confirm-dialog";
import { SpecPreview, viewOf } from "./spec-summary";
import { NamedTargets, StepList } from "./step-list";
import { useRequestDisabledReason } from "./use-request-action";

interface DecisionProps {
  operation: Operation;
  onClose: () => void;
}

type NotedRoute = typeof rejectOperation | typeof cancelOperation;

function useDecision<R extends NotedRoute | typeof approveOperation | typeof retryOperation>(
  route: R,
  { id }: Operation,
): ApiMutation<R> {
  const client = useQueryClient();
  const queryKey = queryKeyOf(getOperation, { params: { id } });
  return useApiMutation(route, {
    subject: `operation ${id}`,
    purpose: route.path,
    onResponse: () => client.invalidateQueries({ queryKey }),
  });
}

function useNotedDecision(
  route: NotedRoute,
  operation: Operation,
): (note: string) => Promise<boolean> {
  const { send } = useDecision(route, operation);
  return async (note) => (await send({ params: { id: operation.id }, body: { note } })) !== null;
}

function Request({ operation }: { operation: Operation }): ReactNode {
  return (
    <SpecPreview spec={operation} accounts={operation.accounts}>
      <Fact label="Requested by">
        <Author by={operation.requestedBy} rule={operation.rule} />
      </Fact>
      <Fact label="Reason">
        <LongText>{operation.reason}</LongText>
      </Fact>
    </SpecPreview>
  );
}

/** A rule may add devices to its request. What is approved is only what this dialog has shown. */
function ApproveDialog({ operation: live, onClose }: DecisionProps): ReactNode {
  const [shown, setShown] = useState(live);
  const operation = live.revision === shown.revision ? live : shown;
  const { effect, isDangerous } = viewOf(operation);
  const { send } = useDecision(approveOperation, operation);

  async function approve(note: string): Promise<boolean> {
    const params = { id: shown.id };
    try {
      return (await send({ params, body: { note, revision: shown.revision } })) !== null;
    } catch (error) {
      const latest = statusOf(error) === 409 && (await call(getOperation, { params }));
      if (!latest || latest.state !== "awaitingApproval" || latest.revision === shown.revision)
        throw error;
      setShown(latest);
      throw problem(
        409,
        "Nothing was sent: the rule has added devices to this request. Check it as it is now, above, and approve again.",
      );
    }
  }

  return (
    <ConfirmDialog
      title={`Approve: ${operation.title}?`}
      submitLabel="Approve and send"
      isDangerous={isDangerous}
      noteLabel="Note"
      onConfirm={approve}
      onClose={onClose}
    >
      <ChangedSince operation={operation} />
      <NamedTargets operation={operation} />
      {effect}
      <Request operation={operation} />
    </ConfirmDialog>
  );
}

function RejectDialog({ operation, onClose }: DecisionProps): ReactNode {
  return (
    <ConfirmDialog
      title={`Reject: ${operation.title}?`}
      submitLabel="Reject the request"
      noteLabel="Note"
      onConfirm={useNotedDecision(rejectOperation, operation)}
      onClose={onClose}
    >
      <p className="text-muted">Nothing is sent. Your note goes on the receipt.</p>
      <Request operation={operation} />
    </ConfirmDialog>
  );
}

function CancelDialog({ operation, onClose }: DecisionProps): ReactNode {
  return (
    <ConfirmDialog
      title={`Cancel: ${operation.title}?`}
      submitLabel="Cancel the operation"
      noteLabel="Note"
      onConfirm={useNotedDecision(cancelOperation, operation)}
      onClose={onClose}
    >
      <p className="text-muted">
        This stops the {counted(operation.counts.pending, "target")} still to be sent. What has been
        sent is not taken back.
      </p>
    </ConfirmDialog>
  );
}

function Retry({
  operation,
  onClose,
  unchanged,
}: DecisionProps & { unchanged: boolean }): ReactNode {
  const { id, counts, accounts } = operation;
  const targets = operation.targets.filter(
    ({ outcome, retryable }) => retryable && (unchanged || outcome === "failed"),
  );
  const failed = targets.filter(({ outcome }) => outcome === "failed").length;
  const unknown = targets.length - failed;
  const kinds = [
    unknown > 0 && counted(unknown, "unchanged target"),
    (failed > 0 || unknown === 0) && counted(failed, "failed target"),
  ];
  const spec = narrowedTo(operation, targets);
  const { effect, isDangerous } = viewOf(spec);
  const { send } = useDecision(retryOperation, operation);
  async function retry(): Promise<boolean> {
    const retried = await send({ params: { id }, body: { unchanged } });
    if (retried) announceOperation(retried);
    return retried !== null;
  }
  return (
    <ConfirmDialog
      title={`Retry ${kinds.filter(Boolean).join(" and ")}?`}
      submitLabel={specTitle(spec, targets.length)}
      isDangerous={isDangerous}
      onConfirm={retry}
      onClose={onClose}
    >
      {operation.kind === "contain" && <StepList operation={{ ...operation, targets }} />}
      {effect}
      <SpecPreview spec={spec} accounts={accounts} />
      <p className="text-muted">
        This is a new operation, in your name.
        {unknown > 0 &&
          " “Unchanged” means that the call got no response, and a later read showed no change."}
        {counts.unknown > unknown &&
          ` ${unchanged ? "Other targets" : "Targets"} whose outcome is unknown are not sent again.`}
      </p>
      <ApprovalNotice spec={spec} />
    </ConfirmDialog>
  );
}

function RetryDialog(props: DecisionProps): ReactNode {
  return <Retry {...props} unchanged={false} />;
}

function ResendDialog(props: DecisionProps): ReactNode {
  return <Retry {...props} unchanged />;
}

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
  const mayCancel = operation.rule ? "an admin" : `${requestedBy} or an admin`;
  const notYours = !isOwn && !isApprover && `Only ${mayCancel} may cancel this.`;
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
