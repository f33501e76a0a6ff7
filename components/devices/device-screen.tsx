"use client";

import type { ReactNode } from "react";
import { NewScheduleButton } from "@/components/schedules/new-schedule-button";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { useSelection } from "@/components/table/use-selection";
import { authorLabel } from "@/components/ui/author";
import { Badge } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { DeviceState } from "@/components/ui/device-state";
import { Time } from "@/components/ui/time";
import { listDevices } from "@/lib/api/devices/devices";
import { useCan } from "@/lib/client/me";
import { deviceLabels, isCutOff, type Device } from "@/lib/model/devices/device";
import { deviceList, deviceQueries } from "@/lib/model/devices/device-list";
import { devicePath } from "@/lib/model/record-paths";
import { labelOf } from "@/lib/model/text/words";
import { DeviceActions } from "./actions/device-actions";
import { HostListButton } from "./actions/host-list-button";
import { deviceColumns, DEVICES_OLD_AFTER, noDevicesYet } from "./device-columns";
import { DeviceView } from "./device-view";
import { IsolationEnd, IsolationSequel } from "./isolation-end";

const isolatedGrid: GridDefinition<Device, typeof deviceList> = {
  title: "Isolated",
  name: "isolated-devices",
  // The earliest end comes first, which puts what is overdue at the top.
  route: { ...listDevices, list: { ...deviceList, defaultSort: "isolatedUntil" } },
  facets: ["isolation", "type", "group", "seen"],
  quickFilters: [{ label: "Overdue", field: "overdue", value: "true" }],
  pin: { within: deviceQueries.isolated },
  whenEmpty: {
    title: "No isolated devices",
    text: "A device is listed here from the start of its isolation until its release.",
  },
  oldAfter: DEVICES_OLD_AFTER,
  pathOf: devicePath,
  columns: {
    host: { ...deviceColumns.host, width: 120 },
    isolation: { ...deviceColumns.isolation, shownFrom: 470 },
    by: {
      label: "Isolated by",
      width: 168,
      shownFrom: 640,
      cell: (device) => (
        <CellText quiet>
          {device.isolationRecord
            ? authorLabel(device.isolationRecord.by, device.isolationRecord.rule)
            : isCutOff(device)
              ? "Outside Parapet"
              : null}
        </CellText>
      ),
    },
    reason: {
      label: "Why",
      width: 190,
      shownFrom: 1_120,
      cell: ({ isolationRecord }) => <CellText>{isolationRecord?.reason ?? null}</CellText>,
    },
    since: {
      label: "Since",
      width: 84,
      shownFrom: 730,
      cell: ({ isolationRecord }) => <Time quiet value={isolationRecord?.since ?? null} as="ago" />,
    },
    until: {
      label: "Until",
      width: 140,
      sort: "isolatedUntil",
      cell: (device) => <IsolationEnd device={device} />,
    },
    sequel: {
      label: "Then",
      width: 216,
      shownFrom: 930,
      cell: (device) => <IsolationSequel device={device} />,
    },
    account: { ...deviceColumns.account, shownFrom: 1_236 },
    lastSeen: { ...deviceColumns.lastSeen, shownFrom: 1_340 },
  },
};

const protectionGrid: GridDefinition<Device, typeof deviceList> = {
  title: "Protection",
  name: "device-protection",
  route: listDevices,
  facets: ["protection", "engine", "knowledge", "seen"],
  views: [
    { name: "All devices", q: "" },
    { name: "Needs attention", q: deviceQueries.needsAttention },
    { name: "Offline 7 days", q: deviceQueries.offlineForAWeek },
    { name: "Restart pending", q: deviceQueries.restartPending },
  ],
  whenEmpty: noDevicesYet,
  oldAfter: DEVICES_OLD_AFTER,
  pathOf: devicePath,
  columns: {
    host: deviceColumns.host,
    protection: { ...deviceColumns.protection, width: 184 },
    advanced: {
      label: "Advanced",
      width: 124,
      shownFrom: 1_420,
      cell: ({ protectionReport }) => <DeviceState of="part" value={protectionReport?.advanced} />,
    },
    antivirus: {
      label: "Antivirus",
      width: 124,
      shownFrom: 1_420,
      cell: ({ protectionReport }) => <DeviceState of="part" value={protectionReport?.antivirus} />,
    },
    firewall: {
      label: "Firewall",
      width: 124,
      shownFrom: 1_550,
      cell: ({ protectionReport }) => <DeviceState of="part" value={protectionReport?.firewall} />,
    },
    engine: {
      label: "Engine",
      width: 144,
      shownFrom: 520,
      cell: ({ protectionReport }) => <DeviceState of="update" value={protectionReport?.engine} />,
    },
    knowledge: {
      label: "Signatures",
      width: 108,
      shownFrom: 630,
      cell: ({ protectionReport }) => (
        <DeviceState of="update" value={protectionReport?.knowledge} />
      ),
    },
    restart: {
      label: "Restart",
      width: 80,
      shownFrom: 1_080,
      cell: ({ restartPending }) =>
        restartPending ? <Badge tone="caution">Pending</Badge> : <CellText quiet>No</CellText>,
    },
    attention: {
      label: "What is wrong",
      width: 260,
      shownFrom: 1_000,
      cell: ({ attention }) =>
        attention.length > 0 ? (
          <CellText>{attention.join("; ")}</CellText>
        ) : (
          <CellText quiet>Nothing</CellText>
        ),
    },
    licence: { ...deviceColumns.licence, shownFrom: "never" },
    account: { ...deviceColumns.account, shownFrom: 1_200 },
    lastSeen: { ...deviceColumns.lastSeen, shownFrom: 730 },
  },
};

const inventoryGrid: GridDefinition<Device, typeof deviceList> = {
  title: "Inventory",
  route: listDevices,
  facets: ["type", "risk", "factor", "platform", "group", "seen"],
  whenEmpty: noDevicesYet,
  oldAfter: DEVICES_OLD_AFTER,
  pathOf: devicePath,
  columns: {
    host: deviceColumns.host,
    description: {
      label: "Description",
      width: 200,
      shownFrom: 1_690,
      cell: ({ description }) => <CellText quiet>{description}</CellText>,
    },
    type: {
      label: "Type",
      width: 92,
      sort: "type",
      shownFrom: 900,
      cell: ({ type }) => <CellText quiet>{labelOf(deviceLabels.type, type)}</CellText>,
    },
    platform: {
      label: "Platform",
      width: 84,
      sort: "platform",
      shownFrom: 1_170,
      cell: ({ platform }) => <CellText quiet>{labelOf(deviceLabels.platform, platform)}</CellText>,
    },
    operatingSystem: {
      label: "System",
      width: 200,
      shownFrom: "never",
      cell: ({ operatingSystem }) => <CellText quiet>{operatingSystem}</CellText>,
    },
    ipAddress: {
      label: "Address",
      width: 120,
      sort: "ipAddress",
      shownFrom: 680,
      cell: ({ ipAddress }) => <CellText mono>{ipAddress}</CellText>,
    },
    macAddresses: {
      label: "MAC",
      width: 144,
      shownFrom: "never",
      cell: ({ macAddresses }) => <CellText mono>{macAddresses.join(", ")}</CellText>,
    },
    users: {
      label: "Logged on",
      width: 180,
      shownFrom: 1_080,
      cell: ({ users }) => <CellText quiet>{users.join(", ")}</CellText>,
    },
    group: {
      label: "Group",
      width: 160,
      sort: "group",
      shownFrom: 1_320,
      cell: ({ group }) => <CellText quiet>{group}</CellText>,
    },
    configuration: {
      label: "Configuration",
      width: 160,
      sort: "configuration",
      shownFrom: 1_490,
      cell: ({ configuration }) => <CellText quiet>{configuration}</CellText>,
    },
    encryption: {
      label: "Encryption",
      width: 124,
      shownFrom: "never",
      cell: ({ encryption }) => <DeviceState of="part" value={encryption} />,
    },
    licence: { ...deviceColumns.licence, shownFrom: "never" },
    protection: { ...deviceColumns.protection, shownFrom: "never" },
    account: { ...deviceColumns.account, shownFrom: 790 },
    risk: deviceColumns.risk,
    isolation: { ...deviceColumns.isolation, shownFrom: 550 },
    lastSeen: deviceColumns.lastSeen,
  },
};

const grids = { inventory: inventoryGrid, protection: protectionGrid, isolated: isolatedGrid };

/** The one list of devices, with the columns of one tab. */
export function DeviceScreen({ grid }: { grid: keyof typeof grids }): ReactNode {
  const definition = grids[grid];
  const selection = useSelection(definition);
  const mayAct = useCan("operations:request");
  const maySchedule = useCan("schedules:manage");
  const targets = selection.isReading ? [] : selection.targets;
  const actions = (): ReactNode => (
    <>
      <DeviceActions targets={targets} onRequested={selection.clear} />
      {maySchedule && <NewScheduleButton targets={targets} />}
    </>
  );
  return (
    <ListScreen
      definition={definition}
      bulk={mayAct ? { selection, actions } : undefined}
      tools={mayAct && <HostListButton replaces={targets.length} onSelect={selection.replace} />}
      panel={(record, controls) => <DeviceView record={record} controls={controls} />}
    />
  );
}
