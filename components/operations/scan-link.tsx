import type { ReactNode } from "react";
import { TextLink } from "@/components/ui/text-link";
import { jobPath, taskPath } from "@/lib/client/paths";
import type { DeviceScan } from "@/lib/model/tasks/scan";

interface Props {
  scan: DeviceScan;
  tabIndex?: number;
  children: ReactNode;
}

/** Links to a scan's job or, while that is not known, to its task. */
export function ScanLink({ scan: { account, taskId, jobId }, ...props }: Props): ReactNode {
  const task = { account, type: "scan", id: taskId } as const;
  return (
    <TextLink {...props} href={jobId === null ? taskPath(task) : jobPath({ ...task, jobId })} />
  );
}
