import type { ReactNode } from "react";
import { ActionBadge } from "@/components/events/action-badge";
import { AccountName } from "@/components/ui/account-name";
import { DeviceState } from "@/components/ui/device-state";
import { RecordLine, type Line } from "@/components/ui/record-line";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { eventPath } from "@/lib/client/paths";
import { useAccount, withAccount } from "@/lib/client/use-account";
import type { Device } from "@/lib/model/devices/device";
import { eventTitle, type SecurityEvent } from "@/lib/model/events/event";
import type { Incident } from "@/lib/model/incidents/incident";
import { devicePath, incidentPath } from "@/lib/model/record-paths";

type AccountLine = Line & { account: string };

export function incidentLine(incident: Incident): AccountLine {
  const { account, summary, hosts, status, timestamp } = incident;
  return {
    account,
    path: incidentPath(incident),
    title: [summary, hosts[0], status === "closed" && "closed"].filter(Boolean).join(" · "),
    badge: <SeverityBadge incident={incident} />,
    time: timestamp,
  };
}

export function eventLine(event: SecurityEvent): AccountLine {
  const { account, action, timestamp } = event;
  const badge = <ActionBadge action={action} />;
  return { account, path: eventPath(event), title: eventTitle(event), badge, time: timestamp };
}

export function deviceLine(device: Device): AccountLine {
  const badge = <DeviceState of="isolation" value={device.isolation} />;
  return { account: device.account, path: devicePath(device), title: device.hostName, badge };
}

interface Props {
  label: string;
  /** The incident's account. A record in any other names its own. */
  home: string;
  lines: AccountLine[];
}

export function RecordLines({ label, home, lines }: Props): ReactNode {
  const inForce = useAccount();
  if (lines.length === 0) return null;
  return (
    <ul aria-label={label} className="-mx-2">
      {lines.map(({ account, ...line }) => (
        <RecordLine key={line.path} {...line} path={withAccount(line.path, inForce && account)}>
          {account !== home && (
            <span className="max-w-1/3 truncate font-medium">
              in <AccountName id={account} />
            </span>
          )}
        </RecordLine>
      ))}
    </ul>
  );
}
