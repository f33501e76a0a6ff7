import type { ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Fact, Facts } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { listTasks } from "@/lib/api/tasks";
import { statusOf } from "@/lib/client/request";
import { keyOf } from "@/lib/client/stable-list";
import { useListItem } from "@/lib/client/use-list-item";
import type { RecordKey } from "@/lib/model/lists/list";
import { taskTypeLabels, type Task } from "@/lib/model/tasks/task";
import { labelOf } from "@/lib/model/text/words";
import { TaskDetails } from "./task-details";
import { TaskStateBadge } from "./task-state-badge";
import { isKnownType, useTask } from "./use-task";

function Caption({ task }: { task: Task }): ReactNode {
  return (
    <>
      <TaskStateBadge state={task.state} />
      <span className="truncate">
        <AccountMention id={task.account} after=" · " />
        {labelOf(taskTypeLabels, task.type)}
      </span>
    </>
  );
}

function Heading({ task }: { task: Task }): ReactNode {
  return (
    <RecordHeading title={<Untrusted>{task.name}</Untrusted>}>
      {task.description && (
        <p className="text-muted">
          <LongText>{task.description}</LongText>
        </p>
      )}
      <Facts>
        <Fact label="Schedule">
          <Untrusted>{task.schedule}</Untrusted>
        </Fact>
        <Fact label="Last run">
          <Time value={task.lastRun} as="exact" />
        </Fact>
        {task.enabled === false && <Fact label="Enabled">No</Fact>}
        {task.fromProvider && <Fact label="Set by">The service provider</Fact>}
      </Facts>
      {!isKnownType(task.type) && (
        <Notice tone="warning">
          Parapet does not know this type of task, so it has no recipients, settings or jobs to
          show. Look it up in the vendor’s console.
        </Notice>
      )}
    </RecordHeading>
  );
}

interface Props {
  /** A link to the side panel has no type, which then comes from the list. */
  record: RecordKey & { type: string | undefined };
  /** The grid's copy, which is there at once. */
  row?: Task;
  controls?: ReactNode;
}

export function TaskView({ record, row, controls }: Props): ReactNode {
  const listed = useListItem(listTasks, record);
  const type = record.type ?? listed.item?.type ?? "unknown";
  const live = useTask({ ...record, type });
  const copy = listed.item ?? row ?? live.data;
  const isGone = isKnownType(type) ? statusOf(live.error) === 404 : listed.item === null;
  const source = isKnownType(type) ? { error: live.error, onRetry: live.refetch } : listed;
  return (
    <RecordFrame
      noun="task"
      item={isGone ? null : copy}
      error={copy ? listed.error : source.error}
      onRetry={source.onRetry}
      absence={{
        title: "There is no such task",
        reason: "It may have been deleted, or be in an account that you cannot see.",
      }}
      caption={(task) => <Caption task={task} />}
      controls={controls}
    >
      {(task) => (
        <div key={keyOf(task)}>
          <Heading task={task} />
          {isKnownType(type) && <TaskDetails reading={live} />}
        </div>
      )}
    </RecordFrame>
  );
}
