import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Loading } from "@/components/ui/empty-state";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { ReadFailure } from "@/components/ui/read-failure";
import { listJobDevices } from "@/lib/api/tasks";
import { jobPath } from "@/lib/client/paths";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { JobKey } from "@/lib/model/tasks/task";
import { jobStatusLabels } from "@/lib/model/tasks/task-job";
import { formatCount, labelOf } from "@/lib/model/text/words";
import { countOf, inProgressOrder } from "./job-counts";
import { lookOf } from "./job-status-look";

/** How a task's newest job went. Each job costs a call, so the older ones wait to be opened. */
export function LatestJob({ job }: { job: JobKey }): ReactNode {
  const account = useAccount();
  const { data, error, refetch } = useApiQuery(
    listJobDevices,
    { params: job, query: { limit: 1 } },
    { refetchInterval: false, gcTime: 0 },
  );
  if (error) return <ReadFailure what="the latest job" reason={error.message} onRetry={refetch} />;
  if (!data)
    return (
      <div className="flex h-6">
        <Loading>Loading the latest job…</Loading>
      </div>
    );
  return (
    <>
      <div role="group" aria-label="Latest job" className="flex flex-wrap items-center gap-1.5">
        <span className="text-muted">Latest job:{data.total === 0 && " no devices"}</span>
        {inProgressOrder(Object.keys(data.counts)).map((status) => (
          <Link
            key={status}
            href={withAccount(`${jobPath(job)}?status=${encodeURIComponent(status)}`, account)}
            prefetch={false}
            className="flex min-h-6 items-center hover:*:underline"
          >
            <Badge tone={lookOf(status).tone}>
              {labelOf(jobStatusLabels, status)} {formatCount(countOf(data.counts, [status]))}
            </Badge>
          </Link>
        ))}
      </div>
      <MissingDataList missing={data.incomplete}>These counts may be too low.</MissingDataList>
    </>
  );
}
