"use client";

import type { ReactNode } from "react";
import { accountColumn } from "@/components/table/columns";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { AccountMention } from "@/components/ui/account-name";
import { CellText } from "@/components/ui/cell-text";
import { DeviceState } from "@/components/ui/device-state";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { CodeFact, NameFact, TextFact } from "@/components/ui/text-fact";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { VendorText } from "@/components/ui/vendor-text";
import { listUnmanagedDevices } from "@/lib/api/devices/deployment";
import { useCan } from "@/lib/client/me";
import { withAccount } from "@/lib/client/use-account";
import { useListItem } from "@/lib/client/use-list-item";
import {
  visibleUnmanagedQuery,
  type UnmanagedDevice,
  type unmanagedList,
} from "@/lib/model/devices/unmanaged-device";
import type { RecordKey } from "@/lib/model/lists/list";
import { DEVICES_OLD_AFTER } from "./device-columns";

function nameOf({ hostName, ipAddress, macAddress, id }: UnmanagedDevice): string {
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
          <Fact label="Visible">
            {device.visible ? "Yes" : <VendorText>Hidden in the vendor’s console</VendorText>}
          </Fact>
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

interface UnmanagedViewProps {
  record: RecordKey;
  controls: ReactNode;
}

function UnmanagedView({ record, controls }: UnmanagedViewProps): ReactNode {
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

const unmanagedGrid: GridDefinition<UnmanagedDevice, typeof unmanagedList> = {
  title: "Unmanaged",
  route: listUnmanagedDevices,
  facets: ["status", "discoverer", "visible"],
  opensOn: { q: visibleUnmanagedQuery, adjective: "visible" },
  oldAfter: DEVICES_OLD_AFTER,
  columns: {
    host: {
      label: "Host",
      width: 130,
      grows: true,
      sort: "hostName",
      cell: (device) => <CellText strong>{nameOf(device)}</CellText>,
    },
    ipAddress: {
      label: "Address",
      width: 120,
      shownFrom: 660,
      cell: ({ ipAddress }) => <CellText mono>{ipAddress}</CellText>,
    },
    macAddress: {
      label: "MAC",
      width: 144,
      shownFrom: 1_400,
      cell: ({ macAddress }) => <CellText mono>{macAddress}</CellText>,
    },
    vendor: {
      label: "Adapter",
      width: 150,
      shownFrom: 1_200,
      cell: ({ vendor }) => <CellText quiet>{vendor}</CellText>,
    },
    status: {
      label: "Status",
      width: 130,
      sort: "status",
      cell: ({ status }) => <DeviceState of="installation" value={status} />,
    },
    installationError: {
      label: "Installation error",
      width: 250,
      shownFrom: 920,
      cell: ({ installationError }) => <CellText>{installationError}</CellText>,
    },
    discoveredBy: {
      label: "Discovered by",
      width: 130,
      sort: "discoveredBy",
      shownFrom: 540,
      cell: ({ discoveredBy }) => <CellText quiet>{discoveredBy}</CellText>,
    },
    account: { ...accountColumn, shownFrom: 1_040 },
    lastSeen: {
      label: "Last seen",
      width: 92,
      sort: "-lastSeen",
      reversed: true,
      cell: ({ lastSeen }) => <Time quiet value={lastSeen} as="ago" />,
    },
  },
};

export function UnmanagedScreen(): ReactNode {
  return (
    <ListScreen
      definition={unmanagedGrid}
      panel={(record, controls) => <UnmanagedView record={record} controls={controls} />}
    />
  );
}
