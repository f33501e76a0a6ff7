import type { ReactNode } from "react";
import { SegmentedBar } from "@/components/ui/segmented-bar";
import { tallyOf, unsentCount } from "@/lib/client/operation-status";
import type { Operation, Outcome } from "@/lib/model/operations/operation";

const segments: [Outcome, string][] = [
  ["confirmed", "bg-accent"],
  ["sent", "bg-accent/50"],
  ["unknown", "bg-warning"],
  ["failed", "bg-danger"],
  ["superseded", "bg-edge"],
  ["cancelled", "bg-edge"],
];

export function ProgressBar({ operation }: { operation: Operation }): ReactNode {
  const { counts, targetCount } = operation;
  return (
    <SegmentedBar
      total={targetCount}
      done={targetCount - unsentCount(operation)}
      text={tallyOf(operation)}
      segments={segments.map(([name, colour]) => ({ name, colour, count: counts[name] }))}
    />
  );
}
