"use client";

import { hashKey } from "@tanstack/react-query";
import { Inbox, SearchX } from "lucide-react";
import { parseAsBoolean, parseAsString, useQueryStates } from "nuqs";
import { useState, type ReactNode } from "react";
import { NewRows } from "@/components/table/new-rows";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CellText } from "@/components/ui/cell-text";
import { CsvLink } from "@/components/ui/csv-link";
import { EmptyState } from "@/components/ui/empty-state";
import { Findable } from "@/components/ui/findable";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Missing } from "@/components/ui/untrusted";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { VendorText } from "@/components/ui/vendor-text";
import { urlOf } from "@/lib/api/route";
import { listJobDevices } from "@/lib/api/tasks";
import { jobPath } from "@/lib/client/paths";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { deviceLabels } from "@/lib/model/devices/device";
import type { JobKey } from "@/lib/model/tasks/task";
import {
  isPatchTask,
  jobStatusLabels,
  knownDetections,
  type JobDevice,
} from "@/lib/model/tasks/task-job";
import { formatCount, humanize, labelOf } from "@/lib/model/text/words";
import { detectionWords } from "./detection-words";
import { DeviceLink } from "./device-link";
import { countOf, inProgressOrder } from "./job-counts";
import { useJob, type JobProgressReading } from "./job-reading";
import { lookOf } from "./job-status-look";
import { JobTable, type JobColumn } from "./job-table";
import { JobUnread } from "./job-unread";

const idsOf = (devices: JobDevice[]): Set<string> =>
  new Set(devices.map(({ deviceId }) => deviceId));

function jobDeviceColumns({ account, type }: JobKey): JobColumn<JobDevice>[] {
  const { many, isAlarming } = detectionWords(type);
  return [
    {
      label: "Device",
      width: 190,
      grows: true,
      cell: ({ deviceId, hostName }) => (
        <DeviceLink account={account} id={deviceId} hostName={hostName} />
      ),
    },
    {
      label: "Status",
      width: 120,
      cell: ({ status }) => (
        <Badge tone={lookOf(status).tone}>{labelOf(jobStatusLabels, status)}</Badge>
      ),
    },
    {
      label: humanize(many),
      width: 84,
      cell: (device) => {
        const detections = knownDetections(device);
        if (!detections) return detections === 0 ? "0" : <Missing />;
        return <Badge tone={isAlarming ? "danger" : "neutral"}>{formatCount(detections)}</Badge>;
      },
    },
    {
      label: "Type",
      width: 110,
      shownFrom: 1_080,
      cell: ({ deviceType }) => <CellText quiet>{labelOf(deviceLabels.type, deviceType)}</CellText>,
    },
    {
      label: "Address",
      width: 180,
      shownFrom: 960,
      cell: ({ ipAddress }) => (
        <Findable label="address" value={ipAddress}>
          <CellText quiet mono>
            {ipAddress}
          </CellText>
        </Findable>
      ),
    },
    {
      label: "Started",
      width: 170,
      shownFrom: 780,
      cell: ({ startedAt }) => <Time value={startedAt} as="brief" />,
    },
    {
      label: "Ended",
      width: 170,
      shownFrom: 600,
      cell: ({ finishedAt }) => <Time value={finishedAt} as="brief" />,
    },
  ];
}

interface JobFilter {
  status: string | null;
  detections: boolean;
}

function useJobFilter(): [JobFilter, (change: Partial<JobFilter>) => void] {
  const [filter, setFilter] = useQueryStates(
    { status: parseAsString, detections: parseAsBoolean.withDefault(false) },
    { history: "push" },
  );
  return [filter, (change) => void setFilter(change)];
}

interface ToggleProps {
  isOn: boolean;
  count: number;
  onClick: () => void;
  children: ReactNode;
}

function Toggle({ isOn, count, onClick, children }: ToggleProps): ReactNode {
  return (
    <Button variant={isOn ? "active" : "plain"} aria-pressed={isOn} onClick={onClick}>
      {children} <span className="font-normal">{formatCount(count)}</span>
    </Button>
  );
}

/** Also the key to the colours of the progress bar. */
function JobFilters({ type, reading }: { type: string; reading: JobProgressReading }): ReactNode {
  const { counts, total, withDetections } = reading;
  const [{ status, detections }, setFilter] = useJobFilter();
  const statuses = inProgressOrder([...Object.keys(counts), ...(status === null ? [] : [status])]);
  return (
    <div role="group" aria-label="Filters" className="flex min-w-0 flex-1 flex-wrap gap-1.5">
      <Toggle
        isOn={status === null && !detections}
        count={total}
        onClick={() => setFilter({ status: null, detections: false })}
      >
        All
      </Toggle>
      <Toggle
        isOn={detections}
        count={withDetections}
        onClick={() => setFilter({ detections: !detections })}
      >
        With {detectionWords(type).many}
      </Toggle>
      {statuses.map((one) => (
        <Toggle
          key={one}
          isOn={one === status}
          count={countOf(counts, [one])}
          onClick={() => setFilter({ status: one === status ? null : one })}
        >
          <span className={`size-2 rounded-full ${lookOf(one).mark}`} />
          {labelOf(jobStatusLabels, one)}
        </Toggle>
      ))}
    </div>
  );
}

/** A row keeps its place when its status changes, and new matches wait to be shown. */
function MatchingDevices({ job, all }: { job: JobKey; all: JobDevice[] }): ReactNode {
  const [filter, setFilter] = useJobFilter();
  const matching = all.filter(
    ({ status, detections }) =>
      status === (filter.status ?? status) && (!filter.detections || Boolean(detections)),
  );
  const [shownIds, setShownIds] = useState(() => idsOf(matching));
  const rows = all.filter(({ deviceId }) => shownIds.has(deviceId));
  const showNew = (): void => setShownIds(idsOf(matching));
  useHotkeys({ n: showNew });
  if (rows.length === 0 && matching.length > 0) showNew();

  if (rows.length === 0) {
    const showAll = (): void => setFilter({ status: null, detections: false });
    const action = <Button onClick={showAll}>Show all devices</Button>;
    return (
      <EmptyState icon={SearchX} title="No devices match" action={action}>
        Try taking a filter off.
      </EmptyState>
    );
  }
  const waiting = matching.filter(({ deviceId }) => !shownIds.has(deviceId)).length;
  return (
    <JobTable
      label="Devices"
      columns={jobDeviceColumns(job)}
      items={rows}
      headerNote={<NewRows count={waiting} onShow={showNew} />}
    />
  );
}

const meanings = new Map(
  Object.entries({
    pending: "These devices have not begun. One that is offline begins if it is back in time.",
    failed:
      "The vendor gives no reason for a failure. Open a device to see whether its protection works.",
    expired: "These devices did not begin in the time allowed, as when they are off or offline.",
    timedOut: "These devices ran for longer than the task allows, and were stopped.",
  }),
);

/** Why a job's devices are in this status, as far as the upstream reports it. */
function StatusMeaning({ job, status }: { job: JobKey; status: string }): ReactNode {
  const account = useAccount();
  const meaning =
    status === "failed" && isPatchTask(job.type) ? (
      <TextLink href={withAccount(`${jobPath(job)}/results?failed=true`, account)}>
        See which patches failed, and how
      </TextLink>
    ) : (
      meanings.get(status)
    );
  return (
    meaning && (
      <p className="px-5 py-1 text-muted">
        <VendorText>{meaning}</VendorText>
      </p>
    )
  );
}

export function JobDevices(): ReactNode {
  const { job, reading } = useJob();
  const [filter] = useJobFilter();
  const { data, error, refetch } = reading;
  if (!data) return <JobUnread what="devices" error={error} onRetry={refetch} />;
  if (data.items.length === 0) {
    return (
      <EmptyState icon={Inbox} title="No devices to show">
        The vendor listed no devices for this job. If it has only just begun, refresh in a moment.
      </EmptyState>
    );
  }
  const query = { format: "csv", status: filter.status ?? "", detections: filter.detections || "" };
  return (
    <div className="flex h-full flex-col">
      <div className="flex items-start gap-2 px-5 pt-2.5 pb-1.5">
        <JobFilters type={job.type} reading={data} />
        <CsvLink href={urlOf(listJobDevices, { params: job, query })} />
      </div>
      {filter.status !== null && <StatusMeaning job={job} status={filter.status} />}
      <MatchingDevices key={hashKey([filter])} job={job} all={data.items} />
    </div>
  );
}
