import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { Time } from "@/components/ui/time";
import { Missing } from "@/components/ui/untrusted";
import { useClock } from "@/lib/client/use-clock";
import { isCutOff, type Device, type IsolationRecord } from "@/lib/model/devices/device";

export function useIsOverdue(device: Device): boolean {
  const end = Date.parse(device.isolationRecord?.until ?? "");
  return useClock((now) => isCutOff(device) && end <= now);
}

/** What will happen when the isolation ends, or what did happen. */
export function sequelOf({ until, onExpiry, needsApproval, note }: IsolationRecord): string {
  if (note !== null) return note;
  if (until === null) return "Stays isolated until someone releases it";
  if (onExpiry === "remind") return "Stays isolated, with a reminder";
  return needsApproval ? "Released, if an admin approves" : "Released automatically";
}

export function IsolationEnd({ device }: { device: Device }): ReactNode {
  const isOverdue = useIsOverdue(device);
  if (!device.isolationRecord) return <Missing />;
  const { until } = device.isolationRecord;
  if (until === null) return <span className="text-muted">No end</span>;
  if (!isOverdue) return <Time value={until} as="brief" />;
  return (
    <Badge tone="danger">
      Overdue by <Time value={until} as="age" />
    </Badge>
  );
}

export function IsolationSequel({ device }: { device: Device }): ReactNode {
  const isOverdue = useIsOverdue(device);
  const { isolationRecord } = device;
  return <CellText quiet={!isOverdue}>{isolationRecord && sequelOf(isolationRecord)}</CellText>;
}
