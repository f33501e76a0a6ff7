import Link from "next/link";
import { useEffect, useEffectEvent, type ReactNode } from "react";
import { toast } from "sonner";
import { AccountList } from "@/components/ui/account-list";
import { offerUndo } from "@/components/ui/undo";
import { Untrusted } from "@/components/ui/untrusted";
import { getOperation } from "@/lib/api/operations";
import { useHasSeveralAccounts } from "@/lib/client/me";
import { displayStatusOf, tallyOf } from "@/lib/client/operation-status";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { Operation } from "@/lib/model/operations/operation";
import { operationList } from "@/lib/model/operations/operation-list";
import { operationPath } from "@/lib/model/record-paths";
import { SECOND } from "@/lib/model/time/time";
import { ProgressBar } from "./progress-bar";
import { OperationStatusBadge } from "./status-badge";

interface Options {
  /** Offered once the operation has ended, if it changed anything. */
  undo?: () => void;
}

type Phase = "running" | "failing" | "settled";

function phaseOf(operation: Operation): Phase {
  if (operation.state === "running") return "running";
  return operation.counts.failed + operation.counts.unknown > 0 ? "failing" : "settled";
}

function toastId(operation: Operation): string {
  return `operation ${operation.id}`;
}

function Follower({ announced, undo }: Options & { announced: Operation }): ReactNode {
  const { data: operation = announced, error } = useApiQuery(
    getOperation,
    { params: { id: announced.id }, query: { targetLimit: 0 } },
    { follows: operationList.name, gcTime: 0 },
  );
  const phase = phaseOf(operation);
  const announceAgain = useEffectEvent(() => {
    if (phase !== phaseOf(announced)) announceOperation(operation, { undo });
  });
  useEffect(() => announceAgain(), [phase]);

  const dismiss = (): void => void toast.dismiss(toastId(operation));
  const hasSeveralAccounts = useHasSeveralAccounts();
  const isWaiting = displayStatusOf(operation) === "awaitingApproval";
  return (
    <div className="mt-1.5 space-y-1.5">
      {hasSeveralAccounts && (
        <p>
          In <AccountList ids={operation.accounts} />
        </p>
      )}
      {phase === "running" && <ProgressBar operation={operation} />}
      <p>
        <OperationStatusBadge operation={operation} />{" "}
        {isWaiting ? "Nothing is sent yet." : operation.targetCount > 1 && tallyOf(operation)}
      </p>
      {error && <p className="text-warning">This may be out of date. {error.message}</p>}
      <p className="flex gap-3">
        <Link
          href={operationPath(operation.id)}
          className="text-accent underline"
          onClick={dismiss}
        >
          Receipt
        </Link>
        <button type="button" className="hover:underline" onClick={dismiss}>
          Dismiss
        </button>
      </p>
    </div>
  );
}

/** A toast that follows an operation to its end. If anything went wrong, it stays until dismissed. */
export function announceOperation(operation: Operation, { undo }: Options = {}): void {
  const phase = phaseOf(operation);
  const title = <Untrusted>{operation.title}</Untrusted>;
  const description = <Follower announced={operation} undo={undo} />;
  const options = {
    id: toastId(operation),
    duration: phase === "settled" ? 10 * SECOND : Infinity,
  };
  const changedAny = operation.counts.confirmed + operation.counts.sent > 0;
  if (undo && changedAny && phase !== "running") offerUndo(title, description, undo, options);
  else toast(title, { ...options, description });
}
