import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Loading } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/facts";
import { RawRecord } from "@/components/ui/raw-record";
import { ReadFailure } from "@/components/ui/read-failure";
import { StaleNotice } from "@/components/ui/stale-notice";
import { taskList, type TaskDetail } from "@/lib/model/tasks/task";
import { TaskJobs } from "./task-jobs";
import { TaskRecipients } from "./task-recipients";
import { TaskSettings } from "./task-settings";

/** The parts of a task that only the upstream can give. */
export function TaskDetails({ reading }: { reading: UseQueryResult<TaskDetail> }): ReactNode {
  const { data: task, error, isFetching, refetch } = reading;
  if (!task) {
    return (
      <div className="border-t px-5 py-3.5">
        {error ? (
          <ReadFailure
            what="its jobs, recipients and settings"
            reason={error.message}
            onRetry={refetch}
          />
        ) : (
          <Loading>Loading its jobs, recipients and settings…</Loading>
        )}
      </div>
    );
  }
  const failure = error?.message ?? task.staleReason;
  const readAgain = (): void => void refetch();
  return (
    <>
      {failure !== null && (
        <div className="px-5 pb-3.5">
          <StaleNotice
            list={taskList}
            account={task.account}
            reading={{ failure, isReading: isFetching, readAgain }}
          >
            {task.stale && "Its recipients and settings could not be read. "}
          </StaleNotice>
        </div>
      )}
      <Section title="Jobs">
        <TaskJobs task={task} isReading={isFetching} onReadAgain={readAgain} />
      </Section>
      {!task.stale && (
        <>
          <Section title="Recipients">
            <TaskRecipients task={task} />
          </Section>
          <Section title="Settings">
            <TaskSettings settings={task.settings} />
          </Section>
        </>
      )}
      <RawRecord noun="task" id={task.id} raw={task.raw} />
    </>
  );
}
