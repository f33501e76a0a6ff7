import type { ReactNode } from "react";
import { IncidentQueue } from "@/components/incidents/incident-queue";

export const metadata = { title: "Incidents" };

export default function Page(): ReactNode {
  return <IncidentQueue />;
}
