import type { ReactNode } from "react";
import { LongText } from "@/components/ui/long-text";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { useAccountNames } from "@/lib/client/me";
import { outcomesByConcern } from "@/lib/client/operation-status";
import { taskPath } from "@/lib/client/paths";
import { useVendorName } from "@/lib/client/use-vendor-name";
import { parameterText } from "@/lib/model/actions/action";
import type { ActionPlan } from "@/lib/model/actions/action-plan";
import {
  isOnDevices,
  outcomeWords,
  type Operation,
  type OperationTarget,
} from "@/lib/model/operations/operation";
import { stepOperations, type StepOperation } from "@/lib/model/operations/operation-steps";
import { actionSubject, specTitle } from "@/lib/model/operations/operation-titles";
import { OperationStatusBadge } from "./status-badge";

/** What an action's title omits, such as which file. */
export function ActionParameters({ plan }: { plan: ActionPlan }): ReactNode {
  const text = parameterText(plan.parameters);
  if (actionSubject(plan).includes(text)) return null;
  return (
    <span className="font-mono text-small/5 wrap-anywhere text-muted">
      <Untrusted>{text}</Untrusted>
    </span>
  );
}

/** The devices by name, and by outcome if that differs among them. */
function Devices({
  step,
  spansAccounts,
}: {
  step: StepOperation;
  spansAccounts: boolean;
}): ReactNode {
  const accountName = useAccountNames();
  const nameOf = ({ label, account }: OperationTarget): string =>
    spansAccounts ? `${label} in ${accountName(account)}` : label;
  const outcomes = outcomesByConcern.filter((outcome) => step.counts[outcome] > 0);
  return outcomes.map((outcome) => {
    const names = step.targets.filter((target) => target.outcome === outcome).map(nameOf);
    return (
      <p key={outcome} className={outcome === "failed" ? "text-danger" : "text-muted"}>
        {outcomes.length > 1 && `${outcomeWords[outcome].label}: `}
        <LongText isList>{names.join(", ")}</LongText>
      </p>
    );
  });
}

/** What went wrong or, before the approval, what the approver should know of a device. */
function Remarks({ step: { targets, state, kind } }: { step: StepOperation }): ReactNode {
  const withVendor = useVendorName();
  const accounts = targets.map(({ account }) => account);
  const isUnderReview = state === "awaitingApproval" && kind !== "scan";
  const remarks = targets.flatMap(({ label, outcome, detail }) => {
    if (detail === null) return [];
    if (isUnderReview) return `${label}: ${detail}`;
    return outcome === "failed" || outcome === "unknown" ? detail : [];
  });
  if (remarks.length === 0) return null;
  return (
    <p className={isUnderReview ? "text-warning" : "text-danger"}>
      <LongText>{withVendor([...new Set(remarks)].join("\n"), accounts)}</LongText>
    </p>
  );
}

function TaskLink({ step: { targets, accounts } }: { step: StepOperation }): ReactNode {
  const { account, taskId } = targets.find((target) => target.taskId !== null) ?? {};
  if (!account || !taskId || accounts.length > 1) return null;
  return (
    <TextLink href={taskPath({ account, type: "scan", id: taskId })}>Follow the scan</TextLink>
  );
}

/** For whoever decides on an operation: every device that it acts on, or else its steps. */
export function NamedTargets({ operation }: { operation: Operation }): ReactNode {
  if (operation.kind === "contain") return <StepList operation={operation} />;
  if (!isOnDevices(operation)) return null;
  return (
    <div role="group" aria-label="Devices">
      <Devices step={operation} spansAccounts={operation.accounts.length > 1} />
      <Remarks step={operation} />
    </div>
  );
}

/** What a containment does to the given targets, and the status of each step. */
export function StepList({ operation }: { operation: Operation }): ReactNode {
  const spansAccounts = operation.accounts.length > 1;
  const steps = stepOperations(operation).filter(({ targets }) => targets.length > 0);
  return (
    <ol aria-label="Steps" className="list-decimal space-y-1 pl-5 marker:text-muted">
      {steps.map((step, index) => (
        <li key={index}>
          <p>
            <Untrusted>{specTitle(step, step.targets.length)}</Untrusted>{" "}
            {operation.startedAt !== null && <OperationStatusBadge operation={step} />}{" "}
            <TaskLink step={step} />
          </p>
          {step.kind === "action" ? (
            <ActionParameters plan={step.options} />
          ) : (
            <Devices step={step} spansAccounts={spansAccounts} />
          )}
          <Remarks step={step} />
        </li>
      ))}
    </ol>
  );
}
