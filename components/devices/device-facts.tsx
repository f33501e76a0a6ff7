import type { ReactNode } from "react";
import { DeviceState } from "@/components/ui/device-state";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { Findable } from "@/components/ui/findable";
import { CodeFact, NameFact, TextFact } from "@/components/ui/text-fact";
import { Time } from "@/components/ui/time";
import { Missing } from "@/components/ui/untrusted";
import type { Device } from "@/lib/model/devices/device";

export function DeviceFacts({ device }: { device: Device }): ReactNode {
  const { description, directoryName, macAddresses } = device;
  return (
    <Section title="Facts">
      <Facts>
        {description !== null && <TextFact label="Description">{description}</TextFact>}
        <NameFact label="Host name">{device.hostName}</NameFact>
        <CodeFact label="IP address">{device.ipAddress}</CodeFact>
        <Fact label="MAC address">
          <div className="min-w-0 space-y-1">
            {macAddresses.length === 0 && <Missing />}
            {macAddresses.map((mac, index) => (
              <Findable key={index} mono label="MAC address" value={mac} />
            ))}
          </div>
        </Fact>
        <TextFact label="Domain">{device.domain}</TextFact>
        {directoryName !== null && <TextFact label="Directory">{directoryName}</TextFact>}
        <TextFact label="Group">{device.group}</TextFact>
        <TextFact label="Configuration">{device.configuration}</TextFact>
        <Fact label="Encryption">
          <DeviceState of="part" value={device.encryption} />
        </Fact>
        <TextFact label="Agent">{device.agentVersion}</TextFact>
        <Fact label="Last seen">
          <Time value={device.lastSeen} as="exact" />
        </Fact>
      </Facts>
    </Section>
  );
}

export function LoggedOnUsers({ device: { users } }: { device: Device }): ReactNode {
  return (
    <Section title="Logged on">
      {users.length === 0 ? (
        <p className="text-muted">The device reports no user.</p>
      ) : (
        <ul className="space-y-1 wrap-anywhere">
          {users.map((user, index) => (
            <li key={index}>
              <Findable label="user" value={user} />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
