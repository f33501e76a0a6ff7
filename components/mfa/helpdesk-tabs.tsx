"use client";

import type { ReactNode } from "react";
import { PageTabs } from "@/components/shell/page-tabs";
import { tabsOf } from "@/components/shell/tabs";
import { useHelpdeskUrl, withPlace } from "./helpdesk-url";

export function HelpdeskTabs({ children }: { children: ReactNode }): ReactNode {
  const [place] = useHelpdeskUrl();
  const tabs = tabsOf["/helpdesk"].map((tab) => ({ ...tab, href: withPlace(tab.path, place) }));
  return (
    <PageTabs label="Helpdesk" tabs={tabs}>
      {children}
    </PageTabs>
  );
}
