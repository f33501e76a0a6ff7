import type { ReactNode } from "react";
import { SchedulesScreen } from "@/components/schedules/schedules-screen";
import { TasksTabs } from "@/components/tasks/tasks-tabs";

export const metadata = { title: "Schedules" };

export default function Page(): ReactNode {
  return (
    <TasksTabs>
      <SchedulesScreen />
    </TasksTabs>
  );
}
