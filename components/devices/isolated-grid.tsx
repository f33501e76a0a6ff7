import type { GridDefinition } from "@/components/table/grid-definition";
import { CellText } from "@/components/ui/cell-text";
import { Time } from "@/components/ui/time";
import { listDevices } from "@/lib/api/devices/devices";
import { isCutOff, type Device } from "@/lib/model/devices/device";
import { deviceList, deviceQueries } from "@/lib/model/devices/device-list";
import { devicePath } from "@/lib/model/record-paths";
import { deviceColumns, DEVICES_OLD_AFTER } from "./device-columns";
import { IsolationEnd, IsolationSequel } from "./isolation-end";

export const isolatedGrid: GridDefinition<Device, typeof deviceList> = {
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
          {device.isolationRecord?.by ?? (isCutOff(device) ? "Outside Parapet" : null)}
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
