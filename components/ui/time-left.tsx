import type { ReactNode } from "react";
import { useClock } from "@/lib/client/use-clock";
import { SECOND } from "@/lib/model/time/time";

/** "1:42 left" */
export function TimeLeft({ until }: { until: number }): ReactNode {
  const left = useClock((now) => {
    const seconds = Math.max(0, Math.floor((until - now) / SECOND));
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  });
  return (
    <span role="timer" className="text-muted">
      {left} left
    </span>
  );
}
