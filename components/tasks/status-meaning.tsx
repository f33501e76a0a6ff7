import type { ReactNode } from "react";
import { TextLink } from "@/components/ui/text-link";
import { jobPath } from "@/lib/client/paths";
import { useAccount, withAccount } from "@/lib/client/use-account";
import type { JobKey } from "@/lib/model/tasks/task";
import { isPatchTask } from "@/lib/model/tasks/task-job";

const meanings = new Map(
  Object.entries({
    pending: "These devices have not begun. One that is offline begins if it is back in time.",
    failed:
      "The vendor gives no reason for a failure. Open a device to see whether its protection works.",
    expired: "These devices did not begin in the time allowed, as when they are off or offline.",
    timedOut: "These devices ran for longer than the task allows, and were stopped.",
  }),
);

/** Why a job's devices are in this status, as far as the upstream reports it. */
export function StatusMeaning({ job, status }: { job: JobKey; status: string }): ReactNode {
  const account = useAccount();
  const meaning =
    status === "failed" && isPatchTask(job.type) ? (
      <TextLink href={withAccount(`${jobPath(job)}/results?failed=true`, account)}>
        See which patches failed, and how
      </TextLink>
    ) : (
      meanings.get(status)
    );
  return meaning && <p className="px-5 py-1 text-muted">{meaning}</p>;
}
