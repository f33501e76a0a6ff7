import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { taskPath } from "@/lib/client/paths";
import { useAccount, withAccount } from "@/lib/client/use-account";
import type { TaskKey } from "@/lib/model/task";

function Crumb({ href, children }: { href?: string; children: ReactNode }): ReactNode {
  return (
    <li className="group flex min-w-14 items-center gap-1.5 first:min-w-fit">
      <ChevronRight className="group-first:hidden" />
      <span aria-current={href ? undefined : "page"} className="truncate py-0.5">
        {href ? <TextLink href={href}>{children}</TextLink> : children}
      </span>
    </li>
  );
}

interface Props {
  task: TaskKey;
  name: string | undefined;
  level: "task" | "job";
}

export function TaskBreadcrumbs({ task, name, level }: Props): ReactNode {
  const account = useAccount();
  return (
    <nav aria-label="Breadcrumbs" className="shrink-0 border-b px-5 text-muted">
      <ol className="flex h-11 items-center gap-1.5">
        <Crumb href={withAccount("/tasks", account)}>Tasks</Crumb>
        <Crumb href={level === "job" ? withAccount(taskPath(task), account) : undefined}>
          <Untrusted>{name ?? "Task"}</Untrusted>
        </Crumb>
        {level === "job" && <Crumb>Job</Crumb>}
      </ol>
    </nav>
  );
}
