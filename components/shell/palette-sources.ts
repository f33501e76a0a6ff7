import { Monitor, Siren, type LucideIcon } from "lucide-react";
import { listDevices } from "@/lib/api/devices";
import { listIncidents } from "@/lib/api/incidents";
import type { ListRoute } from "@/lib/api/list-route";
import { devicePath, incidentPath } from "@/lib/client/paths";
import { deviceLabels, type Device } from "@/lib/model/device";
import { severityLabels, statusLabels, type Incident } from "@/lib/model/incident";
import { labelOf } from "@/lib/model/words";

/** A list that the palette searches. */
export interface PaletteSource<Item> {
  route: ListRoute<Item>;
  listPath: string;
  limit: number;
  icon: LucideIcon;
  pathOf: (item: Item) => string;
  titleOf: (item: Item) => string;
  detailsOf: (item: Item) => string[];
}

export const incidentSource: PaletteSource<Incident> = {
  route: listIncidents,
  listPath: "/incidents",
  limit: 6,
  icon: Siren,
  pathOf: incidentPath,
  titleOf: ({ summary }) => summary,
  detailsOf: ({ hosts, severity, status }) => [
    ...hosts.slice(0, 1),
    severityLabels[severity],
    labelOf(statusLabels, status),
  ],
};

export const deviceSource: PaletteSource<Device> = {
  route: listDevices,
  listPath: "/devices",
  limit: 5,
  icon: Monitor,
  pathOf: devicePath,
  titleOf: ({ hostName }) => hostName,
  detailsOf: ({ ipAddress, type, isolation }) => [
    ...(ipAddress === null ? [] : [ipAddress]),
    labelOf(deviceLabels.type, type),
    ...(isolation === "none" ? [] : [labelOf(deviceLabels.isolation, isolation)]),
  ],
};
