import { Fragment, type ReactNode } from "react";
import { triageTitle } from "@/components/incidents/triage";
import { AccountMention, AccountName } from "@/components/ui/account-name";
import { Badge, type Tone } from "@/components/ui/badge";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useClock } from "@/lib/client/use-clock";
import { useTimeZone } from "@/lib/client/use-time-zone";
import type { CaseDetail } from "@/lib/model/cases/case";
import type { Case } from "@/lib/model/cases/case-summary";
import { dueStateOf, type DueState } from "@/lib/model/incidents/due-state";
import { targetLabels } from "@/lib/model/incidents/incident";
import { casePath, searchPath } from "@/lib/model/record-paths";
import { counted, formatCount } from "@/lib/model/text/words";
import { formatAge, formatExact } from "@/lib/model/time/time-format";
import { CaseButtons } from "./case-actions";

const dueTones: Record<DueState, Tone> = {
  overdue: "danger",
  soon: "warning",
  later: "neutral",
  none: "neutral",
};

/** "Acknowledge within 9 min", as the clock moves. */
function Clock({ status, disposition, dueAt, dueTarget }: Case): ReactNode {
  const zone = useTimeZone();
  const due = Date.parse(dueAt ?? "");
  const state = useClock((now) => dueStateOf(dueAt === null ? null : due, now));
  const gap = useClock((now) => formatAge(Math.min(due, now), Math.max(due, now)));
  if (status === "closed") {
    const closed = disposition ? triageTitle({ status, disposition }) : "Closed";
    return <Badge tone="neutral">{closed}</Badge>;
  }
  if (dueAt === null || dueTarget === null) return null;
  const target = targetLabels[dueTarget];
  return (
    <Badge tone={dueTones[state]}>
      <time dateTime={dueAt} title={`${target} by ${formatExact(due, zone)}`}>
        {state === "overdue" ? `${target}: ${gap} late` : `${target} within ${gap}`}
      </time>
    </Badge>
  );
}

export function CaseCaption({ detail }: { detail: CaseDetail }): ReactNode {
  const { account, number, ticket } = detail;
  return (
    <>
      <SeverityBadge incident={detail} />
      <p className="flex-1 truncate">
        <AccountMention id={account} after=" · " />
        Case {number}
        {ticket !== null && <Untrusted>{` · Ticket ${ticket}`}</Untrusted>}
      </p>
      <span className="flex @max-3xl:hidden">
        <Clock {...detail} />
      </span>
    </>
  );
}

/** "8 incidents in 59 min, the last 2 min ago · 1 of 5 devices isolated" */
function CaseExtent({ incidentCount, firstAt, lastAt, devices }: CaseDetail): ReactNode {
  const isolated = devices.filter(({ isolation }) => isolation === "isolated").length;
  const span = formatAge(Date.parse(firstAt), Date.parse(lastAt));
  return (
    <>
      {counted(incidentCount, "incident")}
      {firstAt === lastAt ? ", " : ` in ${span}, the last `}
      <Time value={lastAt} as="ago" />
      {devices.length > 0 &&
        ` · ${formatCount(isolated)} of ${counted(devices.length, "device")} isolated`}
    </>
  );
}

function Relatives({ account, continues, follows, followedBy, alsoIn }: CaseDetail): ReactNode {
  const accountInForce = useAccount();
  const relatives = [
    { words: "Continues", id: continues },
    { words: "Follows the closed", id: follows },
    ...followedBy.map((id) => ({ words: "Goes on in", id })),
  ];
  return (
    <div className="flex flex-wrap gap-x-4 text-muted empty:hidden">
      {relatives.map(
        ({ words, id }) =>
          id !== null && (
            <p key={words + id}>
              {words}{" "}
              <TextLink href={withAccount(casePath({ account, id }), accountInForce)}>
                case {id}
              </TextLink>
            </p>
          ),
      )}
      {alsoIn.length > 0 && (
        <details>
          <summary className="cursor-pointer text-accent">
            Also in {counted(alsoIn.length, "other account")}
          </summary>
          <p className="max-h-24 overflow-y-auto">
            Open incidents with one of its files or addresses:{" "}
            {alsoIn.map((other, index) => (
              <Fragment key={other.account}>
                {index > 0 && ", "}
                <TextLink href={searchPath("/incidents", other.q, other.account)}>
                  {formatCount(other.incidentCount)} in <AccountName id={other.account} />
                </TextLink>
              </Fragment>
            ))}
          </p>
        </details>
      )}
    </div>
  );
}

interface Props {
  detail: CaseDetail;
  onClosed: (() => void) | undefined;
}

export function CaseHeader({ detail, onClosed }: Props): ReactNode {
  const { title, assignee, closedAt, closedBy } = detail;
  return (
    <header className="top-0 z-10 flex flex-col gap-x-6 gap-y-2.5 border-b bg-page px-5 pt-1 pb-3.5 @3xl:sticky @3xl:flex-row @3xl:items-start">
      <div className="min-w-0 flex-1 space-y-0.5">
        <h2 className="line-clamp-3 text-title font-semibold wrap-anywhere">
          <Untrusted>{title}</Untrusted>
        </h2>
        <p className="wrap-anywhere text-muted">
          <CaseExtent {...detail} /> · <Untrusted>{triageTitle({ assignee })}</Untrusted>
        </p>
        {closedAt !== null && (
          <p className="wrap-anywhere text-muted">
            Closed <Time value={closedAt} as="brief" />
            {closedBy !== null && <Untrusted>{` by ${closedBy}`}</Untrusted>}
          </p>
        )}
        <Relatives {...detail} />
        <p className="pt-1 empty:hidden @3xl:hidden">
          <Clock {...detail} />
        </p>
      </div>
      <CaseButtons detail={detail} onClosed={onClosed} />
    </header>
  );
}
