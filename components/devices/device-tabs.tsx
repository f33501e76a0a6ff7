"use client";

import type { ReactNode } from "react";
import { PageTabs } from "@/components/shell/page-tabs";
import { tabsOf } from "@/components/shell/tabs";

export function DeviceTabs({ children }: { children: ReactNode }): ReactNode {
  return (
    <PageTabs label="Devices" tabs={tabsOf["/devices"]}>
      {children}
    </PageTabs>
  );
}
