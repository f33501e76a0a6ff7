import type { ReactNode } from "react";
import type { Operation, Outcome } from "@/lib/model/operation";
import { tallyOf, unsentCount } from "@/lib/model/operation-standing";

const segments: [Outcome, string][] = [
  ["confirmed", "bg-accent"],
  ["sent", "bg-accent/50"],
  ["unknown", "bg-warning"],
  ["failed", "bg-danger"],
  ["cancelled", "bg-edge"],
];

export function ProgressBar({ operation }: { operation: Operation }): ReactNode {
  const { counts, targetCount } = operation;
  return (
    <div
      role="progressbar"
      aria-label="Progress"
      aria-valuemax={targetCount}
      aria-valuenow={targetCount - unsentCount(operation)}
      aria-valuetext={tallyOf(operation)}
      className="flex h-1.5 overflow-hidden rounded-full bg-line"
    >
      {segments.map(([outcome, colour]) => (
        <div
          key={outcome}
          className={`${colour} motion-safe:transition-[width]`}
          // One failure in ten thousand must still be seen.
          style={{
            width: `${(100 * counts[outcome]) / targetCount}%`,
            minWidth: counts[outcome] > 0 ? 3 : 0,
          }}
        />
      ))}
    </div>
  );
}
