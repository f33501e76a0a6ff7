import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ScanButton } from "@/components/operations/scan-button";
import { Button } from "@/components/ui/button";
import type { TaskDetail } from "@/lib/model/tasks/task";
import { statusesToScanAgain } from "@/lib/model/tasks/task-job";
import { useJob } from "./job-reading";

const label = "Scan again on the devices that failed or expired";

export function ScanAgain({ task }: { task: UseQueryResult<TaskDetail> }): ReactNode {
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
