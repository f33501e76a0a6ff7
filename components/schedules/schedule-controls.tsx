import { hashKey } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { ConfirmDialog } from "@/components/operations/confirm-dialog";
import { Button } from "@/components/ui/button";
import { offerUndo } from "@/components/ui/undo";
import { Untrusted } from "@/components/ui/untrusted";
import { deleteSchedule, editSchedule, runSchedule } from "@/lib/api/schedules";
import { newKey } from "@/lib/client/use-request-operation";
import { messageOf } from "@/lib/model/problem";
import type { Schedule } from "@/lib/model/schedules/schedule";
import { draftedCalendar } from "./calendar-draft";
import { ScheduleDialog, type ScheduleParts } from "./schedule-dialog";
import { scheduleDraftOf } from "./schedule-draft";
import { ScheduleFacts } from "./schedule-facts";
import { useScheduleDisabledReason, useScheduleWrite } from "./use-schedule-write";

interface Props {
  schedule: Schedule;
  onClose: () => void;
}

function EditDialog({ schedule, onClose }: Props): ReactNode {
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

function RunDialog({ schedule, onClose }: Props): ReactNode {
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

function DeleteDialog({ schedule: { id, name }, onClose }: Props): ReactNode {
  const remove = useScheduleWrite(deleteSchedule, id);
  return (
    <ConfirmDialog
      title={`Delete ${name}?`}
      submitLabel="Delete schedule"
      isDangerous
      onConfirm={async () => (await remove.send({ params: { id } })) !== null}
      onClose={onClose}
    >
      <p>It will not run again, and this cannot be undone. Its operations and tasks stay.</p>
    </ConfirmDialog>
  );
}

const dialogs = { edit: EditDialog, run: RunDialog, delete: DeleteDialog };

export function ScheduleControls({ schedule }: { schedule: Schedule }): ReactNode {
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
