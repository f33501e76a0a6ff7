"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { clsx } from "clsx";
import { RefreshCw, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { ScanButton } from "@/components/operations/scan-button";
import { PageTabs } from "@/components/shell/page-tabs";
import { AccountMention } from "@/components/ui/account-name";
import { Button, IconButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { ReadFailure } from "@/components/ui/read-failure";
import { SegmentedBar } from "@/components/ui/segmented-bar";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { jobPath } from "@/lib/client/paths";
import { statusOf } from "@/lib/client/request";
import { taskTypeLabels, type JobKey, type TaskDetail } from "@/lib/model/tasks/task";
import {
  jobStatusLabels,
  statusesToScanAgain,
  unfinishedStatuses,
} from "@/lib/model/tasks/task-job";
import { counted, formatCount, labelOf } from "@/lib/model/text/words";
import { toIso } from "@/lib/model/time/time";
import { countOf, inProgressOrder, type StatusCounts } from "./job-counts";
import { JobContext, useJob, useJobReading } from "./job-reading";
import { lookOf } from "./job-status-look";
import { JobTime } from "./job-time";
import { TaskBreadcrumbs } from "./task-breadcrumbs";
import { useTask } from "./use-task";

const label = "Scan again on the devices that failed or expired";

function ScanAgain({ task }: { task: UseQueryResult<TaskDetail> }): ReactNode {
  const { job, reading } = useJob();
  const targets = (reading.data?.items ?? [])
    .filter(({ status }) => statusesToScanAgain.includes(status))
    .map(({ deviceId }) => ({ account: job.account, id: deviceId }));
  if (job.type !== "scan" || targets.length === 0 || task.isPending) return null;

  // The dialog's defaults would pass for the same scan, and might cover less.
  const options = task.data?.scanOptions;
  if (!options) {
    return (
      <Button unavailable="The settings of this scan could not be read. Refresh to try again.">
        {label}
      </Button>
    );
  }
  return <ScanButton targets={targets} label={label} initial={options} />;
}

function JobProgress({ counts, readAt }: { counts: StatusCounts; readAt: number }): ReactNode {
  const statuses = inProgressOrder(Object.keys(counts));
  const total = countOf(counts, statuses);
  const unfinished = countOf(counts, unfinishedStatuses);
  const segments = statuses.map((status) => ({
    name: labelOf(jobStatusLabels, status),
    count: countOf(counts, [status]),
    colour: lookOf(status).mark,
  }));
  const summary =
    unfinished > 0
      ? `Waiting for ${formatCount(unfinished)}`
      : `Succeeded on ${formatCount(countOf(counts, ["succeeded"]))}`;
  if (total === 0) return null;
  return (
    <div className="space-y-1.5">
      <SegmentedBar
        total={total}
        done={total - unfinished}
        text={segments.map(({ name, count }) => `${name}: ${formatCount(count)}`).join(", ")}
        segments={segments}
      />
      <p className="text-muted">
        {summary} of {counted(total, "device")} · read <Time value={toIso(readAt)} as="ago" />
      </p>
    </div>
  );
}

/** The layout that a job's devices and results share. */
export function JobPage({ job, children }: { job: JobKey; children: ReactNode }): ReactNode {
  const task = useTask(job);
  const reading = useJobReading(job);
  const { data, error } = reading;
  const listed = task.data?.jobs.find(({ id }) => id === job.jobId);
  const breadcrumbs = <TaskBreadcrumbs task={job} name={task.data?.name} level="job" />;
  const tabs = [
    { label: "Devices", path: jobPath(job) },
    { label: "Results", path: `${jobPath(job)}/results` },
  ];

  function refresh(): void {
    void reading.refetch();
    if (!listed || task.data?.stale) void task.refetch();
  }

  if (statusOf(error) === 404) {
    return (
      <>
        {breadcrumbs}
        <EmptyState icon={SearchX} heading="h1" title="There is no such job">
          Its task may have been deleted, or be in an account that you cannot see.
        </EmptyState>
      </>
    );
  }
  return (
    <JobContext value={{ job, reading }}>
      <div className="flex h-full min-h-144 flex-col">
        {breadcrumbs}
        <div className="space-y-2.5 px-5 pt-3">
          <div className="flex flex-wrap items-start gap-2">
            <div className="min-w-0 flex-1">
              <h1 className="truncate text-title font-semibold">
                <Untrusted>{task.data?.name ?? "Job"}</Untrusted>
              </h1>
              <p className="text-muted">
                <AccountMention id={job.account} after=" · " />
                {labelOf(taskTypeLabels, job.type)}
                {listed && (
                  <>
                    {" · "}
                    <JobTime job={listed} />
                  </>
                )}
              </p>
            </div>
            <div className="empty:hidden max-md:order-last max-md:w-full">
              <ScanAgain task={task} />
            </div>
            <IconButton label="Refresh" onClick={refresh}>
              <RefreshCw className={clsx(reading.isFetching && "motion-safe:animate-spin")} />
            </IconButton>
          </div>
          <div className="min-h-8">
            {data && <JobProgress counts={data.counts} readAt={reading.dataUpdatedAt} />}
          </div>
        </div>
        <div className="min-h-0 flex-1">
          <PageTabs label="Job" tabs={tabs}>
            {children}
          </PageTabs>
        </div>
        <div className="space-y-2 border-t p-2 empty:hidden">
          {error && data && (
            <ReadFailure what="the latest progress" reason={error.message} onRetry={refresh} />
          )}
          {data && <MissingDataList missing={data.incomplete} />}
        </div>
      </div>
    </JobContext>
  );
}
