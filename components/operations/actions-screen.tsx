"use client";

import type { ReactNode } from "react";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { AccountCell } from "@/components/ui/account-name";
import { CellText } from "@/components/ui/cell-text";
import { Time } from "@/components/ui/time";
import { listActions } from "@/lib/api/actions";
import { commandLabel, parameterText, type Action } from "@/lib/model/actions/action";
import type { actionList } from "@/lib/model/actions/action-list";
import { MINUTE } from "@/lib/model/time/time";
import { ActionStatusBadge } from "./action-progress";
import { ActionView } from "./action-view";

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
    account: {
      label: "Account",
      width: 120,
      shownFrom: 560,
      cell: ({ account }) => <AccountCell accounts={[account]} />,
    },
    age: {
      label: "Age",
      width: 58,
      sort: "-timestamp",
      reversed: true,
      shownFrom: 440,
      cell: ({ timestamp }) => <Time quiet value={timestamp} as="age" />,
    },
  },
};

export function ActionsScreen(): ReactNode {
  return (
    <ListScreen
      definition={actionGrid}
      panel={(record, controls) => <ActionView record={record} controls={controls} />}
    />
  );
}
