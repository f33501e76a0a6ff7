import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import { useClock } from "@/lib/client/use-clock";
import { isOffline, type Device } from "@/lib/model/device";

/** "4 min ago", or "Offline 3 d". */
export function LastSeen({ lastSeen }: Pick<Device, "lastSeen">): ReactNode {
  const offline = useClock((now) => isOffline({ lastSeen }, now));
  if (lastSeen === null) return "Never seen";
  return offline ? (
    <span>
      Offline <Time value={lastSeen} as="age" />
    </span>
  ) : (
    <span className="text-muted">
      <Time value={lastSeen} as="ago" />
    </span>
  );
}
