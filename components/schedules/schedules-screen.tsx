"use client";

import { hashKey } from "@tanstack/react-query";
import { CalendarClock } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { ConfirmDialog } from "@/components/operations/confirm-dialog";
import { AccountName } from "@/components/ui/account-name";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState, Loading } from "@/components/ui/empty-state";
import { LongText } from "@/components/ui/long-text";
import { ReadFailure } from "@/components/ui/read-failure";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { offerUndo } from "@/components/ui/undo";
import { Untrusted } from "@/components/ui/untrusted";
import { deleteSchedule, editSchedule, runSchedule } from "@/lib/api/schedules";
import { taskPath } from "@/lib/client/paths";
import { newKey } from "@/lib/client/use-request-operation";
import { keyOf } from "@/lib/model/lists/list";
import { messageOf } from "@/lib/model/problem";
import { operationPath } from "@/lib/model/record-paths";
import { runOutcomeLabels, type Schedule, type ScheduleRun } from "@/lib/model/schedules/schedule";
import { draftedCalendar } from "./calendar-draft";
import { NewScheduleButton } from "./new-schedule-button";
import { ScheduleDialog, type ScheduleParts } from "./schedule-dialog";
import { scheduleDraftOf } from "./schedule-draft";
import { ScheduleFacts } from "./schedule-facts";
import { useScheduleDisabledReason, useScheduleWrite } from "./use-schedule-write";
import { useSchedules } from "./use-schedules";

/** The browser looks for a link's anchor before the schedules have been read. */
function showIfLinked(card: HTMLElement | null): void {
  if (card && location.hash === `#${card.id}`) card.scrollIntoView({ block: "nearest" });
}

const shownAtFirst = 3;

const tones: Record<ScheduleRun["outcome"], Tone> = {
  started: "neutral",
  missed: "warning",
  matchedNothing: "warning",
  failed: "danger",
};

function Run({
  run: { dueAt, by, outcome, detail, operationId, tasks },
}: {
  run: ScheduleRun;
}): ReactNode {
  return (
    <li className="py-1.5 first:pt-0">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Time value={dueAt} as="brief" />
        <Badge tone={tones[outcome]}>{runOutcomeLabels[outcome]}</Badge>
        {by && (
          <span className="truncate text-muted">
            by <Untrusted>{by}</Untrusted>
          </span>
        )}
        {operationId && <TextLink href={operationPath(operationId)}>Receipt</TextLink>}
        {tasks.map((task) => (
          <TextLink key={keyOf(task)} href={taskPath({ ...task, type: "scan" })}>
            Task
            {tasks.length > 1 && (
              <>
                {" "}
                in <AccountName id={task.account} />
              </>
            )}
          </TextLink>
        ))}
      </div>
      {detail && (
        <p className="text-muted">
          <LongText>{detail}</LongText>
        </p>
      )}
    </li>
  );
}

function ScheduleRuns({ runs }: { runs: ScheduleRun[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (runs.length === 0) return <p className="text-muted">It has not run yet.</p>;
  return (
    <div className="min-w-0">
      <h3 className="mb-1 text-muted">Last runs</h3>
      <ul aria-label="Runs" className="divide-y">
        {(showsAll ? runs : runs.slice(0, shownAtFirst)).map((run) => (
          <Run key={run.id} run={run} />
        ))}
      </ul>
      {runs.length > shownAtFirst && (
        <button
          type="button"
          className="py-0.5 text-accent hover:underline"
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? "Show fewer" : `Show the last ${runs.length} runs`}
        </button>
      )}
    </div>
  );
}

interface ScheduleControlsProps {
  schedule: Schedule;
  onClose: () => void;
}

function EditDialog({ schedule, onClose }: ScheduleControlsProps): ReactNode {
  const edit = useScheduleWrite(editSchedule, schedule.id);
  const [initial] = useState(() => scheduleDraftOf(schedule));
  async function save({ calendar, ...settings }: ScheduleParts): Promise<boolean> {
    // A calendar that was left alone is not sent, so that a run that is due is not lost.
    const isSame =
      hashKey([calendar]) === hashKey([draftedCalendar.safeParse(initial.calendar).data]);
    const body = isSame ? settings : { ...settings, ...calendar };
    return (await edit.send({ params: { id: schedule.id }, body })) !== null;
  }
  return <ScheduleDialog title="Edit schedule" initial={initial} onSave={save} onClose={onClose} />;
}

function RunDialog({ schedule, onClose }: ScheduleControlsProps): ReactNode {
  const { id, name } = schedule;
  const run = useScheduleWrite(runSchedule, id);
  const [idempotencyKey] = useState(newKey);
  return (
    <ConfirmDialog
      title={`Run ${name} now?`}
      submitLabel="Run now"
      onConfirm={async () => (await run.send({ params: { id }, idempotencyKey })) !== null}
      onClose={onClose}
    >
      <p className="text-muted">This is an extra run, and leaves the calendar as it is.</p>
      <ScheduleFacts schedule={schedule} />
    </ConfirmDialog>
  );
}

function DeleteDialog({ schedule: { id, name }, onClose }: ScheduleControlsProps): ReactNode {
  const remove = useScheduleWrite(deleteSchedule, id);
  return (
    <ConfirmDialog
      title={`Delete ${name}?`}
      submitLabel="Delete schedule"
      isDangerous
      onConfirm={async () => (await remove.send({ params: { id } })) !== null}
      onClose={onClose}
    >
      <p>
        It will not run again, and this cannot be undone. Its operations, tasks and reports stay.
      </p>
    </ConfirmDialog>
  );
}

const dialogs = { edit: EditDialog, run: RunDialog, delete: DeleteDialog };

function ScheduleControls({ schedule }: { schedule: Schedule }): ReactNode {
  const { id, name, paused } = schedule;
  const disabledReason = useScheduleDisabledReason();
  const edit = useScheduleWrite(editSchedule, id);
  const [open, setOpen] = useState<keyof typeof dialogs>();
  const OpenDialog = open && dialogs[open];

  async function setPaused(to: boolean, { canUndo }: { canUndo: boolean }): Promise<void> {
    try {
      const changed = await edit.send({ params: { id }, body: { paused: to } });
      const undo = (): void => void setPaused(!to, { canUndo: false });
      if (changed && canUndo)
        offerUndo(to ? "Paused" : "Resumed", <Untrusted>{name}</Untrusted>, undo);
    } catch (error) {
      const description = <Untrusted>{messageOf(error)}</Untrusted>;
      toast.error(`Could not ${to ? "pause" : "resume"} the schedule`, { description });
    }
  }

  return (
    <div className="flex flex-wrap gap-2">
      <Button unavailable={disabledReason} onClick={() => setOpen("run")}>
        Run now…
      </Button>
      <Button
        unavailable={disabledReason || (edit.isBusy && "Waiting for Parapet's answer.")}
        onClick={() => void setPaused(!paused, { canUndo: true })}
      >
        {paused ? "Resume" : "Pause"}
      </Button>
      <Button unavailable={disabledReason} onClick={() => setOpen("edit")}>
        Edit…
      </Button>
      <Button unavailable={disabledReason} onClick={() => setOpen("delete")}>
        Delete…
      </Button>
      {OpenDialog && <OpenDialog schedule={schedule} onClose={() => setOpen(undefined)} />}
    </div>
  );
}

function ScheduleCard({ schedule }: { schedule: Schedule }): ReactNode {
  const { id, name, paused, runs } = schedule;
  return (
    <section
      id={id}
      ref={showIfLinked}
      aria-labelledby={`${id}-name`}
      className="space-y-3 rounded-lg border px-4 py-3.5"
    >
      <div className="flex flex-wrap items-center gap-2">
        <h2 id={`${id}-name`} className="min-w-0 text-lead font-semibold wrap-anywhere">
          <Untrusted>{name}</Untrusted>
        </h2>
        <span className="flex-1">{paused && <Badge tone="caution">Paused</Badge>}</span>
        <ScheduleControls schedule={schedule} />
      </div>
      <div className="grid items-start gap-x-8 gap-y-3 lg:grid-cols-2">
        <ScheduleFacts schedule={schedule} />
        <ScheduleRuns runs={runs} />
      </div>
    </section>
  );
}

export function SchedulesScreen(): ReactNode {
  const { data, error, refetch } = useSchedules();
  const disabledReason = useScheduleDisabledReason();
  return (
    <div className="relative h-full space-y-3 overflow-y-auto px-5 py-4">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <div>
          <h1 className="text-title font-semibold">Schedules</h1>
          <p className="text-muted">
            Scans and reports that Parapet starts at set times. {disabledReason}
          </p>
        </div>
        <NewScheduleButton />
      </div>
      {error && <ReadFailure what="the schedules" reason={error.message} onRetry={refetch} />}
      {!data && !error && <Loading>Loading the schedules…</Loading>}
      {data?.items.length === 0 && (
        <EmptyState icon={CalendarClock} title="No schedules yet">
          {disabledReason ? "An admin can" : "Choose New schedule to"} scan devices once, daily,
          weekly or monthly, or make each month’s reports.
        </EmptyState>
      )}
      {data?.items.map((schedule) => (
        <ScheduleCard key={schedule.id} schedule={schedule} />
      ))}
    </div>
  );
}
