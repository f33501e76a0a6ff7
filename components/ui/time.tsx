import type { ReactNode } from "react";
import { useClock } from "@/lib/client/use-clock";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { formatAge, formatBrief, formatDate, formatExact } from "@/lib/model/time/time-format";
import { Missing } from "./untrusted";

const formats = {
  age: formatAge,
  ago: (time, now) => `${formatAge(time, now)} ago`,
  brief: formatBrief,
  date: (time, _now, zone) => formatDate(time, zone),
  exact: (time, _now, zone) => formatExact(time, zone),
} satisfies Record<string, (time: number, now: number, zone?: string) => string>;

interface Props {
  value: string | null;
  as: keyof typeof formats;
  quiet?: boolean;
  /** The value is a day of the calendar, written in UTC. It is that day in every zone. */
  isDay?: boolean;
}

/** A time that keeps up with the clock, and is exact on hover. */
export function Time({ value, as, quiet, isDay }: Props): ReactNode {
  const ownZone = useTimeZone();
  const zone = isDay ? "UTC" : ownZone;
  const time = Date.parse(value ?? "");
  const text = useClock((now) => (Number.isNaN(time) ? "" : formats[as](time, now, zone)));
  if (!value || !text) return <Missing />;
  return (
    <time
      dateTime={value}
      title={(isDay ? formatDate : formatExact)(time, zone)}
      className={quiet ? "text-muted" : undefined}
    >
      {text}
    </time>
  );
}
