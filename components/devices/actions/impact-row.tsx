import { clsx } from "clsx";
import { CircleHelp, Laptop, Monitor, Server, Smartphone } from "lucide-react";
import type { ReactNode } from "react";
import { isAlready, isServer } from "@/components/operations/device-impact";
import { AccountName } from "@/components/ui/account-name";
import { Badge } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { Checkbox } from "@/components/ui/checkbox";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { deviceLabels, isOffline } from "@/lib/model/devices/device";
import type { DeviceImpact } from "@/lib/model/devices/device-operations";
import type { DeviceSpec } from "@/lib/model/operations/operation";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted, labelOf } from "@/lib/model/text/words";
import { queuePathOf } from "./open-incidents";
import type { Impact } from "./use-impact";

const icons = new Map([
  ["server", <Server key="server" />],
  ["laptop", <Laptop key="laptop" />],
  ["workstation", <Monitor key="workstation" />],
  ["mobile", <Smartphone key="mobile" />],
]);

const sharerLabels = { parapet: "Parapet's address", browser: "Your address" };

const alreadyLabels: Record<DeviceSpec["kind"], string> = {
  isolate: "Isolated already",
  release: "Not isolated",
  reboot: "Restart requested",
  assignConfiguration: "Has it already",
};

interface Props {
  spec: DeviceSpec;
  device: DeviceImpact;
  impact: Impact;
  showsAccount: boolean;
  tabIndex: number;
  remark: ReactNode;
  /** More lines about the device. */
  children: ReactNode;
}

function Badges({
  spec,
  device,
  impact,
  remark,
}: Pick<Props, "spec" | "device" | "impact" | "remark">): ReactNode {
  const { sharesAddressWith, type, lastSeen, isolation } = device;
  const isSettled = isolation === "none" || isolation === "isolated";
  return (
    <div className="ml-auto flex flex-wrap items-center justify-end gap-1 empty:hidden">
      {remark}
      {sharesAddressWith && <Badge tone="danger">{sharerLabels[sharesAddressWith]}</Badge>}
      {isServer(device) && <Badge tone="warning">Server</Badge>}
      {device.isProtected && <Badge tone="warning">Protected</Badge>}
      {!icons.has(type) && <Badge tone="warning">Unknown type</Badge>}
      {type === "mobile" && <Badge tone="neutral">Mobile</Badge>}
      {isOffline(device, impact.readAt) && (
        <Badge tone="neutral">Offline {lastSeen && <Time value={lastSeen} as="age" />}</Badge>
      )}
      {!isSettled && (
        <Badge tone="neutral">
          <Untrusted>{labelOf(deviceLabels.isolation, isolation)}</Untrusted>
        </Badge>
      )}
      {isAlready(spec, device) && <Badge tone="neutral">{alreadyLabels[spec.kind]}</Badge>}
    </div>
  );
}

/** Whether it is safe to let it back on the network. */
function Readiness({ device, tabIndex }: Pick<Props, "device" | "tabIndex">): ReactNode {
  const { openIncidents, attention, protection } = device;
  return (
    <p className="w-full text-muted">
      {openIncidents === 0 && "No open incidents · "}
      {openIncidents ? (
        <>
          <TextLink href={queuePathOf(device)} tabIndex={tabIndex}>
            {counted(openIncidents, "open incident")}
          </TextLink>
          {" · "}
        </>
      ) : null}
      {attention.length > 0 ? (
        <span className="text-warning">
          <Untrusted>{attention.join(" · ")}</Untrusted>
        </span>
      ) : (
        `Protection: ${labelOf(deviceLabels.state, protection).toLowerCase()}`
      )}
    </p>
  );
}

export function ImpactRow({
  spec,
  device,
  impact,
  showsAccount,
  tabIndex,
  remark,
  children,
}: Props): ReactNode {
  const { hostName, type, users, account } = device;
  const isTicked = impact.isTicked(device);
  return (
    <div className="flex items-start pt-0.5 pr-2 pb-px">
      <Checkbox
        label={reveal(hostName)}
        checked={isTicked}
        tabIndex={tabIndex}
        onClick={() => impact.tick([device], !isTicked)}
      />
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 py-1.5">
        <div
          className={clsx(
            "flex max-w-full min-w-28 items-center gap-2 sm:min-w-44",
            !isTicked && "text-muted",
          )}
        >
          {icons.get(type) ?? <CircleHelp />}
          <span className="truncate">
            <CellText>{hostName}</CellText>
          </span>
        </div>
        {showsAccount && (
          <span className="w-24 truncate text-muted">
            <AccountName id={account} />
          </span>
        )}
        <span className="min-w-24 flex-1 truncate">
          <CellText quiet>{users.join(", ") || "Nobody logged on"}</CellText>
        </span>
        <Badges spec={spec} device={device} impact={impact} remark={remark} />
        {spec.kind === "release" && <Readiness device={device} tabIndex={tabIndex} />}
        {children}
      </div>
    </div>
  );
}
