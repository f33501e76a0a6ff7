import type { ReactNode } from "react";
import { Breadcrumbs, Crumb } from "@/components/ui/breadcrumbs";
import { Untrusted } from "@/components/ui/untrusted";
import { taskPath } from "@/lib/client/paths";
import { useAccount, withAccount } from "@/lib/client/use-account";
import type { TaskKey } from "@/lib/model/tasks/task";

interface Props {
  task: TaskKey;
  name: string | undefined;
  level: "task" | "job";
}

export function TaskBreadcrumbs({ task, name, level }: Props): ReactNode {
  const account = useAccount();
  return (
    <Breadcrumbs>
      <Crumb href={withAccount("/tasks", account)}>Tasks</Crumb>
      <Crumb href={level === "job" ? withAccount(taskPath(task), account) : undefined}>
        <Untrusted>{name ?? "Task"}</Untrusted>
      </Crumb>
      {level === "job" && <Crumb>Job</Crumb>}
    </Breadcrumbs>
  );
}
