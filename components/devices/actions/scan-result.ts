import { verdictSince, type DeviceScan } from "@/lib/model/tasks/scan";
import { jobStatusLabels, unfinishedStatuses } from "@/lib/model/tasks/task-job";
import { counted, labelOf } from "@/lib/model/text/words";

export interface ScanResult {
  label: string;
  tone: "neutral" | "accent" | "warning" | "danger";
}

export function isUnderWay({ status }: DeviceScan): boolean {
  return status !== null && unfinishedStatuses.includes(status);
}

/** How one scan went on its device, in a word or two. */
export function resultOf(scan: DeviceScan): ScanResult {
  switch (verdictSince([scan], scan.timestamp)) {
    case "clean":
      return { label: "Clean", tone: "neutral" };
    case "detections":
      return { label: counted(scan.detections ?? 0, "detection"), tone: "danger" };
    case "unfinished":
      return {
        label: labelOf(jobStatusLabels, scan.status ?? "unknown"),
        tone: isUnderWay(scan) ? "accent" : "warning",
      };
    default:
      return { label: "Not read", tone: "warning" };
  }
}
