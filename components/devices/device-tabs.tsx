"use client";

import type { ReactNode } from "react";
import { PageTabs, type Tab } from "@/components/shell/page-tabs";
import { overdueIsolations } from "@/components/shell/pages";

const tabs: Tab[] = [
  { label: "Inventory", path: "/devices" },
  { label: "Protection", path: "/devices/protection" },
  { label: "Isolated", path: "/devices/isolated", count: overdueIsolations },
  { label: "Unmanaged", path: "/devices/unmanaged" },
  { label: "Deploy", path: "/devices/deploy" },
];

export function DeviceTabs({ children }: { children: ReactNode }): ReactNode {
  return (
    <PageTabs label="Devices" tabs={tabs}>
      {children}
    </PageTabs>
  );
}
