import Link from "next/link";
import { useState, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { ReadFailure } from "@/components/ui/read-failure";
import { TextLink } from "@/components/ui/text-link";
import { listJobDevices } from "@/lib/api/tasks";
import { jobPath } from "@/lib/client/paths";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { JobKey, TaskDetail } from "@/lib/model/tasks/task";
import { jobStatusLabels } from "@/lib/model/tasks/task-job";
import { counted, formatCount, labelOf } from "@/lib/model/text/words";
import { detectionWords } from "./detection-words";
import { countOf, inProgressOrder } from "./job-counts";
import { lookOf } from "./job-status-look";
import { JobTime } from "./job-time";

const jobsAtFirst = 8;
const jobsInAStep = 100;

/** How a task's newest job went. Each job costs a call, so the older ones wait to be opened. */
function LatestJob({ job }: { job: JobKey }): ReactNode {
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

interface Props {
  task: TaskDetail;
  isReading: boolean;
  onReadAgain: () => void;
}

export function TaskJobs({ task, isReading, onReadAgain }: Props): ReactNode {
  const { jobs, jobsError } = task;
  const [latest] = jobs;
  const account = useAccount();
  const [limit, setLimit] = useState(jobsAtFirst);
  const { one, many, isAlarming } = detectionWords(task.type);
  if (jobs.length === 0 && jobsError === null) {
    return (
      <div className="flex items-center justify-between gap-2">
        <p className="text-muted">None yet. Each run of the task is a job.</p>
        <Button onClick={onReadAgain}>{isReading ? "Checking…" : "Check again"}</Button>
      </div>
    );
  }
  return (
    <>
      {jobsError !== null && (
        <ReadFailure
          what={jobs.length > 0 ? "every job" : "the jobs"}
          reason={jobsError}
          onRetry={onReadAgain}
        />
      )}
      {latest && (
        <LatestJob
          job={{ account: task.account, type: task.type, id: task.id, jobId: latest.id }}
        />
      )}
      <ol aria-label="Jobs" className="divide-y empty:hidden">
        {jobs.slice(0, limit).map((job) => (
          <li key={job.id} className="flex min-h-9 items-center justify-between gap-2">
            <TextLink href={withAccount(jobPath({ ...task, jobId: job.id }), account)}>
              <JobTime job={job} />
            </TextLink>
            {job.affectedItems !== null && job.affectedItems > 0 && (
              <Badge tone={isAlarming ? "danger" : "neutral"}>
                {counted(job.affectedItems, one, many)}
              </Badge>
            )}
          </li>
        ))}
      </ol>
      {jobs.length > limit && (
        <Button onClick={() => setLimit(limit + jobsInAStep)}>
          Show older jobs ({formatCount(jobs.length - limit)} left)
        </Button>
      )}
    </>
  );
}
