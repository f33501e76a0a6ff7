import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Fact } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { Untrusted } from "@/components/ui/untrusted";
import {
  approveOperation,
  cancelOperation,
  getOperation,
  rejectOperation,
  retryOperation,
} from "@/lib/api/operations";
import { useApiMutation, type ApiMutation } from "@/lib/client/use-api-mutation";
import { queryKeyOf } from "@/lib/client/use-api-query";
import type { Operation } from "@/lib/model/operations/operation";
import { narrowedTo } from "@/lib/model/operations/operation-steps";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { counted } from "@/lib/model/text/words";
import { announceOperation } from "./announce";
import { ApprovalNotice, ChangedSince } from "./approval-notice";
import { ConfirmDialog } from "./confirm-dialog";
import { SpecPreview, viewOf } from "./spec-summary";
import { NamedTargets, StepList } from "./step-list";

export interface DecisionProps {
  operation: Operation;
  onClose: () => void;
}

type NotedRoute = typeof approveOperation | typeof rejectOperation | typeof cancelOperation;

function useDecision<R extends NotedRoute | typeof retryOperation>(
  route: R,
  { id }: Operation,
): ApiMutation<R> {
  const client = useQueryClient();
  const queryKey = queryKeyOf(getOperation, { params: { id } });
  return useApiMutation(route, {
    subject: `operation ${id}`,
    purpose: route.path,
    onAnswer: () => client.invalidateQueries({ queryKey }),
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
        <Untrusted>{operation.requestedBy}</Untrusted>
      </Fact>
      <Fact label="Reason">
        <LongText>{operation.reason}</LongText>
      </Fact>
    </SpecPreview>
  );
}

export function ApproveDialog({ operation, onClose }: DecisionProps): ReactNode {
  const { effect, isDangerous } = viewOf(operation);
  return (
    <ConfirmDialog
      title={`Approve: ${operation.title}?`}
      submitLabel="Approve and send"
      isDangerous={isDangerous}
      noteLabel="Note"
      onConfirm={useNotedDecision(approveOperation, operation)}
      onClose={onClose}
    >
      <ChangedSince operation={operation} />
      <NamedTargets operation={operation} />
      {effect}
      <Request operation={operation} />
    </ConfirmDialog>
  );
}

export function RejectDialog({ operation, onClose }: DecisionProps): ReactNode {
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

export function CancelDialog({ operation, onClose }: DecisionProps): ReactNode {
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
        {unknown > 0 && " “Unchanged” means that the call got no response, and a later read showed no change."}
        {counts.unknown > unknown &&
          ` ${unchanged ? "Other targets" : "Targets"} whose outcome is unknown are not sent again.`}
      </p>
      <ApprovalNotice spec={spec} />
    </ConfirmDialog>
  );
}

export function RetryDialog(props: DecisionProps): ReactNode {
  return <Retry {...props} unchanged={false} />;
}

export function ResendDialog(props: DecisionProps): ReactNode {
  return <Retry {...props} unchanged />;
}
