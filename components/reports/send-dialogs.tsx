import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { AccountName } from "@/components/ui/account-name";
import { Loading } from "@/components/ui/empty-state";
import { FormDialog } from "@/components/ui/form-dialog";
import { ReadFailure } from "@/components/ui/read-failure";
import { Untrusted } from "@/components/ui/untrusted";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { useSubmit } from "@/components/ui/use-submit";
import { getReportPdf, reviewReports, sendReport, sendReports } from "@/lib/api/reports/reports";
import { urlOf } from "@/lib/api/route";
import { call } from "@/lib/client/call";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import {
  periodLabel,
  type CustomerReport,
  type SendReview,
} from "@/lib/model/reports/customer-report";
import { counted } from "@/lib/model/text/words";

type Reviewed = CustomerReport & { review: SendReview };

export function readingUrl({ account, id }: RecordKey): string {
  return urlOf(getReportPdf, { params: { account, id }, query: { show: "inline" } });
}

function ReviewList({ label, reports }: { label: string; reports: Reviewed[] }): ReactNode {
  if (reports.length === 0) return null;
  return (
    <div className="space-y-1">
      <h3 className="font-medium">{label}</h3>
      <ul aria-label={label} className="divide-y rounded-lg border">
        {reports.map(({ review: { recipients, refusal, warnings }, ...report }) => (
          <li key={keyOf(report)} className="px-3 py-2 wrap-anywhere">
            <div className="flex items-baseline justify-between gap-3">
              <p className="font-medium">
                <AccountName id={report.account} /> · {periodLabel(report)}
              </p>
              {report.state === "ready" && (
                <a
                  href={readingUrl(report)}
                  target="_blank"
                  className="shrink-0 py-0.5 text-accent hover:underline"
                >
                  Read the PDF
                </a>
              )}
            </div>
            <p className={refusal ? "text-muted" : undefined}>
              <Untrusted>{refusal ?? `To ${recipients.join(", ")}`}</Untrusted>
            </p>
            {!refusal && warnings.length > 0 && (
              <p className="text-warning">{warnings.join(" ")}</p>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function SendDialog({
  report,
  onClose,
}: {
  report: Reviewed;
  onClose: () => void;
}): ReactNode {
  // What is confirmed is what was shown, whatever changes behind the dialog.
  const [reviewed] = useState(report);
  const { account, id, delivery, review } = reviewed;
  const mail = useApiMutation(sendReport, { subject: `report ${id}`, purpose: "send" });
  const again = delivery === "unknown";
  const form = useSubmit(async () => {
    const body = { recipients: review.recipients, again: review.isRepeat };
    if (await mail.send({ params: { account, id }, body })) onClose();
  });
  return (
    <FormDialog
      form={form}
      title={again ? "Send this report again?" : "Send this report?"}
      description="These contacts get one mail with the PDF. It cannot be called back."
      submitLabel={`Send to ${counted(review.recipients.length, "contact")}`}
      onClose={onClose}
    >
      <ReviewList label="Will be sent" reports={[reviewed]} />
    </FormDialog>
  );
}

interface SeveralProps {
  targets: RecordKey[];
  onSent: () => void;
  onClose: () => void;
}

export function SendSeveralDialog({ targets, onSent, onClose }: SeveralProps): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: [reviewReports.path, targets],
    queryFn: ({ signal }) => call(reviewReports, { body: { reports: targets } }, signal),
    gcTime: 0,
    staleTime: "static",
  });
  const sendable = data?.items.filter(({ review }) => review.refusal === null) ?? [];
  const leftOut = data?.items.filter(({ review }) => review.refusal !== null) ?? [];
  const count = useCountConfirmation(sendable.length, {
    isNeeded: sendable.length > mostWithoutTyping,
  });
  const mail = useApiMutation(sendReports, { subject: "reports", purpose: "send" });
  const form = useSubmit(async () => {
    const reports = sendable.map(({ account, id, review: { recipients } }) => ({
      account,
      id,
      recipients,
    }));
    const result = await mail.send({ body: { reports } });
    if (!result) return;
    const { queued, skipped } = result;
    const title = `Sending ${counted(queued.length, "report")}`;
    const reasons = [...new Set(skipped.map(({ reason }) => reason))].join(" ");
    if (skipped.length === 0) toast(title);
    else {
      toast.error(`${title}, and not ${counted(skipped.length, "other")}`, {
        description: <Untrusted>{reasons}</Untrusted>,
        duration: 15_000,
      });
    }
    onSent();
  });
  const lack = data ? "None of these can be sent." : "The recipients have not been read yet.";
  return (
    <FormDialog
      form={form}
      title="Send these reports?"
      description="Each account’s contacts get one mail with its PDF. It cannot be called back."
      submitLabel={data ? `Send ${counted(sendable.length, "report")}` : "Send"}
      disabledReason={sendable.length === 0 ? lack : count.disabledReason}
      besideButtons={count.field}
      onClose={onClose}
    >
      {error && <ReadFailure what="the recipients" reason={error.message} onRetry={refetch} />}
      {!data && !error && <Loading>Reading the recipients…</Loading>}
      <ReviewList label="Left out" reports={leftOut} />
      <ReviewList label="Will be sent" reports={sendable} />
    </FormDialog>
  );
}
