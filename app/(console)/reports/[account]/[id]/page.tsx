import type { ReactNode } from "react";
import { ReportPage } from "@/components/reports/report-view";

export const metadata = { title: "Report" };

export default async function Page({
  params,
}: {
  params: Promise<{ account: string; id: string }>;
}): Promise<ReactNode> {
  const { account, id } = await params;
  return <ReportPage account={decodeURIComponent(account)} id={decodeURIComponent(id)} />;
}
