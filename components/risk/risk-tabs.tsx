"use client";

import type { ReactNode } from "react";
import { PageTabs } from "@/components/shell/page-tabs";
import { tabsOf } from "@/components/shell/tabs";

/** The settings are reached by a button. */
const tabs = tabsOf["/risk"].filter(({ path }) => path !== "/risk/settings");

export function RiskTabs({ children }: { children: ReactNode }): ReactNode {
  return (
    <PageTabs label="Risk" tabs={tabs}>
      {children}
    </PageTabs>
  );
}
