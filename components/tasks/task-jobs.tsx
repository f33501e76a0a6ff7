import { useState, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ReadFailure } from "@/components/ui/read-failure";
import { TextLink } from "@/components/ui/text-link";
import { jobPath } from "@/lib/client/paths";
import { useAccount, withAccount } from "@/lib/client/use-account";
import type { TaskDetail } from "@/lib/model/tasks/task";
import { counted, formatCount } from "@/lib/model/text/words";
import { detectionWords } from "./detection-words";
import { JobTime } from "./job-time";
import { LatestJob } from "./latest-job";

const jobsAtFirst = 8;
const jobsInAStep = 100;

interface Props {
  task: TaskDetail;
  isReading: boolean;
  onReadAgain: () => void;
}

export function TaskJobs({ task, isReading, onReadAgain }: Props): ReactNode {
  const { jobs, jobsError } = task;
  const [latest] = jobs;
  const account = useAccount();
  const [limit, setLimit] = useState(jobsAtFirst);
  const { one, many, isAlarming } = detectionWords(task.type);
  if (jobs.length === 0 && jobsError === null) {
    return (
      <div className="flex items-center justify-between gap-2">
        <p className="text-muted">None yet. Each run of the task is a job.</p>
        <Button onClick={onReadAgain}>{isReading ? "Checking…" : "Check again"}</Button>
      </div>
    );
  }
  return (
    <>
      {jobsError !== null && (
        <ReadFailure
          what={jobs.length > 0 ? "every job" : "the jobs"}
          reason={jobsError}
          onRetry={onReadAgain}
        />
      )}
      {latest && (
        <LatestJob
          job={{ account: task.account, type: task.type, id: task.id, jobId: latest.id }}
        />
      )}
      <ol aria-label="Jobs" className="divide-y empty:hidden">
        {jobs.slice(0, limit).map((job) => (
          <li key={job.id} className="flex min-h-9 items-center justify-between gap-2">
            <TextLink href={withAccount(jobPath({ ...task, jobId: job.id }), account)}>
              <JobTime job={job} />
            </TextLink>
            {job.affectedItems !== null && job.affectedItems > 0 && (
              <Badge tone={isAlarming ? "danger" : "neutral"}>
                {counted(job.affectedItems, one, many)}
              </Badge>
            )}
          </li>
        ))}
      </ol>
      {jobs.length > limit && (
        <Button onClick={() => setLimit(limit + jobsInAStep)}>
          Show older jobs ({formatCount(jobs.length - limit)} left)
        </Button>
      )}
    </>
  );
}
