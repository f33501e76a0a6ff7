import { accountColumn } from "@/components/table/columns";
import type { GridColumn } from "@/components/table/grid-definition";
import { CellText } from "@/components/ui/cell-text";
import { DeviceState } from "@/components/ui/device-state";
import { RiskBadge } from "@/components/ui/risk-badge";
import type { Device } from "@/lib/model/devices/device";
import type { deviceList } from "@/lib/model/devices/device-list";
import type { SortOf } from "@/lib/model/lists/list";
import { MINUTE } from "@/lib/model/time/time";
import { LastSeen } from "./last-seen";

/** Three device sync intervals. */
export const DEVICES_OLD_AFTER = 15 * MINUTE;

export const noDevicesYet = {
  title: "No devices yet",
  text: "A device appears here once its agent is installed. The Deploy tab has the installers.",
};

/** The columns that several tabs have. Each tab says from which width it shows them. */
export const deviceColumns = {
  host: {
    label: "Host",
    width: 130,
    grows: true,
    sort: "hostName",
    cell: ({ hostName }) => <CellText strong>{hostName}</CellText>,
  },
  protection: {
    label: "Protection",
    width: 124,
    sort: "protection",
    cell: ({ protection }) => <DeviceState of="protection" value={protection} />,
  },
  risk: {
    label: "Risk",
    width: 88,
    sort: "-risk",
    cell: ({ risk }) => <RiskBadge level={risk} />,
  },
  isolation: {
    label: "Isolation",
    width: 134,
    sort: "isolation",
    cell: ({ isolation }) => <DeviceState of="isolation" value={isolation} />,
  },
  licence: {
    label: "Licence",
    width: 156,
    cell: ({ licence }) => <DeviceState of="licence" value={licence} />,
  },
  account: { ...accountColumn, sort: "account" },
  lastSeen: {
    label: "Last seen",
    width: 100,
    sort: "-lastSeen",
    reversed: true,
    cell: ({ lastSeen }) => <LastSeen lastSeen={lastSeen} />,
  },
} satisfies Record<string, GridColumn<Device, SortOf<typeof deviceList>>>;
