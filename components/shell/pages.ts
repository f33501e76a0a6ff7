import { Siren, type LucideIcon } from "lucide-react";
import { listIncidents } from "@/lib/api/incidents";
import type { ListRoute } from "@/lib/api/list-route";
import { openIncidentsQuery } from "@/lib/model/incident-list";
import type { Permission } from "@/lib/model/people";

export interface Page {
  group: string;
  label: string;
  path: string;
  icon: LucideIcon;
  permission: Permission;
  /** The figure beside its name: how many rows of a list match a search, and what they are. */
  count?: { route: ListRoute<unknown>; q: string; meaning: string };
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
];

export function pagesFor(permissions: Permission[]): Page[] {
  return pages.filter(({ permission }) => permissions.includes(permission));
}
