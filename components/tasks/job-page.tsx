"use client";

import { clsx } from "clsx";
import { RefreshCw, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { PageTabs } from "@/components/shell/page-tabs";
import { AccountMention } from "@/components/ui/account-name";
import { IconButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { ReadFailure } from "@/components/ui/read-failure";
import { Untrusted } from "@/components/ui/untrusted";
import { jobPath } from "@/lib/client/paths";
import { statusOf } from "@/lib/client/request";
import { taskTypeLabels, type JobKey } from "@/lib/model/tasks/task";
import { labelOf } from "@/lib/model/text/words";
import { JobProgress } from "./job-progress";
import { JobContext, useJobReading } from "./job-reading";
import { JobTime } from "./job-time";
import { ScanAgain } from "./scan-again";
import { TaskBreadcrumbs } from "./task-breadcrumbs";
import { useTask } from "./use-task";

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
