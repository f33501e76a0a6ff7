import type { ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Columns } from "@/components/ui/columns";
import { DeviceState } from "@/components/ui/device-state";
import { RawRecord } from "@/components/ui/raw-record";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { StaleNotice } from "@/components/ui/stale-notice";
import { Untrusted } from "@/components/ui/untrusted";
import { keyOf } from "@/lib/client/stable-list";
import { deviceLabels, type DeviceDetail } from "@/lib/model/devices/device";
import { deviceList } from "@/lib/model/devices/device-list";
import type { RecordKey } from "@/lib/model/lists/list";
import { labelOf } from "@/lib/model/text/words";
import { DeviceActions } from "./actions/device-actions";
import { BiosSection } from "./bios-section";
import { DeviceFacts, LoggedOnUsers } from "./device-facts";
import { DeviceListLinks } from "./device-lists";
import { DeviceTimeline } from "./device-timeline";
import { IsolationSection } from "./isolation-section";
import { LastSeen } from "./last-seen";
import { ProtectionSection } from "./protection-section";
import { RiskSection } from "./risk-section";
import { useDevice, type LiveReading } from "./use-device";

interface SectionsProps {
  device: DeviceDetail;
  live: LiveReading;
  hasTabs: boolean;
}

function Sections({ device, live, hasTabs }: SectionsProps): ReactNode {
  const { hostName, operatingSystem, platform, lastSeen } = device;
  return (
    <>
      <RecordHeading title={<Untrusted>{hostName}</Untrusted>}>
        <p className="-mt-1.5 wrap-anywhere text-muted">
          <Untrusted>{operatingSystem ?? labelOf(deviceLabels.platform, platform)}</Untrusted>
          {" · "}
          <LastSeen lastSeen={lastSeen} prefix="Seen " />
        </p>
        <div className="flex flex-wrap gap-2">
          <DeviceActions targets={[device]} device={device} />
        </div>
        {live.failure !== null && (
          <StaleNotice list={deviceList} account={device.account} reading={live} />
        )}
      </RecordHeading>
      {!hasTabs && <DeviceListLinks device={device} />}
      <Columns className="border-t" aside={<DeviceTimeline device={device} />}>
        <IsolationSection device={device} />
        <ProtectionSection device={device} />
        <RiskSection device={device} />
        <DeviceFacts device={device} />
        <LoggedOnUsers device={device} />
        <BiosSection live={live} />
      </Columns>
      <RawRecord noun="device" id={device.id} raw={device.raw} />
    </>
  );
}

export const absence = {
  title: "There is no such device",
  reason: "It may have been removed, or belong to an account that you cannot see.",
};

interface Props {
  record: RecordKey;
  /** Only for the side panel. The page has tabs instead. */
  controls?: ReactNode;
}

/** A device, in the side panel or on a page of its own. */
export function DeviceView({ record, controls }: Props): ReactNode {
  const { mirror, live } = useDevice(record);
  return (
    <RecordFrame
      {...mirror}
      noun="device"
      absence={absence}
      caption={({ account, type, isolation }) => (
        <>
          {isolation !== "none" && <DeviceState of="isolation" value={isolation} />}
          <span className="truncate">
            <AccountMention id={account} after=" · " />
            <Untrusted>{labelOf(deviceLabels.type, type)}</Untrusted>
          </span>
        </>
      )}
      controls={controls}
    >
      {(device) => <Sections key={keyOf(device)} device={device} live={live} hasTabs={!controls} />}
    </RecordFrame>
  );
}
