import type { ReactNode } from "react";
import { Fact, Section } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { getOperation } from "@/lib/api/operations";
import { useMe } from "@/lib/client/me";
import { tallyOf } from "@/lib/client/operation-status";
import { statusOf } from "@/lib/client/request";
import { useRevision } from "@/lib/client/revisions";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useRefetchOnRevision } from "@/lib/client/use-refetch-on-revision";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { outcomeWords, type Operation } from "@/lib/model/operations/operation";
import { operationList } from "@/lib/model/operations/operation-list";
import { REQUEST_EXPIRES_AFTER, SEND_WITHIN } from "@/lib/model/operations/operation-rules";
import { toIso } from "@/lib/model/time/time";
import { ChangedSince, WaitNotice } from "./approval-notice";
import { Decisions } from "./decisions";
import { FollowedAction } from "./followed-action";
import { ProgressBar } from "./progress-bar";
import { ReceiptRecord } from "./receipt-record";
import { ScanTasks } from "./scan-tasks";
import { SpecFacts, viewOf } from "./spec-summary";
import { OperationStatusBadge } from "./status-badge";
import { StepList } from "./step-list";
import { StepSections } from "./step-sections";
import { TargetList } from "./target-list";

function Waiting({ operation }: { operation: Operation }): ReactNode {
  const { approvalReason, requestedBy, requestedAt } = operation;
  const isOwn = useMe().email === requestedBy;
  return (
    <>
      {viewOf(operation).effect}
      <ChangedSince operation={operation} />
      <WaitNotice>
        {approvalReason} Nothing is sent unless an admin approves it by{" "}
        <Time value={toIso(Date.parse(requestedAt) + REQUEST_EXPIRES_AFTER)} as="exact" />.
        {isOwn && " It is your own request, so you cannot approve it."}
      </WaitNotice>
    </>
  );
}

function Paused({ operation }: { operation: Operation }): ReactNode {
  const { state, counts, startedAt } = operation;
  const isPaused =
    state === "running" && counts.unknown > 0 && counts.pending > 0 && counts.sending === 0;
  if (!isPaused || startedAt === null) return null;
  return (
    <WaitNotice>
      Paused, because the vendor is not answering. It goes on by itself if that ends by{" "}
      <Time value={toIso(Date.parse(startedAt) + SEND_WITHIN)} as="exact" />.
    </WaitNotice>
  );
}

function Sections({ operation }: { operation: Operation }): ReactNode {
  const { state, title, accounts, reason, targets, targetCount } = operation;
  const isContainment = operation.kind === "contain";
  const only = targetCount === 1 && !isContainment ? targets[0] : undefined;
  const pageOfOnly = only && viewOf(operation).targetPath?.(only);
  return (
    <>
      <RecordHeading title={<Untrusted>{title}</Untrusted>}>
        <p className="-mt-1.5 wrap-anywhere text-muted">
          <Untrusted>{operation.requestedBy}</Untrusted> ·{" "}
          <Time value={operation.requestedAt} as="ago" />
        </p>
        {(only?.outcome === "failed" || only?.outcome === "unknown") && (
          <Notice tone="warning">
            {outcomeWords[only.outcome].meaning} {only.detail && <LongText>{only.detail}</LongText>}
          </Notice>
        )}
        {targetCount > 1 && operation.startedAt !== null && (
          <div className="space-y-1.5">
            <ProgressBar operation={operation} />
            <p>{tallyOf(operation)}</p>
          </div>
        )}
        {operation.kind === "scan" && <ScanTasks operation={operation} />}
        {isContainment && <StepList operation={operation} />}
        {state === "awaitingApproval" && <Waiting operation={operation} />}
        <Paused operation={operation} />
        <Decisions operation={operation} />
      </RecordHeading>
      <Section title="Request">
        <SpecFacts spec={operation} accounts={accounts}>
          <Fact label="Reason">
            <LongText>{reason}</LongText>
          </Fact>
          {pageOfOnly && operation.kind === "action" && (
            <Fact label="Incident">
              <TextLink href={pageOfOnly}>Open the incident</TextLink>
            </Fact>
          )}
        </SpecFacts>
      </Section>
      <Section title="Record">
        <ReceiptRecord operation={operation} />
      </Section>
      {isContainment ? (
        <StepSections operation={operation} />
      ) : (
        <Section title={targetCount === 1 ? "Outcome" : "Outcomes"}>
          <TargetList operation={operation} />
        </Section>
      )}
      {only?.actionId && <FollowedAction account={only.account} id={only.actionId} />}
    </>
  );
}

const absence = {
  title: "There is no such operation",
  reason: "The link may be incomplete, or the operation may be in an account that you cannot see.",
};

/** An operation, in the side panel or on a page of its own. */
export function Receipt({ id, controls }: { id: string; controls: ReactNode }): ReactNode {
  const query = useApiQuery(getOperation, { params: { id } }, { follows: operationList.name });
  // An approver must see that the incident was closed while the receipt was open.
  useRefetchOnRevision(
    useRevision(incidentList.name),
    query,
    query.data?.state === "awaitingApproval",
  );
  const { data, error, refetch } = query;
  return (
    <RecordFrame
      noun="operation"
      item={statusOf(error) === 404 ? null : data}
      error={error}
      onRetry={refetch}
      absence={absence}
      caption={(operation) => <OperationStatusBadge operation={operation} />}
      controls={controls}
    >
      {(operation) => <Sections key={operation.id} operation={operation} />}
    </RecordFrame>
  );
}
