import { overdueIsolations, type Page } from "./pages";

export type NamedTab = Pick<Page, "label" | "path" | "permission" | "count">;

/** By their page's path, for its row of tabs and for the palette. */
export const tabsOf = {
  "/operations": [
    { label: "Operations", path: "/operations" },
    { label: "Actions", path: "/operations/actions" },
    { label: "Blocked addresses", path: "/operations/blocked-addresses" },
  ],
  "/rules": [{ label: "New rule", path: "/rules/new", permission: "rules:manage" }],
  "/devices": [
    { label: "Inventory", path: "/devices" },
    { label: "Protection", path: "/devices/protection" },
    { label: "Isolated", path: "/devices/isolated", count: overdueIsolations },
    { label: "Unmanaged", path: "/devices/unmanaged" },
    { label: "Deploy", path: "/devices/deploy" },
  ],
  "/tasks": [
    { label: "Tasks", path: "/tasks" },
    { label: "Schedules", path: "/tasks/schedules" },
  ],
  "/risk": [
    { label: "Summary", path: "/risk" },
    { label: "Fix first", path: "/risk/fixes" },
    { label: "Accepted risks", path: "/risk/accepted" },
    { label: "Risk settings", path: "/risk/settings" },
  ],
  "/patches": [
    { label: "By patch", path: "/patches" },
    { label: "By device", path: "/patches/by-device" },
    { label: "By CVE", path: "/patches/by-cve" },
    { label: "All rows", path: "/patches/all" },
  ],
  "/software": [
    { label: "By program", path: "/software" },
    { label: "Installations", path: "/software/installations" },
  ],
  "/watchlists": [{ label: "Sweep: are we affected?", path: "/watchlists/sweep" }],
  "/reports": [
    { label: "Reports", path: "/reports" },
    { label: "Response times", path: "/reports/response-times" },
    { label: "Licences", path: "/reports/licences" },
  ],
  "/helpdesk": [
    { label: "Look up", path: "/helpdesk" },
    { label: "Test login", path: "/helpdesk/test" },
    { label: "Verify caller", path: "/helpdesk/caller" },
    { label: "Forgot token", path: "/helpdesk/forgot-token" },
    { label: "Ledger", path: "/helpdesk/ledger" },
  ],
  "/settings": [
    { label: "Profile", path: "/settings" },
    { label: "Notifications", path: "/settings/notifications" },
    { label: "Connections", path: "/settings/connections", permission: "connections:manage" },
    { label: "Accounts", path: "/settings/accounts", permission: "accounts:manage" },
    {
      label: "Exploited flaws",
      path: "/settings/exploited-flaws",
      permission: "connections:manage",
    },
    { label: "Branding", path: "/settings/branding", permission: "branding:manage" },
    { label: "Status", path: "/settings/status", permission: "sync:start" },
    { label: "People", path: "/settings/people", permission: "people:manage" },
    { label: "Security", path: "/settings/security", permission: "people:manage" },
  ],
} satisfies Record<string, NamedTab[]>;

/** The tab of a page, or of the page above it. */
export function tabAt<Tab extends { path: string }>(
  tabs: readonly Tab[],
  pathname: string,
): Tab | undefined {
  const isAbove = ({ path }: Tab): boolean => pathname.startsWith(`${path}/`);
  return tabs.find(({ path }) => path === pathname) ?? tabs.findLast(isAbove);
}
