import type { ReactNode } from "react";
import { SchedulesScreen } from "@/components/tasks/schedules/schedules-screen";

export const metadata = { title: "Schedules" };

export default function Page(): ReactNode {
  return <SchedulesScreen />;
}
