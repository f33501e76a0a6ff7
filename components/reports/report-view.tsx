"use client";

import { Download, ExternalLink, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { ConfirmDialog } from "@/components/operations/confirm-dialog";
import { AccountName } from "@/components/ui/account-name";
import { Button, buttonStyle, IconButton } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { Figure } from "@/components/ui/figure";
import { Notice } from "@/components/ui/notice";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { RecordPage } from "@/components/ui/record-page";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { deleteReport, getReport, getReportPdf, retryReport } from "@/lib/api/reports/reports";
import { urlOf } from "@/lib/api/route";
import { download } from "@/lib/client/download";
import { useCan } from "@/lib/client/me";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { RecordKey } from "@/lib/model/lists/list";
import { isProblem, messageOf } from "@/lib/model/problem";
import { accountPath } from "@/lib/model/record-paths";
import {
  isDeletable,
  periodLabel,
  reportList,
  type ReportDetail,
} from "@/lib/model/reports/customer-report";
import type { ReportFigures } from "@/lib/model/reports/figures";
import { counted } from "@/lib/model/text/words";
import { ReportBadge, useReportDisabledReason } from "./report-status";
import { readingUrl, SendDialog } from "./send-dialogs";

const CHARACTERS_NAMED = 12;

function orSay(failure: string, work: Promise<unknown>): void {
  work.catch((error: unknown) =>
    toast.error(failure, { description: <Untrusted>{messageOf(error)}</Untrusted> }),
  );
}

function Actions({ report }: { report: ReportDetail }): ReactNode {
  const { account, id, state, delivery, review } = report;
  const params = { account, id };
  const disabledReason = useReportDisabledReason();
  const retry = useApiMutation(retryReport, { subject: `report ${id}`, purpose: "retry" });
  const remove = useApiMutation(deleteReport, { subject: `report ${id}`, purpose: "delete" });
  const [open, setOpen] = useState<"send" | "delete">();
  const close = (): void => setOpen(undefined);
  return (
    <div className="flex flex-wrap gap-2">
      {state === "failed" && (
        <Button
          variant="primary"
          unavailable={disabledReason}
          onClick={() => orSay("Could not try again", retry.send({ params }))}
        >
          Try again
        </Button>
      )}
      {state === "ready" && (
        <>
          <Button
            variant={review.refusal === null ? "primary" : "plain"}
            unavailable={disabledReason || (review.refusal ?? false)}
            onClick={() => setOpen("send")}
          >
            {delivery === "unknown" || delivery === "refused" ? "Send again…" : "Send…"}
          </Button>
          <a href={readingUrl(report)} target="_blank" className={buttonStyle()}>
            <ExternalLink />
            Read the PDF
          </a>
          <Button
            onClick={() =>
              orSay("The PDF could not be downloaded", download(urlOf(getReportPdf, { params })))
            }
          >
            <Download />
            Download
          </Button>
        </>
      )}
      {isDeletable(report) && (
        <IconButton label="Delete…" unavailable={disabledReason} onClick={() => setOpen("delete")}>
          <Trash2 />
        </IconButton>
      )}
      {open === "send" && <SendDialog report={report} onClose={close} />}
      {open === "delete" && (
        <ConfirmDialog
          title="Delete this report?"
          submitLabel="Delete report"
          isDangerous
          onConfirm={async () => (await remove.send({ params })) !== null}
          onClose={close}
        >
          <p>Nobody has been sent it. You can make another, from the figures as they are then.</p>
        </ConfirmDialog>
      )}
    </div>
  );
}

function MissingCharacters({ codes }: { codes: string[] }): ReactNode {
  if (codes.length === 0) return null;
  const named = codes
    .slice(0, CHARACTERS_NAMED)
    .map((code) => `${String.fromCodePoint(Number.parseInt(code.slice(2), 16))} (${code})`);
  return (
    <Notice tone="warning">
      The PDF cannot show {counted(codes.length, "character")} that no font has:{" "}
      <Untrusted>{named.join(", ")}</Untrusted>
      {codes.length > named.length && " and more"}. Read it before you send it.
    </Notice>
  );
}

function Delivery({ report }: { report: ReportDetail }): ReactNode {
  const { account, state, delivery, mail, review, sentAt } = report;
  const mayEdit = useCan("accounts:manage");
  const isOpen = delivery === "unsent" || delivery === "refused" || delivery === "unknown";
  const owed = isOpen
    ? review.recipients
    : mail?.to.filter((to) => ![...mail.accepted, ...mail.refused].includes(to));
  const addresses = {
    "Sent to": mail?.accepted,
    "Refused for": mail?.refused,
    "Goes to": delivery === "sent" ? [] : owed,
  };
  return (
    <Section title="Mail">
      {mail?.detail && delivery !== "sent" && (
        <Notice tone="warning">
          <Untrusted>{mail.detail}</Untrusted>
          {!isOpen && " Parapet will try again."}
        </Notice>
      )}
      <Facts>
        {Object.entries(addresses).map(
          ([label, list = []]) =>
            list.length > 0 && (
              <Fact key={label} label={label}>
                <Untrusted>{list.join(", ")}</Untrusted>
              </Fact>
            ),
        )}
        <Fact label="Sent">
          {sentAt ? (
            <Time value={sentAt} as="brief" />
          ) : delivery === "unknown" ? (
            "Not known"
          ) : (
            "Not yet"
          )}
        </Fact>
        {mail && (
          <Fact label="Sender">
            <Untrusted>{mail.by}</Untrusted>
          </Fact>
        )}
      </Facts>
      {isOpen && state === "ready" && review.refusal && (
        <p className="text-warning">
          <Untrusted>{review.refusal}</Untrusted>
        </p>
      )}
      {isOpen && mayEdit && (
        <TextLink href={accountPath(account)}>Choose who gets reports</TextLink>
      )}
    </Section>
  );
}

function KeyFigures({ figures }: { figures: ReportFigures }): ReactNode {
  const { detections, incidents, caseCount, actions, nextSteps, notRead } = figures;
  const counts = {
    Detections: detections,
    Incidents: incidents.total,
    Cases: caseCount,
    "High or critical": incidents.bySeverity.high + incidents.bySeverity.critical,
    "Still open": incidents.open,
    "Devices isolated": actions.devicesIsolated,
  };
  return (
    <>
      <Section title="Key figures">
        <dl className="grid grid-cols-3 gap-3">
          {Object.entries(counts).map(([label, value]) => (
            <div key={label}>
              <dt className="text-muted">{label}</dt>
              <dd className="text-title font-semibold">
                <Figure value={value} reason="Not read" />
              </dd>
            </div>
          ))}
        </dl>
      </Section>
      {nextSteps && nextSteps.length > 0 && (
        <Section title="Its next steps">
          <ol className="list-decimal space-y-1 pl-5 wrap-anywhere">
            {nextSteps.map(({ title }, place) => (
              <li key={place}>
                <Untrusted>{title}</Untrusted>
              </li>
            ))}
          </ol>
        </Section>
      )}
      {notRead.length > 0 && (
        <Section title="Its gaps">
          {notRead.map((sentence) => (
            <p key={sentence} className="text-muted">
              <Untrusted>{sentence}</Untrusted>
            </p>
          ))}
        </Section>
      )}
    </>
  );
}

function Body({ report }: { report: ReportDetail }): ReactNode {
  const { account, state, failure, figures, requestedBy, requestedAt, madeAt, timeZone } = report;
  return (
    <>
      <RecordHeading
        title={
          <>
            <AccountName id={account} /> · {periodLabel(report)}
          </>
        }
      >
        <Actions report={report} />
        {state === "making" && <Loading>Making the report…</Loading>}
        {failure && (
          <Notice tone="warning">
            It could not be made. <Untrusted>{failure}</Untrusted>
          </Notice>
        )}
        <MissingCharacters codes={report.missingCharacters} />
      </RecordHeading>
      <Delivery report={report} />
      {figures && <KeyFigures figures={figures} />}
      <Section title="About">
        <Facts>
          <Fact label={madeAt ? "Figures as of" : "Asked for"}>
            <Time value={madeAt ?? requestedAt} as="brief" />
          </Fact>
          <Fact label="Made by">
            <Untrusted>{requestedBy}</Untrusted>
          </Fact>
          <Fact label="Time zone">{timeZone}</Fact>
        </Facts>
      </Section>
    </>
  );
}

export function ReportView({
  account,
  id,
  controls,
}: RecordKey & { controls: ReactNode }): ReactNode {
  const { data, error, refetch } = useApiQuery(
    getReport,
    { params: { account, id } },
    { follows: reportList.name },
  );
  return (
    <RecordFrame
      noun="report"
      item={isProblem(error) && error.body.status === 404 ? null : data}
      error={error}
      onRetry={refetch}
      absence={{
        title: "There is no such report",
        reason: "It was deleted, or is in an account that you do not reach.",
      }}
      caption={(report) => <ReportBadge report={report} />}
      controls={controls}
    >
      {(report) => <Body key={report.id} report={report} />}
    </RecordFrame>
  );
}

export function ReportPage(key: RecordKey): ReactNode {
  return (
    <RecordPage title="Report" list={{ label: "All reports", path: "/reports" }}>
      {(controls) => <ReportView {...key} controls={controls} />}
    </RecordPage>
  );
}
