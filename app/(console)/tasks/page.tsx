import type { ReactNode } from "react";
import { TasksScreen } from "@/components/tasks/tasks-screen";
import { TasksTabs } from "@/components/tasks/tasks-tabs";

export const metadata = { title: "Tasks" };

export default function Page(): ReactNode {
  return (
    <TasksTabs>
      <TasksScreen />
    </TasksTabs>
  );
}
