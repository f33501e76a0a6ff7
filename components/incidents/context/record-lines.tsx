import Link from "next/link";
import type { ReactNode } from "react";
import { ActionBadge } from "@/components/events/action-badge";
import { AccountName } from "@/components/ui/account-name";
import { CellText } from "@/components/ui/cell-text";
import { DeviceState } from "@/components/ui/device-state";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { Time } from "@/components/ui/time";
import { eventPath } from "@/lib/client/paths";
import { useAccount, withAccount } from "@/lib/client/use-account";
import type { Device } from "@/lib/model/device";
import { eventTitle, type SecurityEvent } from "@/lib/model/event";
import type { Incident } from "@/lib/model/incident";
import { devicePath, incidentPath } from "@/lib/model/record-paths";

interface Line {
  account: string;
  path: string;
  title: string;
  badge: ReactNode;
  time?: string | null;
}

export function incidentLine(incident: Incident): Line {
  const { account, summary, hosts, status, timestamp } = incident;
  return {
    account,
    path: incidentPath(incident),
    title: [summary, hosts[0], status === "closed" && "closed"].filter(Boolean).join(" · "),
    badge: <SeverityBadge incident={incident} />,
    time: timestamp,
  };
}

export function eventLine(event: SecurityEvent): Line {
  const { account, action, timestamp } = event;
  const badge = <ActionBadge action={action} />;
  return { account, path: eventPath(event), title: eventTitle(event), badge, time: timestamp };
}

export function deviceLine(device: Device): Line {
  const badge = <DeviceState of="isolation" value={device.isolation} />;
  return { account: device.account, path: devicePath(device), title: device.hostName, badge };
}

interface Props {
  label: string;
  /** The incident's account. A record in any other names its own. */
  home: string;
  lines: Line[];
}

export function RecordLines({ label, home, lines }: Props): ReactNode {
  const inForce = useAccount();
  if (lines.length === 0) return null;
  return (
    <ul aria-label={label} className="-mx-2">
      {lines.map(({ account, path, title, badge, time }) => (
        <li key={path}>
          <Link
            href={withAccount(path, inForce && account)}
            prefetch={false}
            className="flex h-7 items-center gap-2 rounded-md px-2 hover:bg-hover"
          >
            <span className="flex-1 truncate">
              <CellText>{title}</CellText>
            </span>
            {account !== home && (
              <span className="max-w-1/3 truncate font-medium">
                in <AccountName id={account} />
              </span>
            )}
            <span className="flex max-w-1/2 shrink-0">{badge}</span>
            {time !== undefined && (
              <span className="w-11 shrink-0 text-right text-muted">
                <Time value={time} as="age" />
              </span>
            )}
          </Link>
        </li>
      ))}
    </ul>
  );
}
