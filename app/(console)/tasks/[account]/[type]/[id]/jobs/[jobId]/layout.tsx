import type { ReactNode } from "react";
import { JobPage } from "@/components/tasks/job-page";
import type { JobKey } from "@/lib/model/tasks/task";

interface Props {
  params: Promise<JobKey>;
  children: ReactNode;
}

export default async function Layout({ params, children }: Props): Promise<ReactNode> {
  const { account, type, id, jobId } = await params;
  const job = {
    account: decodeURIComponent(account),
    type: decodeURIComponent(type),
    id: decodeURIComponent(id),
    jobId: decodeURIComponent(jobId),
  };
  return <JobPage job={job}>{children}</JobPage>;
}
