import { useMutation, useQuery } from "@tanstack/react-query";
import { useId, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { ContainDialog } from "@/components/containment/use-containing";
import { DeviceDialog } from "@/components/devices/actions/device-actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loading } from "@/components/ui/empty-state";
import { Failure, Notice } from "@/components/ui/notice";
import { ReadFailure } from "@/components/ui/read-failure";
import { getCaseReport } from "@/lib/api/cases/response";
import { urlOf } from "@/lib/api/route";
import { copyText } from "@/lib/client/clipboard";
import { download, saveFile } from "@/lib/client/download";
import { request } from "@/lib/client/request";
import type { CaseDetail } from "@/lib/model/cases/case";
import { isCutOff } from "@/lib/model/devices/device";
import { messageOf } from "@/lib/model/problem";

interface Props {
  detail: CaseDetail;
  onClose: () => void;
}

const begun = ["awaitingApproval", "isolating", "isolated", "blocking", "blocked"];

/** The devices and addresses whose containment has been requested. */
function beingContained({ response: { devices, addresses } }: CaseDetail): string[] {
  return [...devices, ...addresses]
    .filter(({ state }) => begun.includes(state))
    .map((one) => ("key" in one ? one.key : one.address));
}

/** The review stands still while it is read, so it says when a colleague or a rule has got ahead. */
export function CaseContainDialog({ detail, onClose }: Props): ReactNode {
  const { account, id, title } = detail;
  const current = beingContained(detail);
  const [seen, setSeen] = useState({ reading: 0, begun: new Set(current) });
  const readAgain = (): void => setSeen({ reading: seen.reading + 1, begun: new Set(current) });
  const notice = current.some((one) => !seen.begun.has(one)) && (
    <Notice tone="warning">
      Containment of some of this has been requested since you opened it.{" "}
      <button type="button" className="font-medium underline" onClick={readAgain}>
        Review what is left
      </button>
    </Notice>
  );
  return (
    <ContainDialog
      subject={{ noun: "case", account, id, title }}
      notice={notice}
      reading={seen.reading}
      onClose={onClose}
    />
  );
}

/** Keeps the devices that were isolated when it opened. */
export function CaseReleaseDialog({ detail: { account, devices }, onClose }: Props): ReactNode {
  const [targets] = useState(() =>
    devices.filter(isCutOff).flatMap(({ id }) => (id === null ? [] : { account, id })),
  );
  return <DeviceDialog kind="release" targets={targets} onClose={onClose} />;
}

function copy(markdown: string): void {
  copyText(markdown).then(
    () => toast("Copied: write-up", { id: "copy" }),
    (error: unknown) => toast.error("Could not copy", { description: messageOf(error) }),
  );
}

async function downloadPdf(params: { account: string; id: string }): Promise<void> {
  const headers = await download(urlOf(getCaseReport, { params }));
  if (Number(headers.get("Parapet-Missing-Characters")) > 0)
    toast.warning("The PDF’s fonts lack some characters", {
      description: "It shows their code points instead. A note at its end lists them.",
      duration: 15_000,
    });
}

export function WriteUpDialog({ detail: { account, id }, onClose }: Props): ReactNode {
  const url = urlOf(getCaseReport, { params: { account, id }, query: { format: "markdown" } });
  // Read once for each dialog, so that what is copied or saved is what the person has read.
  const { data, error, refetch } = useQuery({
    queryKey: [url, useId()],
    queryFn: async ({ signal }) => (await request(url, { signal })).text(),
    staleTime: "static",
    gcTime: 0,
  });
  const pdf = useMutation({ mutationFn: () => downloadPdf({ account, id }) });
  return (
    <Dialog title={`Write-up of case ${id}`} onClose={onClose}>
      <p className="-mt-2.5 text-muted">
        For the customer, in their time zone. Comments and reasons are left out.
      </p>
      {data === undefined ? (
        error ? (
          <ReadFailure what="the write-up" reason={error.message} onRetry={refetch} />
        ) : (
          <Loading>Writing…</Loading>
        )
      ) : (
        <>
          <textarea
            readOnly
            aria-label="Markdown"
            rows={24}
            value={data}
            className="min-h-0 field p-3 font-mono text-small/5"
          />
          <Failure>{pdf.error?.message}</Failure>
          <div className="flex flex-wrap justify-end gap-2">
            <Button onClick={() => copy(data)}>Copy Markdown</Button>
            <Button onClick={() => saveFile(new Blob([data]), `case-${id}.md`)}>
              Download Markdown
            </Button>
            <Button
              variant="primary"
              unavailable={pdf.isPending && "The PDF is being made."}
              onClick={() => pdf.mutate()}
            >
              Download PDF
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}
