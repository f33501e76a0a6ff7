import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import type { TaskJob } from "@/lib/model/tasks/task";
import { formatWallClock } from "@/lib/model/time/time-format";

/** A time on each device's own clock is no single moment, so it is never moved to a zone. */
export function JobTime({ job: { timestamp, deviceTime } }: { job: TaskJob }): ReactNode {
  if (timestamp === null) return "Undated job";
  if (deviceTime) return `${formatWallClock(Date.parse(timestamp))}, device time`;
  return <Time value={timestamp} as="exact" />;
}
