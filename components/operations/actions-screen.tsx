"use client";

import type { ReactNode } from "react";
import { accountColumn, ageColumn } from "@/components/table/columns";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { Author } from "@/components/ui/author";
import { CellText } from "@/components/ui/cell-text";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { listActions } from "@/lib/api/actions";
import { operationBehind } from "@/lib/client/operation-status";
import { useListItem } from "@/lib/client/use-list-item";
import { commandLabel, parameterText, type Action } from "@/lib/model/actions/action";
import type { actionList } from "@/lib/model/actions/action-list";
import type { RecordKey } from "@/lib/model/lists/list";
import { titleBehind } from "@/lib/model/operations/operation-steps";
import { incidentPath, operationPath } from "@/lib/model/record-paths";
import { MINUTE } from "@/lib/model/time/time";
import { ActionProgress, ActionStatusBadge } from "./action-progress";
import { ParameterFacts } from "./parameter-facts";
import { StatusCaption } from "./status-caption";
import { useActionOperations } from "./use-action-operations";

const actionGrid: GridDefinition<Action, typeof actionList> = {
  title: "Actions",
  route: listActions,
  facets: ["status", "command", "origin"],
  opensOn: { q: "origin:requested", adjective: "requested" },
  oldAfter: 15 * MINUTE,
  columns: {
    status: {
      label: "Status",
      width: 110,
      sort: "status",
      cell: ({ status }) => <ActionStatusBadge status={status} />,
    },
    command: {
      label: "Command",
      width: 130,
      sort: "command",
      cell: ({ command }) => <CellText>{commandLabel(command)}</CellText>,
    },
    subject: {
      label: "On",
      width: 110,
      grows: true,
      cell: ({ parameters, entityId }) => (
        <CellText mono>{parameterText(parameters) || entityId}</CellText>
      ),
    },
    initiatedBy: {
      label: "Started by",
      width: 190,
      shownFrom: 880,
      cell: ({ atSource, initiatedBy }) => (
        <CellText quiet>{atSource ? "The source" : initiatedBy}</CellText>
      ),
    },
    responder: {
      label: "Responder",
      width: 150,
      shownFrom: 1_020,
      cell: ({ responder }) => <CellText quiet>{responder}</CellText>,
    },
    account: { ...accountColumn, shownFrom: 560 },
    age: { ...ageColumn("timestamp"), shownFrom: 440 },
  },
};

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
            {operation ? (
              <Author by={operation.requestedBy} rule={operation.rule} />
            ) : (
              <Untrusted>{starter}</Untrusted>
            )}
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

function ActionView({ record, controls }: { record: RecordKey; controls: ReactNode }): ReactNode {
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

export function ActionsScreen(): ReactNode {
  return (
    <ListScreen
      definition={actionGrid}
      panel={(record, controls) => <ActionView record={record} controls={controls} />}
    />
  );
}
