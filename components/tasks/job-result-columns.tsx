import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { Findable } from "@/components/ui/findable";
import { LongText } from "@/components/ui/long-text";
import { Time } from "@/components/ui/time";
import { Missing } from "@/components/ui/untrusted";
import { taskType, type JobKey, type TaskType } from "@/lib/model/tasks/task";
import { jobResultLabels, type JobResult } from "@/lib/model/tasks/task-job";
import { formatCount, labelOf } from "@/lib/model/text/words";
import { DeviceLink } from "./device-link";
import type { JobColumn } from "./job-table";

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

export function jobResultColumns({ account, type }: JobKey): Column[] {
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
