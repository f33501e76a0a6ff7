import type { ReactNode } from "react";
import { Author } from "@/components/ui/author";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { VendorText } from "@/components/ui/vendor-text";
import { getOperation } from "@/lib/api/operations";
import { useMe } from "@/lib/client/me";
import { tallyOf } from "@/lib/client/operation-status";
import { statusOf } from "@/lib/client/request";
import { useRevision } from "@/lib/client/revisions";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useRefetchOnRevision } from "@/lib/client/use-refetch-on-revision";
import { useVendorName } from "@/lib/client/use-vendor-name";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { outcomeWords, stateLabels, type Operation } from "@/lib/model/operations/operation";
import { operationList } from "@/lib/model/operations/operation-list";
import { REQUEST_EXPIRES_AFTER, SEND_WITHIN } from "@/lib/model/operations/operation-rules";
import { stepOperations } from "@/lib/model/operations/operation-steps";
import { operationPath } from "@/lib/model/record-paths";
import { reveal } from "@/lib/model/text/hidden-characters";
import { toIso } from "@/lib/model/time/time";
import { ChangedSince, WaitNotice } from "./approval-notice";
import { Decisions } from "./decisions";
import { FollowedAction, LiveAction } from "./followed-action";
import { ProgressBar } from "./progress-bar";
import { ScanTasks } from "./scan-tasks";
import { SpecFacts, viewOf } from "./spec-summary";
import { OperationStatusBadge } from "./status-badge";
import { StepList } from "./step-list";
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
      <VendorText>Paused, because the vendor is not answering.</VendorText> It goes on by itself if
      that ends by <Time value={toIso(Date.parse(startedAt) + SEND_WITHIN)} as="exact" />.
    </WaitNotice>
  );
}

/** On a containment's receipt: each step with what is sent, and the outcome for each of its targets. */
function StepSections({ operation }: { operation: Operation }): ReactNode {
  return stepOperations(operation).map((step, index) => (
    <Section key={index} title={`${index + 1}. ${reveal(step.title)}`}>
      <Facts>{viewOf(step).facts}</Facts>
      {step.kind === "scan" && <ScanTasks operation={step} />}
      <TargetList operation={step} />
      {step.targets.map(
        ({ account, actionId }) =>
          actionId && <LiveAction key={actionId} account={account} id={actionId} />,
      )}
    </Section>
  ));
}

function Step({
  label,
  by,
  rule,
  at,
}: {
  label: string;
  by: string | null;
  rule?: Operation["rule"];
  at: string | null;
}): ReactNode {
  return (
    <Fact label={label}>
      <span className="flex flex-wrap gap-x-2">
        {by !== null && <Author by={by} rule={rule} />}{" "}
        <span className="text-muted">
          <Time value={at} as="exact" />
        </span>
      </span>
    </Fact>
  );
}

/** Who asked, who decided, and when. */
function ReceiptRecord({ operation }: { operation: Operation }): ReactNode {
  const { state, approvalReason, approvedBy, endedAt, note, retryOf, retriedAs } = operation;
  return (
    <Facts>
      <Step
        label="Requested"
        by={operation.requestedBy}
        rule={operation.rule}
        at={operation.requestedAt}
      />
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

function Sections({ operation }: { operation: Operation }): ReactNode {
  const { state, title, accounts, reason, targets, targetCount } = operation;
  const isContainment = operation.kind === "contain";
  const only = targetCount === 1 && !isContainment ? targets[0] : undefined;
  const withVendor = useVendorName();
  const pageOfOnly = only && viewOf(operation).targetPath?.(only);
  return (
    <>
      <RecordHeading title={<Untrusted>{title}</Untrusted>}>
        <p className="-mt-1.5 wrap-anywhere text-muted">
          <Author by={operation.requestedBy} rule={operation.rule} /> ·{" "}
          <Time value={operation.requestedAt} as="ago" />
        </p>
        {(only?.outcome === "failed" || only?.outcome === "unknown") && (
          <Notice tone="warning">
            {outcomeWords[only.outcome].meaning}{" "}
            {only.detail && <LongText>{withVendor(only.detail, operation.accounts)}</LongText>}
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
          {operation.rule?.reason && (
            <Fact label="Rule’s reason">
              <LongText>{operation.rule.reason}</LongText>
            </Fact>
          )}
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
