import type { UseQueryResult } from "@tanstack/react-query";
import { useMemo, useState, type ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Loading } from "@/components/ui/empty-state";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { RawRecord } from "@/components/ui/raw-record";
import { ReadFailure } from "@/components/ui/read-failure";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { StaleNotice } from "@/components/ui/stale-notice";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { VendorText } from "@/components/ui/vendor-text";
import { listTasks } from "@/lib/api/tasks";
import { statusOf } from "@/lib/client/request";
import { useListItem } from "@/lib/client/use-list-item";
import { deviceLabels } from "@/lib/model/devices/device";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { fold } from "@/lib/model/search/fold";
import {
  taskList,
  taskTypeLabels,
  type Task,
  type TaskDetail,
  type TaskSetting,
} from "@/lib/model/tasks/task";
import { counted, formatCount, labelOf } from "@/lib/model/text/words";
import { DeviceLink } from "./device-link";
import { TaskJobs } from "./task-jobs";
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

const json = /^\s*\{\s*"/;
const path = /\\|^\//;

function Values({ values }: { values: string[] }): ReactNode {
  const text = <LongText>{values.join("\n")}</LongText>;
  const inMonospace = <p className="font-mono text-small/5">{text}</p>;
  if (values.some((value) => json.test(value))) {
    return (
      <details>
        <summary className="cursor-pointer text-accent">JSON</summary>
        {inMonospace}
      </details>
    );
  }
  return values.some((value) => path.test(value)) ? inMonospace : text;
}

function TaskSettings({ settings }: { settings: TaskSetting[] }): ReactNode {
  if (settings.length === 0) return <p className="text-muted">This task has no settings.</p>;
  return (
    <dl className="grid grid-cols-[minmax(0,min(40%,15rem))_minmax(0,1fr)] gap-x-3 gap-y-1">
      {settings.map(({ label, values }, index) => (
        <Fact key={index} label={label}>
          <Values values={values} />
        </Fact>
      ))}
    </dl>
  );
}

const namesAtFirst = 20;
const namesInAStep = 200;

function Devices({ task: { account, recipients } }: { task: TaskDetail }): ReactNode {
  const [typed, setTyped] = useState("");
  const [limit, setLimit] = useState(namesAtFirst);
  const devices = useMemo(
    () =>
      recipients.devices
        .map((device) => ({ ...device, name: fold(device.hostName ?? device.id) }))
        .sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true })),
    [recipients],
  );
  const wanted = fold(typed.trim());
  const matching = devices.filter(({ name }) => name.includes(wanted));
  const hidden = matching.length - limit;
  return (
    <div className="min-w-0 flex-1 space-y-1.5">
      {devices.length > namesAtFirst && (
        <input
          type="search"
          aria-label="Find a recipient"
          placeholder={`Find among ${counted(devices.length, "device")}`}
          className="h-7.5 w-full max-w-72 field px-2.5"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      )}
      <ul aria-label="Devices" className="flex flex-wrap gap-x-3 gap-y-1">
        {matching.slice(0, limit).map(({ id, hostName }, index) => (
          <li key={index} className="max-w-full truncate">
            <DeviceLink account={account} id={id} hostName={hostName} />
          </li>
        ))}
      </ul>
      {matching.length === 0 && <p className="text-muted">No recipient has that name.</p>}
      {hidden > 0 && (
        <button
          type="button"
          className="rounded-sm py-0.5 text-accent hover:underline"
          onClick={() => setLimit(limit + namesInAStep)}
        >
          Show more ({formatCount(hidden)} left)
        </button>
      )}
    </div>
  );
}

function TaskRecipients({ task }: { task: TaskDetail }): ReactNode {
  const { devices, groupIds, deviceTypes } = task.recipients;
  if (devices.length + groupIds.length + deviceTypes.length === 0) {
    return (
      <p className="text-muted">
        <VendorText>The vendor names no recipients.</VendorText>
      </p>
    );
  }
  return (
    <Facts>
      {deviceTypes.length > 0 && (
        <Fact label="Device types">
          {deviceTypes.map((type) => labelOf(deviceLabels.type, type)).join(", ")}
        </Fact>
      )}
      {groupIds.length > 0 && (
        <Fact label="Groups">
          <div>
            <p className="font-mono text-small/5">
              <LongText>{groupIds.join("\n")}</LongText>
            </p>
            <p className="text-muted">
              <VendorText>The vendor gives a group’s id, and not its name.</VendorText>
            </p>
          </div>
        </Fact>
      )}
      {devices.length > 0 && (
        <Fact label={counted(devices.length, "device")}>
          <Devices task={task} />
        </Fact>
      )}
    </Facts>
  );
}

/** The parts of a task that only the upstream can give. */
function TaskDetails({ reading }: { reading: UseQueryResult<TaskDetail> }): ReactNode {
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
