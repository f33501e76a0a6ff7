import type { ReactNode } from "react";
import { IncidentPage } from "@/components/incidents/incident-page";
import type { RecordKey } from "@/lib/model/lists/list";

export const metadata = { title: "Incident" };

export default async function Page({ params }: { params: Promise<RecordKey> }): Promise<ReactNode> {
  const { account, id } = await params;
  return <IncidentPage account={decodeURIComponent(account)} id={decodeURIComponent(id)} />;
}
