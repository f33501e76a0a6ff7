"use client";

import {
  useInfiniteQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
} from "@tanstack/react-query";
import { Inbox, SearchX } from "lucide-react";
import { parseAsBoolean, useQueryState } from "nuqs";
import { useEffect, useRef, type ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CellText } from "@/components/ui/cell-text";
import { CsvLink } from "@/components/ui/csv-link";
import { EmptyState } from "@/components/ui/empty-state";
import { Findable } from "@/components/ui/findable";
import { LongText } from "@/components/ui/long-text";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { ReadFailure } from "@/components/ui/read-failure";
import { Time } from "@/components/ui/time";
import { Missing } from "@/components/ui/untrusted";
import { urlOf, type ResponseOf } from "@/lib/api/route";
import { listJobResults } from "@/lib/api/tasks";
import { call } from "@/lib/client/call";
import { queryKeyOf } from "@/lib/client/use-api-query";
import { taskType, type JobKey, type TaskType } from "@/lib/model/tasks/task";
import { isPatchTask, jobResultLabels, type JobResult } from "@/lib/model/tasks/task-job";
import { counted, formatCount, labelOf } from "@/lib/model/text/words";
import { DeviceLink } from "./device-link";
import { countOf, isRunning } from "./job-counts";
import { detectionsIn, useJob, type JobProgressReading } from "./job-reading";
import { JobTable, type JobColumn } from "./job-table";
import { JobUnread } from "./job-unread";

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

type Pages = InfiniteData<ResponseOf<typeof listJobResults>>;

/** Read again when the devices count more detections, and once more when the job ends. */
function useJobResults(
  job: JobKey,
  reading: JobProgressReading | undefined,
  failed: boolean,
): UseInfiniteQueryResult<Pages> {
  const results = useInfiniteQuery({
    queryKey: queryKeyOf(listJobResults, { params: job, query: { failed } }),
    queryFn: ({ pageParam: cursor, signal }) =>
      call(listJobResults, { params: job, query: { cursor, failed } }, signal),
    initialPageParam: "",
    getNextPageParam: ({ nextCursor }) => nextCursor,
    refetchInterval: false,
    gcTime: 0,
  });

  const { isFetching, refetch, hasNextPage, isError, fetchNextPage, data } = results;
  // The upstream cannot filter, so the few that failed may lie on any page.
  useEffect(() => {
    if (failed && hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [failed, hasNextPage, isFetching, isError, fetchNextPage, data]);

  const progress = reading && `${detectionsIn(reading)} ${isRunning(reading.counts)}`;
  const followed = useRef(progress);
  useEffect(() => {
    followed.current ??= progress;
    if (isFetching || followed.current === progress) return;
    followed.current = progress;
    void refetch();
  }, [isFetching, progress, refetch]);

  return results;
}

type Column = JobColumn<JobResult>;

const { malwareCategory, patchCriticality, patchResult } = jobResultLabels;

const patchTones = new Map<string, Tone>(
  Object.entries({
    installed: "neutral",
    alreadyInstalled: "neutral",
    uninstalled: "neutral",
    awaitingRestart: "accent",
    manualDownloadError: "warning",
    downloadError: "danger",
    installError: "danger",
    uninstallError: "danger",
  } satisfies Record<keyof typeof patchResult, Tone>),
);

function whole(text: string | null | undefined): ReactNode {
  return <div>{text ? <LongText>{text}</LongText> : <Missing />}</div>;
}

const found: Column = {
  label: "Found",
  width: 170,
  shownFrom: 900,
  cell: ({ timestamp }) => <Time value={timestamp} as="brief" />,
};

const ofMalware: Column[] = [
  {
    label: "Path",
    width: 200,
    grows: true,
    wraps: true,
    cell: ({ malware }) => <Findable mono label="path" value={malware?.path ?? null} />,
  },
  {
    label: "Category",
    width: 230,
    wraps: true,
    cell: ({ malware }) => labelOf(malwareCategory, malware?.category ?? "unknown"),
  },
  {
    label: "Times",
    width: 64,
    shownFrom: 700,
    cell: ({ malware }) => (malware?.occurrences ? formatCount(malware.occurrences) : <Missing />),
  },
  found,
];

const ofPatches: Column[] = [
  { label: "Patch", width: 200, grows: true, wraps: true, cell: ({ patch }) => whole(patch?.name) },
  {
    label: "Result",
    width: 190,
    wraps: true,
    cell: ({ patch }) => {
      const result = patch?.result ?? "unknown";
      return (
        <Badge tone={patchTones.get(result) ?? "caution"}>{labelOf(patchResult, result)}</Badge>
      );
    },
  },
  {
    label: "Criticality",
    width: 110,
    shownFrom: 700,
    cell: ({ patch }) => labelOf(patchCriticality, patch?.criticality ?? "unknown"),
  },
  {
    label: "Product",
    width: 220,
    shownFrom: 940,
    cell: ({ patch }) => (
      <CellText quiet>{[patch?.product, patch?.version].filter(Boolean).join(" ")}</CellText>
    ),
  },
  {
    label: "When",
    width: 170,
    shownFrom: 1_120,
    cell: ({ patch, timestamp }) => <Time value={patch?.installedAt ?? timestamp} as="brief" />,
  },
];

const ofIocs: Column[] = [
  {
    label: "Indicator",
    width: 240,
    wraps: true,
    cell: ({ ioc }) => <Findable label="indicator" value={ioc?.name ?? null} />,
  },
  {
    label: "Description",
    width: 200,
    grows: true,
    wraps: true,
    cell: ({ ioc }) => whole(ioc?.description),
  },
  found,
];

const columnsOf: Record<TaskType, Column[]> = {
  scan: ofMalware,
  disinfection: ofMalware,
  patchInstall: ofPatches,
  patchUninstall: ofPatches,
  iocSearch: ofIocs,
};

function jobResultColumns({ account, type }: JobKey): Column[] {
  const known = taskType.safeParse(type).data;
  const device: Column = {
    label: "Device",
    width: 190,
    cell: ({ deviceId, hostName }) => (
      <DeviceLink account={account} id={deviceId} hostName={hostName} />
    ),
  };
  return [device, ...(known ? columnsOf[known] : [])];
}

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
        <MissingDataList
          missing={[
            ...new Map(missing.map((missingData) => [missingData.reason, missingData])).values(),
          ]}
        />
      </div>
    </div>
  );
}
