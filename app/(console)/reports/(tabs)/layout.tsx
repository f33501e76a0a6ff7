import type { ReactNode } from "react";
import { ReportTabs } from "@/components/reports/report-tabs";

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return <ReportTabs>{children}</ReportTabs>;
}
