"use client";

import { useState, type ReactNode } from "react";
import { Due } from "@/components/incidents/due";
import { assigneeFilters, queueViews } from "@/components/incidents/queue-views";
import { accountColumn, ageColumn } from "@/components/table/columns";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import type { RowCursor } from "@/components/table/use-row-cursor";
import { CellText } from "@/components/ui/cell-text";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { listCases } from "@/lib/api/cases/case-list";
import { caseStatusLabels, type Case } from "@/lib/model/cases/case-summary";
import type { caseList } from "@/lib/model/cases/case-list";
import { openCasesQuery } from "@/lib/model/lists/counted-queries";
import { dispositionLabels } from "@/lib/model/incidents/incident";
import { keyOf } from "@/lib/model/lists/list";
import { casePath } from "@/lib/model/record-paths";
import { formatCount } from "@/lib/model/text/words";
import { MINUTE } from "@/lib/model/time/time";
import { useCaseActions } from "./case-actions";
import { CaseView } from "./case-view";
import { useCase } from "./use-case";

const howCasesOpen =
  "A case opens when incidents share a device, a file, an address or a user, and one is high or critical. " +
  "You can also make one from a selection in Incidents.";

const caseGrid: GridDefinition<Case, typeof caseList> = {
  title: "Cases",
  route: listCases,
  facets: ["severity", "status", "assignee", "due"],
  quickFilters: assigneeFilters,
  views: [...queueViews(openCasesQuery), { name: "Closed", q: "status:closed", sort: "-lastAt" }],
  source: "incidents",
  opensOn: { q: openCasesQuery, adjective: "open", whenEmpty: howCasesOpen },
  whenEmpty: { title: "No cases yet", text: howCasesOpen },
  oldAfter: MINUTE,
  pathOf: casePath,
  columns: {
    severity: {
      label: "Severity",
      width: 92,
      sort: "-severity",
      cell: (one) => <SeverityBadge incident={one} />,
    },
    number: {
      label: "Case",
      width: 60,
      sort: "-number",
      shownFrom: 460,
      cell: ({ id }) => <CellText quiet>{id}</CellText>,
    },
    title: {
      label: "Title",
      width: 170,
      grows: true,
      sort: "title",
      cell: ({ title }) => <CellText strong>{title}</CellText>,
    },
    incidents: {
      label: "Incidents",
      width: 80,
      sort: "-incidentCount",
      shownFrom: 640,
      cell: ({ incidentCount }) => formatCount(incidentCount),
    },
    devices: {
      label: "Devices",
      width: 72,
      sort: "-deviceCount",
      shownFrom: 1_060,
      cell: ({ deviceCount }) => formatCount(deviceCount),
    },
    account: { ...accountColumn, sort: "account", shownFrom: 900 },
    ticket: {
      label: "Ticket",
      width: 96,
      sort: "ticket",
      shownFrom: 1_200,
      cell: ({ ticket }) => <CellText quiet>{ticket}</CellText>,
    },
    status: {
      label: "Status",
      width: 68,
      sort: "status",
      shownFrom: 980,
      cell: ({ status }) => <CellText quiet>{caseStatusLabels[status]}</CellText>,
    },
    disposition: {
      label: "Disposition",
      width: 100,
      shownFrom: "never",
      cell: ({ disposition }) => (
        <CellText quiet>{disposition && dispositionLabels[disposition]}</CellText>
      ),
    },
    assignee: {
      label: "Assignee",
      width: 104,
      sort: "assignee",
      shownFrom: 700,
      cell: ({ assignee }) => <CellText quiet>{assignee?.replace(/@.*/, "") ?? null}</CellText>,
    },
    due: {
      label: "Due",
      width: 88,
      sort: "dueAt",
      shownFrom: 800,
      cell: (one) => <Due incident={one} />,
    },
    first: { ...ageColumn("firstAt"), label: "Began", width: 64, shownFrom: "never" },
    last: { ...ageColumn("lastAt"), label: "Latest", width: 68 },
  },
};

interface RowKeysProps {
  row: Case;
  cursor: RowCursor;
  onComment: () => void;
}

function RowKeys({ row, cursor, onComment }: RowKeysProps): ReactNode {
  const { data } = useCase(row);
  useHotkeys({
    c: () => {
      onComment();
      cursor.open(keyOf(row));
    },
  });
  return useCaseActions(row, data, cursor.advance).dialog;
}

export function CasesScreen(): ReactNode {
  // `c` on a row asks for the comment box before that box exists.
  const [commentOn, setCommentOn] = useState<string | null>(null);
  return (
    <ListScreen
      definition={caseGrid}
      rowKeys={(row, cursor) => (
        <RowKeys
          key={keyOf(row)}
          row={row}
          cursor={cursor}
          onComment={() => setCommentOn(keyOf(row))}
        />
      )}
      panel={(record, controls, cursor) => (
        <CaseView
          key={keyOf(record)}
          record={record}
          controls={controls}
          onClosed={cursor.advance}
          commentRequest={commentOn === keyOf(record) ? () => setCommentOn(null) : undefined}
        />
      )}
    />
  );
}
