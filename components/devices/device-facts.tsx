import type { ReactNode } from "react";
import { DeviceState } from "@/components/ui/device-state";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { CodeFact, TextFact } from "@/components/ui/text-fact";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import type { Device } from "@/lib/model/device";

export function DeviceFacts({ device }: { device: Device }): ReactNode {
  const { description, directoryName, macAddresses } = device;
  return (
    <Section title="Facts">
      <Facts>
        {description !== null && <TextFact label="Description">{description}</TextFact>}
        <CodeFact label="IP address">{device.ipAddress}</CodeFact>
        <CodeFact label="MAC address">{macAddresses.join(", ")}</CodeFact>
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
              <Untrusted>{user}</Untrusted>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
