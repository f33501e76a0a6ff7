import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import { Missing } from "@/components/ui/untrusted";
import { ServerMessage } from "@/components/ui/vendor-text";
import { useClock } from "@/lib/client/use-clock";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { dueStateOf, type DueState } from "@/lib/model/incidents/due-state";
import { doneBy, targetLabels, type Incident } from "@/lib/model/incidents/incident";
import { formatDue, formatExact } from "@/lib/model/time/time-format";

const colours: Record<DueState, string> = {
  overdue: "font-medium text-danger",
  soon: "text-warning",
  later: "text-muted",
  none: "text-muted",
};

/** "in 12 min" or "20 min late", as the clock moves. */
export function Due({
  incident: { dueAt, dueTarget },
}: {
  incident: Pick<Incident, "dueAt" | "dueTarget">;
}): ReactNode {
  const zone = useTimeZone();
  const time = dueAt === null ? null : Date.parse(dueAt);
  const text = useClock((now) => (time === null ? "" : formatDue(time, now)));
  const state = useClock((now) => dueStateOf(time, now));
  if (dueAt === null || dueTarget === null) return <Missing />;
  return (
    <time
      dateTime={dueAt}
      title={`${targetLabels[dueTarget]} by ${formatExact(Date.parse(dueAt), zone)}`}
      className={colours[state]}
    >
      {text}
    </time>
  );
}

function Done(props: { label: string; at: string | null; by: string | null }): ReactNode {
  if (props.at === null) return null;
  return (
    <li>
      {props.label} <Time value={props.at} as="brief" />{" "}
      <ServerMessage>{doneBy(props.by)}</ServerMessage>
    </li>
  );
}

/** When it was acknowledged and closed, and what is due next. */
export function ClockLines({ incident }: { incident: Incident }): ReactNode {
  const { acknowledgedAt, acknowledgedBy, closedAt, closedBy, dueAt, dueTarget } = incident;
  if ((acknowledgedAt ?? closedAt ?? dueAt) === null) return null;
  return (
    <ul aria-label="Clocks" className="space-y-1 wrap-anywhere text-muted">
      <Done label="Acknowledged" at={acknowledgedAt} by={acknowledgedBy} />
      <Done label="Closed" at={closedAt} by={closedBy} />
      {dueTarget && (
        <li>
          {targetLabels[dueTarget]} by <Time value={dueAt} as="brief" />
          {" · "}
          <Due incident={incident} />
        </li>
      )}
    </ul>
  );
}
