"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Permitted } from "@/components/shell/access";
import { PageTabs, type Tab } from "@/components/shell/page-tabs";
import { useMe } from "@/lib/client/me";
import type { Permission } from "@/lib/model/people";

/** A tab's permission also guards its page. */
const tabs: (Tab & { permission?: Permission })[] = [
  { label: "Profile", path: "/settings" },
  { label: "Notifications", path: "/settings/notifications" },
  { label: "Connections", path: "/settings/connections", permission: "connections:manage" },
  { label: "Status", path: "/settings/status", permission: "sync:start" },
  { label: "People", path: "/settings/people", permission: "people:manage" },
  { label: "Security", path: "/settings/security", permission: "people:manage" },
];

export function SettingsTabs({ children }: { children: ReactNode }): ReactNode {
  const { permissions } = useMe();
  const pathname = usePathname();
  const offered = tabs.filter(({ permission }) => !permission || permissions.includes(permission));
  const needed = tabs.find(({ path }) => path === pathname)?.permission;
  return (
    <PageTabs label="Settings" tabs={offered}>
      {needed ? <Permitted to={needed}>{children}</Permitted> : children}
    </PageTabs>
  );
}
