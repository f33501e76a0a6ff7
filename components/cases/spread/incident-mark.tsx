import { clsx } from "clsx";
import Link from "next/link";
import { Popover, Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { reasonText } from "@/lib/model/cases/reason-text";
import { severityLabels, type Severity } from "@/lib/model/incidents/incident";
import { incidentPath } from "@/lib/model/record-paths";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted, shortened } from "@/lib/model/text/words";
import type { Point } from "./graph";
import { holdsLabel, type Mark } from "./marks";
import type { StopProps } from "./use-stops";

export const severityColours: Record<Severity, string> = {
  critical: "bg-danger-mark text-on-accent",
  high: "bg-warning-mark text-on-mark",
  medium: "bg-caution-mark text-on-mark",
  low: "bg-neutral-mark text-ink",
  unknown: "bg-accent text-on-accent",
};

/** Why it is in the case, each reason once. */
export function reasonsOf({ incident }: Point): string[] {
  return [...new Set(incident.because.map((reason) => reasonText(reason)))];
}

function Summary({ point: { number, incident } }: { point: Point }): ReactNode {
  return (
    <span className="block min-w-0 wrap-anywhere">
      <span className="block font-medium">
        {number}. <Untrusted>{shortened(incident.summary, 200)}</Untrusted>
      </span>
      <span className="block text-muted">
        {severityLabels[incident.severity]} {incident.threatScore} ·{" "}
        {incident.timestamp ? <Time value={incident.timestamp} as="brief" /> : "No time given"}
        {incident.hosts[0] && (
          <>
            {" · "}
            <Untrusted>{shortened(incident.hosts[0], 60)}</Untrusted>
          </>
        )}
      </span>
    </span>
  );
}

function Hint({ mark: { points, worst } }: { mark: Mark }): ReactNode {
  return (
    <>
      {points.length > 1 && <p>{counted(points.length, "incident")}. The worst:</p>}
      <Summary point={worst} />
      <ul className="wrap-anywhere">
        {reasonsOf(worst).map((reason) => (
          <li key={reason}>
            <Untrusted>{shortened(reason, 120)}</Untrusted>
          </li>
        ))}
      </ul>
    </>
  );
}

function CrowdList({ points, account }: { points: Point[]; account: string }): ReactNode {
  return (
    <ol>
      {points.map((point) => (
        <li key={point.incident.id}>
          <Link
            href={incidentPath({ account, id: point.incident.id })}
            prefetch={false}
            className="block rounded-md px-2 py-1 -outline-offset-2 hover:bg-hover"
          >
            <Summary point={point} />
          </Link>
        </li>
      ))}
    </ol>
  );
}

interface Props {
  mark: Mark;
  account: string;
  stop: StopProps;
}

/** One incident leads to its page, and a crowd opens a list of its incidents. */
export function IncidentMark({ mark, account, stop }: Props): ReactNode {
  const { points, worst, left, width, height, text } = mark;
  const { id, severity, summary } = worst.incident;
  const about = `${severityLabels[severity]}, ${reveal(shortened(summary, 200))}`;
  const count = counted(points.length, "incident");
  const shared = {
    ...stop,
    style: { left, width, height, marginTop: -height / 2 },
    className: clsx(
      "absolute top-1/2 grid scroll-my-12 place-items-center rounded-full text-small font-semibold ring-2 ring-raised hover:ring-ink",
      "after:absolute after:-inset-0.5",
      severityColours[severity],
    ),
  };
  const withHint = (trigger: ReactNode): ReactNode => (
    <Tooltip.Root delayDuration={100}>
      <Tooltip.Trigger asChild>{trigger}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content
          sideOffset={8}
          collisionPadding={8}
          className="floating max-w-72 space-y-1 px-2.5 py-2 text-small"
        >
          <Hint mark={mark} />
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );

  if (points.length === 1) {
    return withHint(
      <Link
        {...shared}
        href={incidentPath({ account, id })}
        prefetch={false}
        aria-label={`Incident ${text}: ${about}`}
      >
        {text}
      </Link>,
    );
  }
  return (
    <Popover.Root>
      {withHint(
        <Popover.Trigger {...shared} aria-label={`${text}: ${count}. The worst: ${about}`}>
          {holdsLabel(mark) ? (
            <span className="max-w-full truncate px-2.5">
              {text}{" "}
              <span className="ml-1 font-normal">
                Worst: <Untrusted>{shortened(summary, 200)}</Untrusted>
              </span>
            </span>
          ) : (
            text
          )}
        </Popover.Trigger>,
      )}
      <Popover.Portal>
        <Popover.Content
          aria-label={count}
          sideOffset={8}
          collisionPadding={8}
          className="floating max-h-[min(24rem,var(--radix-popper-available-height))] w-80 max-w-[calc(100vw-1rem)] overflow-y-auto p-1 text-small"
        >
          <CrowdList points={points} account={account} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
