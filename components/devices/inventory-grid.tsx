import type { GridDefinition } from "@/components/table/grid-definition";
import { CellText } from "@/components/ui/cell-text";
import { DeviceState } from "@/components/ui/device-state";
import { listDevices } from "@/lib/api/devices/devices";
import { deviceLabels, type Device } from "@/lib/model/devices/device";
import type { deviceList } from "@/lib/model/devices/device-list";
import { devicePath } from "@/lib/model/record-paths";
import { labelOf } from "@/lib/model/text/words";
import { deviceColumns, DEVICES_OLD_AFTER, noDevicesYet } from "./device-columns";

export const inventoryGrid: GridDefinition<Device, typeof deviceList> = {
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
