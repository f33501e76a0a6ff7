import {
  Activity,
  Bandage,
  Eye,
  FileText,
  Gauge,
  Headset,
  LayoutDashboard,
  ListChecks,
  Monitor,
  Package,
  ScrollText,
  Settings,
  Siren,
  Waypoints,
  Workflow,
  Zap,
  type LucideIcon,
} from "lucide-react";
import { openIncidentsQuery } from "@/lib/model/incidents/incident-list";
import {
  openCasesQuery,
  overdueIsolationsQuery,
  waitingOperationsQuery,
} from "@/lib/model/lists/counted-queries";
import type { Permission } from "@/lib/model/people/people";
import { SECOND } from "@/lib/model/time/time";

/** The figure beside a link: how many rows of a list match a search, and what they are. */
export interface Count {
  /** The list's name. */
  list: string;
  path: `/${string}`;
  q: string;
  /** By default, the current account. */
  account?: string;
  meaning: string;
  /** Makes it a call to action: shown only to people with this permission, and hidden at 0. */
  callsOn?: Permission;
  /** For a search whose result depends on the time: the refetch interval, in milliseconds. */
  every?: number;
}

export interface Page {
  group?: string;
  label: string;
  path: string;
  icon: LucideIcon;
  /** Without one, it is for everyone who is signed in. */
  permission?: Permission;
  count?: Count;
}

export const overdueIsolations: Count = {
  list: "devices",
  path: "/devices",
  q: overdueIsolationsQuery,
  meaning: "overdue for release",
  callsOn: "devices:read",
  every: 15 * SECOND,
};

/** In the order of the navigation. */
const pages: Page[] = [
  { label: "Overview", path: "/", icon: LayoutDashboard, permission: "incidents:read" },
  {
    group: "Respond",
    label: "Cases",
    path: "/cases",
    icon: Waypoints,
    permission: "incidents:read",
    count: { list: "cases", path: "/cases", q: openCasesQuery, meaning: "open" },
  },
  {
    group: "Respond",
    label: "Incidents",
    path: "/incidents",
    icon: Siren,
    permission: "incidents:read",
    count: { list: "incidents", path: "/incidents", q: openIncidentsQuery, meaning: "open" },
  },
  {
    group: "Respond",
    label: "Events",
    path: "/events",
    icon: Activity,
    permission: "incidents:read",
  },
  {
    group: "Respond",
    label: "Operations",
    path: "/operations",
    icon: Zap,
    permission: "operations:read",
    count: {
      list: "operations",
      path: "/operations",
      q: waitingOperationsQuery,
      meaning: "waiting for approval",
      callsOn: "operations:approve",
    },
  },
  { group: "Respond", label: "Rules", path: "/rules", icon: Workflow, permission: "rules:read" },
  {
    group: "Fleet",
    label: "Devices",
    path: "/devices",
    icon: Monitor,
    permission: "devices:read",
    count: overdueIsolations,
  },
  { group: "Fleet", label: "Tasks", path: "/tasks", icon: ListChecks, permission: "tasks:read" },
  { group: "Posture", label: "Risk", path: "/risk", icon: Gauge, permission: "risk:read" },
  { group: "Posture", label: "Patches", path: "/patches", icon: Bandage, permission: "risk:read" },
  {
    group: "Posture",
    label: "Software",
    path: "/software",
    icon: Package,
    permission: "risk:read",
  },
  {
    group: "Posture",
    label: "Watchlists",
    path: "/watchlists",
    icon: Eye,
    permission: "incidents:read",
  },
  {
    group: "Posture",
    label: "Reports",
    path: "/reports",
    icon: FileText,
    permission: "reports:read",
  },
  {
    group: "Identity",
    label: "Helpdesk",
    path: "/helpdesk",
    icon: Headset,
    permission: "mfa:test",
  },
  { group: "Admin", label: "Audit", path: "/audit", icon: ScrollText, permission: "audit:read" },
  { group: "Admin", label: "Settings", path: "/settings", icon: Settings },
];

export function permitted<Place extends Pick<Page, "path" | "permission">>(
  places: Place[],
  permissions: Permission[],
): Place[] {
  return places.filter(({ permission }) => !permission || permissions.includes(permission));
}

export function pagesFor(permissions: Permission[]): Page[] {
  return permitted(pages, permissions);
}

/** Those who work the queue or the helpdesk start there, and others on their first page. */
export function startPath(permissions: Permission[]): string {
  if (permissions.includes("mfa:test") && !permissions.includes("incidents:read"))
    return "/helpdesk";
  const worksTheQueue =
    permissions.includes("incidents:triage") && !permissions.includes("operations:approve");
  const first = pagesFor(permissions).find(({ permission }) => permission !== undefined);
  // Every role has a page, so only someone who is not signed in has none.
  return worksTheQueue ? "/incidents" : (first?.path ?? "/login");
}
