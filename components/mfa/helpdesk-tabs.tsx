"use client";

import type { ReactNode } from "react";
import { PageTabs } from "@/components/shell/page-tabs";
import { helpdeskPath, helpdeskPaths, useHelpdeskUrl } from "./helpdesk-url";

const labels = [
  ["lookUp", "Look up"],
  ["test", "Test login"],
  ["caller", "Verify caller"],
  ["grant", "Forgot token"],
  ["ledger", "Ledger"],
] as const;

export function HelpdeskTabs({ children }: { children: ReactNode }): ReactNode {
  const [place] = useHelpdeskUrl();
  const tabs = labels.map(([tab, label]) => ({
    label,
    path: helpdeskPaths[tab],
    href: helpdeskPath(tab, place),
  }));
  return (
    <PageTabs label="Helpdesk" tabs={tabs}>
      {children}
    </PageTabs>
  );
}
