import { Activity, ScanSearch, Siren, Zap, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { resultOf } from "@/components/devices/actions/scan-result";
import { ActionBadge } from "@/components/events/action-badge";
import { outcomeTones } from "@/components/operations/status-badge";
import { authorLabel } from "@/components/ui/author";
import { Badge, type Tone } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { Time } from "@/components/ui/time";
import { outcomeLabel } from "@/lib/client/operation-status";
import { eventPath, jobPath, taskPath } from "@/lib/client/paths";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { eventTitle, eventTypeLabels } from "@/lib/model/events/event";
import { statusLabelOf } from "@/lib/model/incidents/incident";
import type {
  DeviceEntry,
  OperationEntry,
  TimelineKind,
} from "@/lib/model/investigation/device-timeline";
import { stateLabels } from "@/lib/model/operations/operation";
import { incidentPath, operationPath } from "@/lib/model/record-paths";
import type { DeviceScan } from "@/lib/model/tasks/scan";

const kinds: Record<TimelineKind, { label: string; icon: LucideIcon }> = {
  incident: { label: "Incident", icon: Siren },
  event: { label: "Event", icon: Activity },
  operation: { label: "Operation", icon: Zap },
  scan: { label: "Scan", icon: ScanSearch },
};

interface Props {
  account: string;
  entry: DeviceEntry;
  /** For a scan, how it went, if the upstream has been asked. */
  scan: DeviceScan | undefined;
}

interface Line {
  path: string;
  title: string;
  remarks: (string | null | undefined)[];
  badge: ReactNode;
}

function displayStatusOf(
  { kind, operation: { state }, outcome }: OperationEntry,
  scan: DeviceScan | undefined,
): { label: string; tone: Tone } {
  if (scan) return resultOf(scan);
  if (state === "awaitingApproval") return { label: stateLabels[state], tone: "caution" };
  if (state === "rejected") return { label: stateLabels[state], tone: "warning" };
  return { label: outcomeLabel(kind, outcome), tone: outcomeTones[outcome] };
}

function operationLine(account: string, entry: OperationEntry, scan: Props["scan"]): Line {
  const { title, operation, detail, taskId } = entry;
  const { label, tone } = displayStatusOf(entry, scan);
  const task = taskId === null ? null : ({ account, type: "scan", id: taskId } as const);
  const toTask = task && (scan?.jobId ? jobPath({ ...task, jobId: scan.jobId }) : taskPath(task));
  return {
    path: toTask ?? operationPath(operation.id),
    title,
    remarks: [
      scan?.error ?? detail,
      authorLabel(operation.requestedBy, operation.rule),
      operation.reason,
    ],
    badge: <Badge tone={tone}>{label}</Badge>,
  };
}

function lineOf({ account, entry, scan }: Props): Line {
  switch (entry.kind) {
    case "incident": {
      const { incident } = entry;
      return {
        path: incidentPath(incident),
        title: incident.summary,
        remarks: [statusLabelOf(incident), incident.assignee],
        badge: <SeverityBadge incident={incident} />,
      };
    }
    case "event": {
      const { event } = entry;
      return {
        path: eventPath(event),
        title: eventTitle(event),
        remarks: [eventTypeLabels[event.type]],
        badge: <ActionBadge action={event.action} />,
      };
    }
    default:
      return operationLine(account, entry, scan);
  }
}

export function TimelineEntry(props: Props): ReactNode {
  const { kind, timestamp } = props.entry;
  const { label, icon: Icon } = kinds[kind];
  const { path, title, remarks, badge } = lineOf(props);
  return (
    <li>
      <Link
        href={withAccount(path, useAccount())}
        prefetch={false}
        className="flex gap-2 rounded-md px-2 py-1.5 hover:bg-hover"
      >
        <Icon className="mt-0.75 text-muted" />
        <span className="min-w-0 flex-1">
          <span className="flex items-center gap-2">
            <span className="flex-1 truncate">
              <CellText>{title}</CellText>
            </span>
            <span className="flex max-w-1/2">{badge}</span>
          </span>
          <span className="flex gap-2 text-small/5 text-muted">
            <span className="flex-1 truncate">
              <CellText>{[label, ...remarks].filter(Boolean).join(" · ")}</CellText>
            </span>
            <Time value={timestamp} as="brief" />
          </span>
        </span>
      </Link>
    </li>
  );
}
