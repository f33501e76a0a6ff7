"use client";

import type { ReactNode } from "react";
import { PageTabs } from "@/components/shell/page-tabs";
import { tabsOf } from "@/components/shell/tabs";

export function ReportTabs({ children }: { children: ReactNode }): ReactNode {
  return (
    <PageTabs label="Reports" tabs={tabsOf["/reports"]}>
      {children}
    </PageTabs>
  );
}
