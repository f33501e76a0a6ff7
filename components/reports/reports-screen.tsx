"use client";

import { useState, type ReactNode } from "react";
import { ageColumn } from "@/components/table/columns";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { useSelection, type Selection } from "@/components/table/use-selection";
import { AccountName } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { CellText } from "@/components/ui/cell-text";
import { Figure } from "@/components/ui/figure";
import { Notice } from "@/components/ui/notice";
import { SegmentedBar } from "@/components/ui/segmented-bar";
import { Untrusted } from "@/components/ui/untrusted";
import { getReportProgress, listReports } from "@/lib/api/reports/reports";
import { useMe } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { RecordKey } from "@/lib/model/lists/list";
import { periodLabel, reportList, type CustomerReport } from "@/lib/model/reports/customer-report";
import { counted, formatCount } from "@/lib/model/text/words";
import { MakeReportsDialog } from "./make-reports-dialog";
import { ReportBadge, useReportDisabledReason } from "./report-status";
import { ReportView } from "./report-view";
import { SendSeveralDialog } from "./send-dialogs";

function noteOn({ failure, delivery, mail, missingCharacters }: CustomerReport): string {
  if (failure) return failure;
  if (mail) return delivery === "sent" ? `To ${mail.accepted.join(", ")}` : (mail.detail ?? "");
  const missing = missingCharacters.length;
  return missing > 0 ? `No font has ${counted(missing, "character")}` : "";
}

const reportGrid: GridDefinition<CustomerReport, typeof reportList> = {
  title: "Reports",
  route: listReports,
  facets: ["status", "month", "by"],
  views: [
    { name: "Ready to send", q: "status:unsent" },
    { name: "Need attention", q: "status:failed,refused,unknown" },
  ],
  whenEmpty: {
    title: "No reports yet",
    text: "Choose Make reports to turn each customer’s month into a PDF. It waits here to be read and sent.",
  },
  // These are Parapet's own records, so they are never stale.
  oldAfter: Infinity,
  pathOf: ({ account, id }) => `/reports/${encodeURIComponent(account)}/${encodeURIComponent(id)}`,
  columns: {
    status: {
      label: "Status",
      width: 140,
      sort: "status",
      cell: (report) => <ReportBadge report={report} />,
    },
    name: {
      label: "Report",
      width: 160,
      grows: true,
      sort: "name",
      cell: (report) => (
        <>
          <AccountName id={report.account} />
          <span className="text-muted @min-[560px]:hidden"> · {periodLabel(report)}</span>
        </>
      ),
    },
    period: {
      label: "Period",
      width: 190,
      sort: "-period",
      shownFrom: 560,
      cell: (report) => <CellText>{periodLabel(report)}</CellText>,
    },
    incidents: {
      label: "Incidents",
      width: 92,
      sort: "-incidents",
      shownFrom: 700,
      cell: ({ incidentCount }) => <Figure value={incidentCount} reason="Not made yet" />,
    },
    cases: {
      label: "Cases",
      width: 64,
      shownFrom: 780,
      cell: ({ caseCount }) => <Figure value={caseCount} reason="Not made yet" />,
    },
    note: {
      label: "Note",
      width: 260,
      shownFrom: 1_050,
      cell: (report) => <CellText quiet>{noteOn(report)}</CellText>,
    },
    requestedBy: {
      label: "Made by",
      width: 170,
      shownFrom: 1_300,
      cell: ({ requestedBy }) => <CellText quiet>{requestedBy}</CellText>,
    },
    age: { ...ageColumn("requestedAt"), shownFrom: 640 },
  },
};

/** It goes below the rows, so as never to move them. */
function Progress(): ReactNode {
  const { data } = useApiQuery(
    getReportProgress,
    { query: { account: useAccount() } },
    { follows: reportList.name },
  );
  if (!data || data.making + data.mailing === 0) return null;
  const { making, ready, failed, mailing, mailError } = data;
  const total = making + ready + failed;
  const text = `Made ${formatCount(ready)} of ${counted(total, "report")}${failed > 0 ? `, and ${formatCount(failed)} failed` : ""}`;
  const segments = [
    { name: "ready", count: ready, colour: "bg-accent" },
    { name: "failed", count: failed, colour: "bg-danger" },
  ];
  const waiting = `${counted(mailing, "report is", "reports are")} being sent.`;
  return (
    <div className="space-y-1.5 border-t px-5 py-2.5">
      {making > 0 && (
        <>
          <p>{text}</p>
          <SegmentedBar total={total} done={ready + failed} text={text} segments={segments} />
        </>
      )}
      {mailError ? (
        <Notice tone="warning">
          {waiting} <Untrusted>{mailError}</Untrusted> Parapet will try again.
        </Notice>
      ) : (
        mailing > 0 && <p role="status">{waiting}</p>
      )}
    </div>
  );
}

function SendSelected({ selection }: { selection: Selection }): ReactNode {
  const disabledReason = useReportDisabledReason() || selection.disabledReason;
  const [targets, setTargets] = useState<RecordKey[]>();
  return (
    <>
      <Button unavailable={disabledReason} onClick={() => setTargets(selection.targets)}>
        Send…
      </Button>
      {targets && (
        <SendSeveralDialog
          targets={targets}
          onSent={selection.clear}
          onClose={() => setTargets(undefined)}
        />
      )}
    </>
  );
}

export function ReportsScreen(): ReactNode {
  const selection = useSelection(reportGrid);
  const hasAccounts = useMe().accounts.length > 0;
  const disabledReason = useReportDisabledReason() || (!hasAccounts && "No account is connected.");
  const [isMaking, setMaking] = useState(false);
  return (
    <div className="flex h-full flex-col">
      <div className="min-h-0 flex-1">
        <ListScreen
          definition={reportGrid}
          panel={(key, controls) => <ReportView {...key} controls={controls} />}
          bulk={{ selection, actions: () => <SendSelected selection={selection} /> }}
          tools={
            <Button variant="primary" unavailable={disabledReason} onClick={() => setMaking(true)}>
              Make reports…
            </Button>
          }
        />
      </div>
      <Progress />
      {isMaking && <MakeReportsDialog onClose={() => setMaking(false)} />}
    </div>
  );
}
