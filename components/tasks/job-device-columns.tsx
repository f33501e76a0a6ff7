import { Badge } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { Findable } from "@/components/ui/findable";
import { Time } from "@/components/ui/time";
import { Missing } from "@/components/ui/untrusted";
import { deviceLabels } from "@/lib/model/devices/device";
import type { JobKey } from "@/lib/model/tasks/task";
import { jobStatusLabels, knownDetections, type JobDevice } from "@/lib/model/tasks/task-job";
import { formatCount, humanize, labelOf } from "@/lib/model/text/words";
import { detectionWords } from "./detection-words";
import { DeviceLink } from "./device-link";
import { lookOf } from "./job-status-look";
import type { JobColumn } from "./job-table";

export function jobDeviceColumns({ account, type }: JobKey): JobColumn<JobDevice>[] {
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
