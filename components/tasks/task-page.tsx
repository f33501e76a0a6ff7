"use client";

import type { ReactNode } from "react";
import { listTasks } from "@/lib/api/tasks";
import { useListItem } from "@/lib/client/use-list-item";
import type { TaskKey } from "@/lib/model/tasks/task";
import { TaskBreadcrumbs } from "./task-breadcrumbs";
import { TaskView } from "./task-view";

export function TaskPage({ task }: { task: TaskKey }): ReactNode {
  const { item } = useListItem(listTasks, task);
  return (
    <div className="mx-auto flex h-full max-w-4xl flex-col min-[1100px]:border-x">
      <h1 className="sr-only">Task</h1>
      <TaskBreadcrumbs task={task} name={item?.name} level="task" />
      <div className="min-h-0 flex-1">
        <TaskView record={task} />
      </div>
    </div>
  );
}
