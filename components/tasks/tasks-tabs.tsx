"use client";

import type { ReactNode } from "react";
import { PageTabs } from "@/components/shell/page-tabs";

const tabs = [
  { label: "Tasks", path: "/tasks" },
  { label: "Schedules", path: "/tasks/schedules" },
];

export function TasksTabs({ children }: { children: ReactNode }): ReactNode {
  return (
    <PageTabs label="Tasks" tabs={tabs}>
      {children}
    </PageTabs>
  );
}
