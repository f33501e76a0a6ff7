"use client";

import type { ReactNode } from "react";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { AccountCell } from "@/components/ui/account-name";
import { CellText } from "@/components/ui/cell-text";
import { DeviceState } from "@/components/ui/device-state";
import { Time } from "@/components/ui/time";
import { listUnmanagedDevices } from "@/lib/api/devices/deployment";
import {
  visibleUnmanagedQuery,
  type UnmanagedDevice,
  type unmanagedList,
} from "@/lib/model/devices/unmanaged-device";
import { DEVICES_OLD_AFTER } from "./device-columns";
import { nameOf, UnmanagedView } from "./unmanaged-view";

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
    account: {
      label: "Account",
      width: 120,
      shownFrom: 1_040,
      cell: ({ account }) => <AccountCell accounts={[account]} />,
    },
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
