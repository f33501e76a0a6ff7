import type { ReactNode } from "react";
import type { z } from "zod";
import { scanInputOf } from "@/components/operations/scan-draft";
import { FormDialog } from "@/components/ui/form-dialog";
import { useForm } from "@/components/ui/use-form";
import { addSchedule } from "@/lib/api/schedules";
import { draftedCalendar } from "./calendar-draft";
import type { ScheduleDraft } from "./schedule-draft";
import { ScheduleFields } from "./schedule-fields";

const schema = addSchedule.body
  .omit({ at: true, cron: true, timeZone: true })
  .extend({ calendar: draftedCalendar });
export type ScheduleParts = z.output<typeof schema>;

function toInput({
  by,
  q,
  account,
  targets,
  scan,
  ...rest
}: ScheduleDraft): z.input<typeof schema> {
  const reach =
    by === "search" ? { q, account, targets: null } : { q: null, account: null, targets };
  return { ...rest, ...reach, options: scanInputOf(scan) };
}

interface Props {
  title: string;
  initial: ScheduleDraft;
  /** Returns whether it was saved. What it throws is shown, and nothing typed is lost. */
  onSave: (parts: ScheduleParts) => Promise<boolean>;
  onClose: () => void;
}

export function ScheduleDialog({ title, initial, onSave, onClose }: Props): ReactNode {
  const form = useForm({
    schema,
    defaultValues: initial,
    toInput,
    onSubmit: async (parts) => (await onSave(parts)) && onClose(),
  });
  return (
    <FormDialog
      form={form}
      title={title}
      description="Once you save it, it scans in your name, within the accounts that you may reach."
      submitLabel="Save schedule"
      onClose={onClose}
    >
      <ScheduleFields form={form} />
    </FormDialog>
  );
}
