"use client";

import { hashKey } from "@tanstack/react-query";
import { Inbox, SearchX } from "lucide-react";
import { useState, type ReactNode } from "react";
import { NewRows } from "@/components/table/new-rows";
import { Button } from "@/components/ui/button";
import { CsvLink } from "@/components/ui/csv-link";
import { EmptyState } from "@/components/ui/empty-state";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { urlOf } from "@/lib/api/route";
import { listJobDevices } from "@/lib/api/tasks";
import type { JobKey } from "@/lib/model/tasks/task";
import type { JobDevice } from "@/lib/model/tasks/task-job";
import { jobDeviceColumns } from "./job-device-columns";
import { JobFilters, useJobFilter } from "./job-filters";
import { useJob } from "./job-reading";
import { JobTable } from "./job-table";
import { JobUnread } from "./job-unread";
import { StatusMeaning } from "./status-meaning";

const idsOf = (devices: JobDevice[]): Set<string> =>
  new Set(devices.map(({ deviceId }) => deviceId));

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
