"use client";

import { Inbox, SearchX } from "lucide-react";
import { parseAsBoolean, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CsvLink } from "@/components/ui/csv-link";
import { EmptyState } from "@/components/ui/empty-state";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { ReadFailure } from "@/components/ui/read-failure";
import { urlOf } from "@/lib/api/route";
import { listJobResults } from "@/lib/api/tasks";
import { isPatchTask } from "@/lib/model/tasks/task-job";
import { counted } from "@/lib/model/text/words";
import { countOf, isRunning } from "./job-counts";
import { detectionsIn, useJob, type JobProgressReading } from "./job-reading";
import { jobResultColumns } from "./job-result-columns";
import { JobTable } from "./job-table";
import { JobUnread } from "./job-unread";
import { useJobResults } from "./use-job-results";

/** No results is good news only if every device got through the job and counted nothing. */
function meaningOfNone(reading: JobProgressReading | undefined): string {
  if (!reading || reading.incomplete.length > 0 || reading.total === 0)
    return "It is not known whether every device got through the job.";
  if (detectionsIn(reading) > 0)
    return "The devices report detections, but the vendor has not listed them yet. Check again in a moment.";
  if (isRunning(reading.counts)) return "The job is still running. They appear here as they come.";
  const others = reading.total - countOf(reading.counts, ["succeeded"]);
  return others > 0
    ? `This says nothing about the ${counted(others, "device")} on which the job did not succeed.`
    : "The job succeeded on every device, and reported nothing.";
}

const onlyFailed = parseAsBoolean.withDefault(false).withOptions({ history: "push" });

export function JobResults(): ReactNode {
  const { job, reading } = useJob();
  const [isAsked, setFailed] = useQueryState("failed", onlyFailed);
  const failed = isAsked && isPatchTask(job.type);
  const results = useJobResults(job, reading.data, failed);
  const { data, error, hasNextPage, isFetching, refetch, fetchNextPage } = results;
  const items = data?.pages.flatMap((page) => page.items) ?? [];
  if (!data || (items.length === 0 && (error || hasNextPage)))
    return <JobUnread what="results" error={error} onRetry={refetch} />;

  const missing = data.pages.flatMap((page) => page.incomplete);
  const readOn = (): void => void (isFetching || error || fetchNextPage());
  if (items.length === 0 && missing.length === 0 && failed) {
    const action = <Button onClick={() => void setFailed(false)}>Show all results</Button>;
    return (
      <EmptyState icon={SearchX} title="No patch is reported as failed" action={action}>
        A device that did not get through the job may have reported nothing.
      </EmptyState>
    );
  }
  if (items.length === 0 && missing.length === 0) {
    const action = <Button onClick={() => void refetch()}>Check again</Button>;
    return (
      <EmptyState icon={Inbox} title="No results" action={action}>
        {meaningOfNone(reading.data)}
      </EmptyState>
    );
  }
  return (
    <div className="flex h-full flex-col">
      <div className="flex items-center gap-2 px-5 pt-2.5 pb-1.5">
        <p role="status" className="flex-1 text-muted">
          {counted(items.length, "result")}
          {hasNextPage && (failed ? " so far" : " so far. More are read as you scroll.")}
        </p>
        {isPatchTask(job.type) && (
          <Button
            variant={failed ? "active" : "plain"}
            aria-pressed={failed}
            onClick={() => void setFailed(!failed)}
          >
            Only failed
          </Button>
        )}
        <CsvLink href={urlOf(listJobResults, { params: job, query: { format: "csv", failed } })} />
      </div>
      <JobTable
        label="Results"
        columns={jobResultColumns(job)}
        items={items}
        onNearEnd={hasNextPage ? readOn : undefined}
      />
      <div className="space-y-2 border-t p-2 empty:hidden">
        {error && (
          <ReadFailure
            what="the rest of the results"
            reason={error.message}
            onRetry={results.isFetchNextPageError ? fetchNextPage : refetch}
          />
        )}
        <MissingDataList missing={[...new Map(missing.map((missingData) => [missingData.reason, missingData])).values()]} />
      </div>
    </div>
  );
}
