import type { GridDefinition } from "@/components/table/grid-definition";
import { Badge } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { DeviceState } from "@/components/ui/device-state";
import { listDevices } from "@/lib/api/devices/devices";
import type { Device } from "@/lib/model/devices/device";
import { deviceQueries, type deviceList } from "@/lib/model/devices/device-list";
import { devicePath } from "@/lib/model/record-paths";
import { deviceColumns, DEVICES_OLD_AFTER, noDevicesYet } from "./device-columns";

export const protectionGrid: GridDefinition<Device, typeof deviceList> = {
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
