import { clsx } from "clsx";
import { memo, type ReactNode } from "react";
import { merged, type Bucket } from "@/lib/client/histogram";
import { useClock } from "@/lib/client/use-clock";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { formatTick } from "@/lib/model/time/time-format";

const shares = [0, 0.25, 0.5, 0.75];

export const TimeAxis = memo(function TimeAxis({ buckets }: { buckets: Bucket[] }): ReactNode {
  const zone = useTimeZone();
  const { from, to } = merged(buckets);
  const isOngoing = useClock((now) => Date.parse(to) > now);
  const length = Date.parse(to) - Date.parse(from);
  const label = (time = to): string => formatTick(Date.parse(time), length, zone);
  const places = new Set(shares.map((share) => Math.floor(share * buckets.length)));
  return (
    <div aria-hidden className="relative mt-0.5 ml-9.5 h-4 whitespace-nowrap">
      {Array.from(places, (place, index) => (
        <span
          key={place}
          className={clsx(
            "absolute",
            index > 0 && "-translate-x-1/2",
            index % 2 === 1 && "@max-2xl:hidden",
          )}
          style={{ left: `${(100 * place) / buckets.length}%` }}
        >
          {label(buckets[place]?.from)}
        </span>
      ))}
      <span className="absolute right-0">{isOngoing ? "Now" : label()}</span>
    </div>
  );
});
