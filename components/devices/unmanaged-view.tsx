import type { ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { DeviceState } from "@/components/ui/device-state";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { CodeFact, NameFact, TextFact } from "@/components/ui/text-fact";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { listUnmanagedDevices } from "@/lib/api/devices/deployment";
import { useCan } from "@/lib/client/me";
import { withAccount } from "@/lib/client/use-account";
import { useListItem } from "@/lib/client/use-list-item";
import type { UnmanagedDevice } from "@/lib/model/devices/unmanaged-device";
import type { RecordKey } from "@/lib/model/lists/list";

export function nameOf({ hostName, ipAddress, macAddress, id }: UnmanagedDevice): string {
  return hostName ?? ipAddress ?? macAddress ?? id;
}

function Sections({ device }: { device: UnmanagedDevice }): ReactNode {
  const { account, description, installationError } = device;
  const mayDeploy = useCan("devices:deploy");
  return (
    <>
      <RecordHeading title={<Untrusted>{nameOf(device)}</Untrusted>}>
        <p className="text-muted">
          It has no agent, so it is not protected and cannot be acted on.{" "}
          {mayDeploy && (
            <TextLink href={withAccount("/devices/deploy", account)}>Get an installer</TextLink>
          )}
        </p>
      </RecordHeading>
      <Section title="Discovery">
        <Facts>
          <Fact label="Status">
            <DeviceState of="installation" value={device.status} />
          </Fact>
          {installationError !== null && <TextFact label="Error">{installationError}</TextFact>}
          <NameFact label="Discovered by">{device.discoveredBy}</NameFact>
          <Fact label="Last seen">
            <Time value={device.lastSeen} as="exact" />
          </Fact>
          <Fact label="Visible">{device.visible ? "Yes" : "Hidden in the vendor’s console"}</Fact>
        </Facts>
      </Section>
      <Section title="Facts">
        <Facts>
          {description !== null && <TextFact label="Description">{description}</TextFact>}
          <NameFact label="Host name">{device.hostName}</NameFact>
          <CodeFact label="IP address">{device.ipAddress}</CodeFact>
          <CodeFact label="MAC address">{device.macAddress}</CodeFact>
          <TextFact label="Adapter">{device.vendor}</TextFact>
        </Facts>
      </Section>
    </>
  );
}

const absence = {
  title: "This device is not listed as unmanaged",
  reason: "It may have been given an agent, or been removed from the vendor’s list.",
};

interface Props {
  record: RecordKey;
  controls: ReactNode;
}

export function UnmanagedView({ record, controls }: Props): ReactNode {
  return (
    <RecordFrame
      {...useListItem(listUnmanagedDevices, record)}
      noun="device"
      absence={absence}
      caption={({ account }) => (
        <span className="truncate">
          <AccountMention id={account} />
        </span>
      )}
      controls={controls}
    >
      {(device) => <Sections device={device} />}
    </RecordFrame>
  );
}
