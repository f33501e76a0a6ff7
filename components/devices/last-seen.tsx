import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import { useClock } from "@/lib/client/use-clock";
import { isOffline, type Device } from "@/lib/model/devices/device";

interface Props extends Pick<Device, "lastSeen"> {
  /** Goes before "4 min ago", where no heading says what the time is. */
  prefix?: string;
}

/** "4 min ago", or "Offline 3 d". */
export function LastSeen({ lastSeen, prefix }: Props): ReactNode {
  const offline = useClock((now) => isOffline({ lastSeen }, now));
  if (lastSeen === null) return "Never seen";
  return offline ? (
    <span>
      Offline <Time value={lastSeen} as="age" />
    </span>
  ) : (
    <span className="text-muted">
      {prefix}
      <Time value={lastSeen} as="ago" />
    </span>
  );
}
