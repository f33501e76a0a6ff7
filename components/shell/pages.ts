import { Siren, Zap, type LucideIcon } from "lucide-react";
import { listIncidents } from "@/lib/api/incidents";
import type { ListRoute } from "@/lib/api/list-route";
import { listOperations } from "@/lib/api/operations";
import { openIncidentsQuery } from "@/lib/model/incident-list";
import { waitingOperationsQuery } from "@/lib/model/operation-list";
import type { Permission } from "@/lib/model/people";

export interface Page {
  group: string;
  label: string;
  path: string;
  icon: LucideIcon;
  permission: Permission;
  /** The figure beside its name: how many rows of a list match a search, and what they are. */
  count?: {
    route: ListRoute<unknown>;
    q: string;
    meaning: string;
    /** Makes it a call to those who have this permission: shown only to them, and never as 0. */
    callsOn?: Permission;
  };
}

/** In the order of the navigation. A person starts on the first that they may use. */
const pages: Page[] = [
  {
    group: "Respond",
    label: "Incidents",
    path: "/incidents",
    icon: Siren,
    permission: "incidents:read",
    count: { route: listIncidents, q: openIncidentsQuery, meaning: "open" },
  },
  {
    group: "Respond",
    label: "Operations",
    path: "/operations",
    icon: Zap,
    permission: "operations:read",
    count: {
      route: listOperations,
      q: waitingOperationsQuery,
      meaning: "waiting for approval",
      callsOn: "operations:approve",
    },
  },
];

export function pagesFor(permissions: Permission[]): Page[] {
  return pages.filter(({ permission }) => permissions.includes(permission));
}
