import type { ReactNode } from "react";
import { TaskPage } from "@/components/tasks/task-page";
import type { TaskKey } from "@/lib/model/tasks/task";

export const metadata = { title: "Task" };

export default async function Page({ params }: { params: Promise<TaskKey> }): Promise<ReactNode> {
  const { account, type, id } = await params;
  const task = {
    account: decodeURIComponent(account),
    type: decodeURIComponent(type),
    id: decodeURIComponent(id),
  };
  return <TaskPage task={task} />;
}
