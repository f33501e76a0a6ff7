import Link from "next/link";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { DeviceState } from "@/components/ui/device-state";
import { Loading } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/facts";
import { MissingDataNote } from "@/components/ui/missing-data-note";
import { Notice } from "@/components/ui/notice";
import { ReadFailure } from "@/components/ui/read-failure";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { getUserActivity } from "@/lib/api/mfa/mfa";
import { panelPath } from "@/lib/client/paths";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { Device } from "@/lib/model/devices/device";
import { grantList, type Grant } from "@/lib/model/mfa/grant";
import { dottedCode, methodLabels, type MfaAttempt, type VerdictState } from "@/lib/model/mfa/mfa";
import { devicePath } from "@/lib/model/record-paths";
import { counted } from "@/lib/model/text/words";
import { GrantBadge } from "./grant-facts";
import { helpdeskPaths } from "./helpdesk-url";
import type { FoundUser } from "./look-up";

interface LineProps {
  title: string;
  detail: string;
  badge: ReactNode;
  time: string | null;
  href?: string;
}

function Line({ title, detail, badge, time, href }: LineProps): ReactNode {
  const style =
    "-mx-2 flex items-start gap-x-3 rounded-md px-2 py-1.5 wrap-anywhere max-sm:flex-wrap";
  const content = (
    <>
      <span className="min-w-0 font-medium max-sm:flex-1 sm:w-36">
        <Untrusted>{title}</Untrusted>
      </span>
      <span className="line-clamp-3 min-w-0 text-muted max-sm:order-last max-sm:w-full sm:flex-1">
        <Untrusted>{detail}</Untrusted>
      </span>
      {badge}
      <span className="w-18 shrink-0 text-right text-muted">
        <Time value={time} as="ago" />
      </span>
    </>
  );
  return (
    <li>
      {href ? (
        <Link href={href} prefetch={false} className={`${style} hover:bg-hover`}>
          {content}
        </Link>
      ) : (
        <div className={style}>{content}</div>
      )}
    </li>
  );
}

const joined = (...parts: (string | null)[]): string => parts.filter(Boolean).join(" · ");

const deviceLine = (device: Device): ReactNode => (
  <Line
    key={device.id}
    href={devicePath(device)}
    title={device.hostName}
    detail={joined(device.users.join(", "), device.ipAddress, device.operatingSystem)}
    badge={<DeviceState of="isolation" value={device.isolation} />}
    time={device.lastSeen}
  />
);

const results: Record<VerdictState, { label: string; tone: Tone }> = {
  pending: { label: "Waiting", tone: "accent" },
  authorized: { label: "Passed", tone: "neutral" },
  denied: { label: "Refused", tone: "danger" },
  expired: { label: "Not answered", tone: "caution" },
  failed: { label: "Failed", tone: "warning" },
};

const testLine = ({ id, method, by, state, message, code, timestamp }: MfaAttempt): ReactNode => (
  <Line
    key={id}
    title={methodLabels[method]}
    detail={joined(by, message, code && dottedCode(code))}
    badge={<Badge tone={results[state].tone}>{results[state].label}</Badge>}
    time={timestamp}
  />
);

const grantLine = (grant: Grant): ReactNode => (
  <Line
    key={grant.id}
    href={panelPath(helpdeskPaths.ledger, "", grant)}
    title={counted(grant.hours, "hour")}
    detail={joined(grant.by, grant.reason)}
    badge={<GrantBadge grant={grant} />}
    time={grant.timestamp}
  />
);

function Lines({ absence, children }: { absence: string; children: ReactNode[] }): ReactNode {
  return children.length > 0 ? <ul>{children}</ul> : <p className="text-muted">{absence}</p>;
}

export function UserActivity({ user: { account, who, policy } }: { user: FoundUser }): ReactNode {
  const { data, error, refetch } = useApiQuery(
    getUserActivity,
    { params: { account }, query: { username: who.login, email: policy.email ?? undefined } },
    { follows: grantList.name },
  );
  const what = "their devices, tests and grants";
  const failure = error && <ReadFailure what={what} reason={error.message} onRetry={refetch} />;
  if (!data || failure) {
    return <Section title="Activity">{failure ?? <Loading>{`Loading ${what}…`}</Loading>}</Section>;
  }
  const { devices, namesakes, incomplete, tests, grants } = data;
  return (
    <>
      <Section title="Devices they are logged on to">
        <MissingDataNote missing={incomplete} />
        {namesakes && (
          <Notice tone="warning">
            <Untrusted>{namesakes}</Untrusted>
          </Notice>
        )}
        <Lines
          absence={
            incomplete.length > 0
              ? "None in the data that could be read."
              : "No device reports this user."
          }
        >
          {devices.map(deviceLine)}
        </Lines>
      </Section>
      <Section title="Earlier tests">
        <Lines absence="None made through Parapet.">{tests.map(testLine)}</Lines>
      </Section>
      <Section title="Earlier grants">
        <Lines absence="None made through Parapet.">{grants.map(grantLine)}</Lines>
      </Section>
    </>
  );
}
