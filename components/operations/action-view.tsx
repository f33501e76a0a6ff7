import type { ReactNode } from "react";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { listActions } from "@/lib/api/actions";
import { operationBehind } from "@/lib/client/operation-status";
import { useListItem } from "@/lib/client/use-list-item";
import { commandLabel, type Action } from "@/lib/model/actions/action";
import type { RecordKey } from "@/lib/model/lists/list";
import { titleBehind } from "@/lib/model/operations/operation-steps";
import { incidentPath, operationPath } from "@/lib/model/record-paths";
import { ActionProgress, ActionStatusBadge } from "./action-progress";
import { ParameterFacts } from "./parameter-facts";
import { StatusCaption } from "./status-caption";
import { useActionOperations } from "./use-action-operations";

function Sections({ action }: { action: Action }): ReactNode {
  const { account, incidentId, entityId, atSource } = action;
  const operation = operationBehind(action, useActionOperations(account, incidentId).operations);
  const starter = atSource ? "The source, when it detected the threat" : action.initiatedBy;
  return (
    <>
      <RecordHeading
        title={
          <Untrusted>
            {operation ? titleBehind(action, operation) : commandLabel(action.command)}
          </Untrusted>
        }
      >
        <p className="-mt-1.5 text-muted">
          <Time value={action.timestamp} as="exact" />
          {action.irreversible && " · cannot be undone"}
        </p>
      </RecordHeading>
      <Section title="Request">
        <Facts>
          <ParameterFacts parameters={action.parameters} />
          {entityId !== null && (
            <Fact label="Entity">
              <span className="font-mono text-small/5">
                <Untrusted>{entityId}</Untrusted>
              </span>
            </Fact>
          )}
          <Fact label="Started by">
            <Untrusted>{operation?.requestedBy ?? starter}</Untrusted>
          </Fact>
          {operation && (
            <Fact label="Operation">
              <TextLink href={operationPath(operation.id)}>Open the receipt</TextLink>
            </Fact>
          )}
          <Fact label="Incident">
            {incidentId === null ? (
              "None: it was on the whole account"
            ) : (
              <TextLink href={incidentPath({ account, id: incidentId })}>
                Open the incident
              </TextLink>
            )}
          </Fact>
        </Facts>
      </Section>
      <Section title="Progress">
        <ActionProgress action={action} />
      </Section>
    </>
  );
}

const absence = {
  title: "There is no such action",
  reason: "The vendor may no longer list it, or it may be in an account that you cannot see.",
};

export function ActionView({
  record,
  controls,
}: {
  record: RecordKey;
  controls: ReactNode;
}): ReactNode {
  return (
    <RecordFrame
      {...useListItem(listActions, record)}
      noun="action"
      absence={absence}
      caption={({ status, account }) => (
        <StatusCaption account={account}>
          <ActionStatusBadge status={status} />
        </StatusCaption>
      )}
      controls={controls}
    >
      {(action) => <Sections action={action} />}
    </RecordFrame>
  );
}
