import { useQuery } from "@tanstack/react-query";
import { useId, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { ContainDialog } from "@/components/containment/use-containing";
import { DeviceDialog } from "@/components/devices/actions/device-actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loading } from "@/components/ui/empty-state";
import { ReadFailure } from "@/components/ui/read-failure";
import { getCaseReport } from "@/lib/api/case-response";
import { urlOf } from "@/lib/api/route";
import { copyText } from "@/lib/client/clipboard";
import { saveFile } from "@/lib/client/download";
import { request } from "@/lib/client/request";
import type { CaseDetail } from "@/lib/model/cases/case";
import { isCutOff } from "@/lib/model/devices/device";
import { messageOf } from "@/lib/model/problem";

interface Props {
  detail: CaseDetail;
  onClose: () => void;
}

export function CaseContainDialog({ detail: { account, id, title }, onClose }: Props): ReactNode {
  return <ContainDialog subject={{ noun: "case", account, id, title }} onClose={onClose} />;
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

export function WriteUpDialog({ detail: { account, id }, onClose }: Props): ReactNode {
  const url = urlOf(getCaseReport, { params: { account, id }, query: { format: "markdown" } });
  // Read once for each dialog, so that what is copied or saved is what the person has read.
  const { data, error, refetch } = useQuery({
    queryKey: [url, useId()],
    queryFn: async ({ signal }) => (await request(url, { signal })).text(),
    staleTime: "static",
    gcTime: 0,
  });
  return (
    <Dialog title={`Write-up of case ${id}`} onClose={onClose}>
      <p className="-mt-2.5 text-muted">
        For the customer, in Markdown and in their time zone. Comments and reasons are left out.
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
          <div className="flex justify-end gap-2">
            <Button onClick={() => saveFile(new Blob([data]), `case-${id}.md`)}>Download</Button>
            <Button variant="primary" onClick={() => copy(data)}>
              Copy
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}
