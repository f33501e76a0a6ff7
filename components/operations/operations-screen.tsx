"use client";

import type { ReactNode } from "react";
import { accountsColumn, ageColumn } from "@/components/table/columns";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { authorLabel } from "@/components/ui/author";
import { CellText } from "@/components/ui/cell-text";
import { listOperations } from "@/lib/api/operations";
import { tallyOf } from "@/lib/client/operation-status";
import type { Operation } from "@/lib/model/operations/operation";
import type { operationList } from "@/lib/model/operations/operation-list";
import { operationPath } from "@/lib/model/record-paths";
import { ProgressBar } from "./progress-bar";
import { Receipt } from "./receipt";
import { OperationStatusBadge } from "./status-badge";

const operationGrid: GridDefinition<Operation, typeof operationList> = {
  title: "Operations",
  route: listOperations,
  facets: ["state", "kind", "by"],
  whenEmpty: {
    title: "No operations yet",
    text: "Contain an incident, or isolate or scan a device, and its receipt appears here.",
  },
  // These are Parapet's own records, so they are never stale.
  oldAfter: Infinity,
  pathOf: ({ id }) => operationPath(id),
  columns: {
    state: {
      label: "State",
      width: 144,
      sort: "state",
      cell: (operation) => <OperationStatusBadge operation={operation} />,
    },
    title: {
      label: "Operation",
      width: 160,
      grows: true,
      cell: ({ title }) => <CellText>{title}</CellText>,
    },
    progress: {
      label: "Progress",
      width: 170,
      shownFrom: 640,
      cell: (operation) =>
        operation.state === "running" ? (
          <ProgressBar operation={operation} />
        ) : (
          <CellText quiet>{tallyOf(operation)}</CellText>
        ),
    },
    reason: {
      label: "Reason",
      width: 220,
      shownFrom: 1_150,
      cell: ({ reason }) => <CellText quiet>{reason}</CellText>,
    },
    requestedBy: {
      label: "Requested by",
      width: 170,
      sort: "requestedBy",
      shownFrom: 820,
      cell: ({ requestedBy, rule }) => <CellText quiet>{authorLabel(requestedBy, rule)}</CellText>,
    },
    account: { ...accountsColumn, label: "Account", shownFrom: 940 },
    age: { ...ageColumn("requestedAt"), shownFrom: 440 },
  },
};

export function OperationsScreen(): ReactNode {
  return (
    <ListScreen
      definition={operationGrid}
      panel={({ id }, controls) => <Receipt id={id} controls={controls} />}
    />
  );
}
