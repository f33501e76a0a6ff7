import type { ReactNode } from "react";
import { Fact, Facts } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { stateLabels, type Operation } from "@/lib/model/operations/operation";
import { operationPath } from "@/lib/model/record-paths";

function Step({
  label,
  by,
  at,
}: {
  label: string;
  by: string | null;
  at: string | null;
}): ReactNode {
  return (
    <Fact label={label}>
      <span className="flex flex-wrap gap-x-2">
        {by !== null && <Untrusted>{by}</Untrusted>}{" "}
        <span className="text-muted">
          <Time value={at} as="exact" />
        </span>
      </span>
    </Fact>
  );
}

/** Who asked, who decided, and when. */
export function ReceiptRecord({ operation }: { operation: Operation }): ReactNode {
  const { state, approvalReason, approvedBy, endedAt, note, retryOf, retriedAs } = operation;
  return (
    <Facts>
      <Step label="Requested" by={operation.requestedBy} at={operation.requestedAt} />
      <Fact label="Approval">{approvalReason ? `Needed. ${approvalReason}` : "Not needed"}</Fact>
      {approvedBy && <Step label="Approved" by={approvedBy} at={operation.startedAt} />}
      {endedAt && <Step label={stateLabels[state]} by={operation.endedBy} at={endedAt} />}
      {note && (
        <Fact label="Note">
          <LongText>{note}</LongText>
        </Fact>
      )}
      {retryOf && (
        <Fact label="Retry of">
          <TextLink href={operationPath(retryOf)}>The original operation</TextLink>
        </Fact>
      )}
      {retriedAs && (
        <Fact label="Retried as">
          <TextLink href={operationPath(retriedAs)}>The retry</TextLink>
        </Fact>
      )}
    </Facts>
  );
}
