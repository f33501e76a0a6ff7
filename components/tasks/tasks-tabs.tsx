"use client";

import type { ReactNode } from "react";
import { PageTabs } from "@/components/shell/page-tabs";
import { tabsOf } from "@/components/shell/tabs";

export function TasksTabs({ children }: { children: ReactNode }): ReactNode {
  return (
    <PageTabs label="Tasks" tabs={tabsOf["/tasks"]}>
      {children}
    </PageTabs>
  );
}
