import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { OverviewScreen } from "@/components/overview/overview-screen";
import { startPath } from "@/components/shell/pages";
import { currentPerson } from "@/lib/server/auth/page-access";

export const metadata = { title: "Overview" };

export default async function Page(): Promise<ReactNode> {
  const permissions = (await currentPerson())?.permissions ?? [];
  if (!permissions.includes("incidents:read")) redirect(startPath(permissions));
  return <OverviewScreen />;
}
