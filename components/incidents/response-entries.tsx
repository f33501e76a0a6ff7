import type { ReactNode } from "react";
import { ActionProgress, ActionStatusBadge } from "@/components/operations/action-progress";
import { OperationStatusBadge } from "@/components/operations/status-badge";
import { StepList } from "@/components/operations/step-list";
import { LongText } from "@/components/ui/long-text";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { getOperation } from "@/lib/api/operations";
import { useApiQuery } from "@/lib/client/use-api-query";
import { commandLabel, parameterText, type Action } from "@/lib/model/actions/action";
import { outcomeWords, type Operation } from "@/lib/model/operations/operation";
import { operationList } from "@/lib/model/operations/operation-list";
import { operationPath } from "@/lib/model/record-paths";

function Requester({ operation }: { operation: Operation }): ReactNode {
  const { id, requestedBy, approvedBy, endedBy, state } = operation;
  const steps = [
    `Requested by ${requestedBy}`,
    approvedBy && `approved by ${approvedBy}`,
    endedBy && `${state} by ${endedBy}`,
  ];
  return (
    <p className="text-muted">
      <Untrusted>{steps.filter(Boolean).join(", ")}</Untrusted> ·{" "}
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

export function ActionEntry({ action, operation }: ActionProps): ReactNode {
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
export function OperationEntry({ operation }: { operation: Operation }): ReactNode {
  const [target] = operation.targets;
  const remarks = [
    target?.outcome === "unknown" && outcomeWords.unknown.meaning,
    target?.detail,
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
export function ContainmentEntry({ operation: listed }: { operation: Operation }): ReactNode {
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
