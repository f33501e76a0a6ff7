import {
  Activity,
  Ban,
  Bandage,
  Bug,
  KeyRound,
  ListChecks,
  Monitor,
  MonitorOff,
  Package,
  ScrollText,
  Siren,
  Waypoints,
  Zap,
  type LucideIcon,
} from "lucide-react";
import { listBlockedAddresses } from "@/lib/api/actions";
import { listAudit } from "@/lib/api/audit";
import { listCases } from "@/lib/api/cases/case-list";
import { listUnmanagedDevices } from "@/lib/api/devices/deployment";
import { listDevices } from "@/lib/api/devices/devices";
import { listEvents } from "@/lib/api/events";
import { listIncidents } from "@/lib/api/incidents";
import type { ListRoute } from "@/lib/api/list-route";
import { listGrants } from "@/lib/api/mfa/grants";
import { listOperations } from "@/lib/api/operations";
import { listFleetCves, listPatchSummaries, listUnpatchedDevices } from "@/lib/api/patches/patches";
import { listPrograms } from "@/lib/api/software";
import { listTasks } from "@/lib/api/tasks";
import { call } from "@/lib/client/call";
import { displayStatusLabels, displayStatusOf } from "@/lib/client/operation-status";
import { eventPath, taskPath } from "@/lib/client/paths";
import { blockStateLabels } from "@/lib/model/actions/action-list";
import { eventLabel } from "@/lib/model/audit/audit-labels";
import { caseStatusLabels } from "@/lib/model/cases/case-summary";
import { deviceLabels } from "@/lib/model/devices/device";
import { eventTypeLabels } from "@/lib/model/events/event";
import { severityLabels, statusLabelOf } from "@/lib/model/incidents/incident";
import { keyOf, type ListPage } from "@/lib/model/lists/list";
import { grantStateLabels } from "@/lib/model/mfa/grant";
import { criticalityLabels } from "@/lib/model/patches/patch";
import { casePath, devicePath, incidentPath, operationPath } from "@/lib/model/record-paths";
import type { AreaName } from "@/lib/model/search/global-search";
import { taskTypeLabels } from "@/lib/model/tasks/task";
import { counted, labelOf } from "@/lib/model/text/words";

/** A record of any list, as the palette shows it. */
export interface Match {
  account: string | null;
  id: string;
  title: string;
  details: (string | null)[];
  time?: string | null;
  /** Its own page. One that has none opens in its list's side panel. */
  path?: string;
}

/** A list that the palette searches. */
export interface Area {
  label: string;
  icon: LucideIcon;
  listPath: string;
  route: ListRoute<unknown>;
  find: (
    query: { q: string; account: string | undefined; limit: number },
    signal: AbortSignal,
  ) => Promise<ListPage<Match>>;
}

function area<Item extends Pick<Match, "account" | "id">>(
  route: ListRoute<Item>,
  look: Pick<Area, "label" | "icon" | "listPath">,
  describe: (item: Item) => Omit<Match, "account" | "id">,
): Area {
  const toMatch = (item: Item): Match => ({
    account: item.account,
    id: item.id,
    ...describe(item),
  });
  return {
    ...look,
    route,
    async find(query, signal) {
      const page = await call(route, { query }, signal);
      return { ...page, items: page.items.map(toMatch) };
    },
  };
}

export function pathOf({ listPath }: Area, q: string, match: Match): string {
  return match.path ?? `${listPath}?${new URLSearchParams({ q, open: keyOf(match) }).toString()}`;
}

export const areas: Record<AreaName, Area> = {
  cases: area(listCases, { label: "Cases", icon: Waypoints, listPath: "/cases" }, (one) => ({
    title: one.title,
    details: [`Case ${one.number}`, severityLabels[one.severity], caseStatusLabels[one.status]],
    path: casePath(one),
  })),
  incidents: area(
    listIncidents,
    { label: "Incidents", icon: Siren, listPath: "/incidents" },
    (incident) => ({
      title: incident.summary,
      details: [
        ...incident.hosts.slice(0, 1),
        severityLabels[incident.severity],
        statusLabelOf(incident),
      ],
      path: incidentPath(incident),
    }),
  ),
  devices: area(
    listDevices,
    { label: "Devices", icon: Monitor, listPath: "/devices" },
    (device) => ({
      title: device.hostName,
      details: [
        device.ipAddress,
        labelOf(deviceLabels.type, device.type),
        device.isolation === "none" ? null : labelOf(deviceLabels.isolation, device.isolation),
      ],
      path: devicePath(device),
    }),
  ),
  unmanaged: area(
    listUnmanagedDevices,
    { label: "Unmanaged devices", icon: MonitorOff, listPath: "/devices/unmanaged" },
    ({ hostName, ipAddress, macAddress, id, vendor }) => ({
      title: hostName ?? ipAddress ?? macAddress ?? id,
      details: [hostName && ipAddress, vendor],
    }),
  ),
  events: area(listEvents, { label: "Events", icon: Activity, listPath: "/events" }, (event) => ({
    title: event.name ?? event.path ?? eventTypeLabels[event.type],
    details: [event.hostName, eventTypeLabels[event.type]],
    time: event.timestamp,
    path: eventPath(event),
  })),
  cves: area(
    listFleetCves,
    { label: "CVEs", icon: Bug, listPath: "/patches/by-cve" },
    ({ id, criticality, products, exploited, devices }) => ({
      title: id,
      details: [
        exploited ? "Exploited" : null,
        labelOf(criticalityLabels, criticality),
        products[0] ?? null,
        counted(devices, "device"),
      ],
    }),
  ),
  patches: area(
    listPatchSummaries,
    { label: "Patch catalogue", icon: Bandage, listPath: "/patches" },
    ({ name, criticality, devices }) => ({
      title: name,
      details: [
        labelOf(criticalityLabels, criticality),
        `missing on ${counted(devices, "device")}`,
      ],
    }),
  ),
  unpatched: area(
    listUnpatchedDevices,
    { label: "Devices that lack a fix", icon: Monitor, listPath: "/patches/by-device" },
    ({ hostName, type, patches }) => ({
      title: hostName,
      details: [labelOf(deviceLabels.type, type), `lacks ${counted(patches, "patch", "patches")}`],
    }),
  ),
  software: area(
    listPrograms,
    { label: "Software catalogue", icon: Package, listPath: "/software" },
    ({ name, version, publisher, devices }) => ({
      title: version === null ? name : `${name} ${version}`,
      details: [publisher, counted(devices, "device")],
    }),
  ),
  operations: area(
    listOperations,
    { label: "Operations", icon: Zap, listPath: "/operations" },
    (operation) => ({
      title: operation.title,
      details: [displayStatusLabels[displayStatusOf(operation)]],
      time: operation.requestedAt,
      path: operationPath(operation.id),
    }),
  ),
  blocked: area(
    listBlockedAddresses,
    { label: "Blocked addresses", icon: Ban, listPath: "/operations/blocked-addresses" },
    ({ address, state, since }) => ({
      title: address,
      details: [blockStateLabels[state]],
      time: since,
    }),
  ),
  tasks: area(listTasks, { label: "Tasks", icon: ListChecks, listPath: "/tasks" }, (task) => ({
    title: task.name,
    details: [labelOf(taskTypeLabels, task.type)],
    path: taskPath(task),
  })),
  grants: area(
    listGrants,
    { label: "Forgot-token grants", icon: KeyRound, listPath: "/helpdesk/ledger" },
    ({ username, state, timestamp }) => ({
      title: username,
      details: [grantStateLabels[state]],
      time: timestamp,
    }),
  ),
  audit: area(
    listAudit,
    { label: "Audit records", icon: ScrollText, listPath: "/audit" },
    ({ event, actor, timestamp }) => ({
      title: eventLabel(event),
      details: [actor],
      time: timestamp,
    }),
  ),
};
