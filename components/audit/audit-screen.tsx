"use client";

import type { ReactNode } from "react";
import type { GridColumn, GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { AccountName } from "@/components/ui/account-name";
import { CellText } from "@/components/ui/cell-text";
import { Time } from "@/components/ui/time";
import { Missing } from "@/components/ui/untrusted";
import { auditHistogram, listAudit } from "@/lib/api/audit";
import type { auditList, AuditRecord } from "@/lib/model/audit/audit";
import { eventLabel, viaLabels } from "@/lib/model/audit/audit-labels";
import { labelOf } from "@/lib/model/text/words";
import { targetLabel } from "./audit-details";
import { AuditView } from "./audit-view";
import { OutcomeBadge, outcomeTones } from "./outcome-badge";

function quiet(text: (record: AuditRecord) => string | null): GridColumn<AuditRecord>["cell"] {
  return (record) => <CellText quiet>{text(record)}</CellText>;
}

const auditGrid: GridDefinition<AuditRecord, typeof auditList> = {
  title: "Audit",
  route: listAudit,
  facets: ["actor", "event", "outcome", "via", "address"],
  quickFilters: [{ label: "24 h", field: "after", value: "24h" }],
  views: [
    { name: "All", q: "" },
    { name: "Refused or failed", q: "outcome:refused,failed" },
    { name: "Sign-ins", q: "event:person.signedIn" },
    { name: "Operations", q: "event:operation.*" },
  ],
  histogram: auditHistogram,
  tones: outcomeTones,
  oldAfter: Infinity,
  whenEmpty: {
    title: "Nothing has been recorded yet",
    text: "Every change, refusal and sign-in will be listed here.",
  },
  columns: {
    time: {
      label: "Time",
      width: 136,
      sort: "-timestamp",
      shownFrom: 520,
      cell: ({ timestamp }) => <Time quiet value={timestamp} as="brief" />,
    },
    actor: {
      label: "Who",
      width: 170,
      shownFrom: 640,
      cell: ({ actor }) => <CellText>{actor}</CellText>,
    },
    event: {
      label: "Event",
      width: 160,
      grows: true,
      cell: (record) => (
        <span>
          <span className="mr-2 font-medium">{eventLabel(record.event)}</span>{" "}
          {/* A phone has no room for the actor's column. */}
          <span className="sm:hidden">
            <CellText quiet>{record.actor}</CellText>
          </span>
          <span className="max-sm:hidden">
            {targetLabel(record) !== null && <CellText quiet>{targetLabel(record)}</CellText>}
          </span>
        </span>
      ),
    },
    reason: { label: "Reason", width: 190, shownFrom: 960, cell: quiet(({ reason }) => reason) },
    account: {
      label: "Account",
      width: 120,
      shownFrom: 1_200,
      cell: ({ account }) => (
        <span className="text-muted">
          {account === null ? <Missing /> : <AccountName id={account} />}
        </span>
      ),
    },
    via: {
      label: "Via",
      width: 110,
      shownFrom: 1_400,
      cell: quiet(({ via }) => labelOf(viaLabels, via)),
    },
    address: {
      label: "Address",
      width: 120,
      shownFrom: 1_080,
      cell: ({ address }) => (
        <CellText quiet mono>
          {address}
        </CellText>
      ),
    },
    outcome: {
      label: "Outcome",
      width: 104,
      cell: ({ outcome }) => <OutcomeBadge outcome={outcome} />,
    },
  },
};

export function AuditScreen(): ReactNode {
  return (
    <ListScreen
      definition={auditGrid}
      panel={(record, controls) => <AuditView record={record} controls={controls} />}
    />
  );
}
