import type { ReactNode } from "react";
import type { z } from "zod";
import { minuteChoices, scanInputOf } from "@/components/operations/scan-draft";
import { ScanFields } from "@/components/operations/scan-fields";
import { errorSentence, fieldErrorsOf } from "@/components/ui/field-errors";
import { FormDialog } from "@/components/ui/form-dialog";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { useForm } from "@/components/ui/use-form";
import { ServerMessage } from "@/components/ui/vendor-text";
import { addSchedule } from "@/lib/api/schedules";
import { draftedCalendar } from "./calendar-draft";
import { CalendarFields } from "./calendar-fields";
import { FixedDevices } from "./fixed-devices";
import { withKind, type ScheduleDraft } from "./schedule-draft";
import { AccountField, SearchFields, type TargetProps } from "./search-fields";
import { useNextRuns, type NextRuns } from "./use-next-runs";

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
  if (rest.kind === "report") return { ...rest, account };
  const devices =
    by === "search" ? { q, account, targets: null } : { q: null, account: null, targets };
  return { ...rest, ...devices, options: scanInputOf(scan) };
}

const targetKinds = [
  { value: "search", label: "A device search" },
  { value: "devices", label: "Fixed devices" },
];
const kinds = [
  { value: "scan", label: "Scan devices" },
  { value: "report", label: "Make reports" },
] as const;
const usualCatchUps = [15, 60, 240, 720, 1_440];

function Absence({ error, isIncomplete }: NextRuns): ReactNode {
  const { at, timeZone } = fieldErrorsOf(error);
  if (isIncomplete || at || timeZone) return "None, until the calendar is complete and valid.";
  if (!error) return "Calculating…";
  return (
    <>
      The next runs could not be calculated. <ServerMessage>{error.message}</ServerMessage>
    </>
  );
}

function NextRunsPreview({ next }: { next: NextRuns }): ReactNode {
  return (
    // As high as five runs, so that the fields below it stay where they are.
    <div className="flex gap-x-3 rounded-lg border bg-sunken px-3.5 py-2.5 sm:col-span-2">
      <p className="w-16 shrink-0 text-muted">Next runs</p>
      <div className="min-h-[5lh]">
        {next.runs ? (
          <ol aria-label="Next runs">
            {next.runs.map((run) => (
              <li key={run}>{run}</li>
            ))}
          </ol>
        ) : (
          <p className="text-muted">
            <Absence {...next} />
          </p>
        )}
      </div>
    </div>
  );
}

function ScheduleFields({
  form,
  offersKinds,
}: TargetProps & Pick<Props, "offersKinds">): ReactNode {
  const { values: draft, setValues: onChange } = form;
  const next = useNextRuns(draft.calendar);
  const calendarError = (name: string, subject: string): string | undefined =>
    form.error(`calendar.${name}`, subject) ??
    errorSentence({ ...fieldErrorsOf(next.error), ...form.errors }, name, subject);
  const isScan = draft.kind === "scan";
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-3">
        <div className={offersKinds ? undefined : "sm:col-span-2"}>
          <TextField label="Name" required autoFocus {...form.field("name", "The name")} />
        </div>
        {offersKinds && (
          <SelectField
            label="Kind"
            choices={kinds}
            value={draft.kind}
            onChange={(kind) => onChange(withKind(draft, kind))}
          />
        )}
        {isScan ? (
          <SelectField
            label="Targets"
            choices={targetKinds}
            value={draft.by}
            onChange={(by) => onChange({ by: by === "search" ? by : "devices" })}
          />
        ) : (
          <AccountField form={form} />
        )}
      </div>
      {isScan &&
        (draft.by === "search" ? <SearchFields form={form} /> : <FixedDevices form={form} />)}
      {!isScan && (
        <p className="text-muted">
          Each account gets a report for its last whole month, in its own time zone, unless it has
          one. They wait under Reports for somebody to read and send them.
        </p>
      )}
      <hr />
      <CalendarFields
        draft={draft.calendar}
        error={calendarError}
        onChange={(change) => onChange({ calendar: { ...draft.calendar, ...change } })}
      />
      <div className="grid gap-3 sm:grid-cols-3">
        <NextRunsPreview next={next} />
        <SelectField
          label="Catch up after downtime within"
          choices={minuteChoices(usualCatchUps, draft.catchUpMinutes)}
          value={String(draft.catchUpMinutes)}
          onChange={(value) => onChange({ catchUpMinutes: Number(value) })}
        />
      </div>
      {isScan && (
        <>
          <hr />
          <ScanFields
            draft={draft.scan}
            error={form.error}
            defaultName="The schedule's name"
            onChange={(change) => onChange({ scan: { ...draft.scan, ...change } })}
          />
        </>
      )}
    </>
  );
}

interface Props {
  title: string;
  initial: ScheduleDraft;
  /** A schedule that has been saved keeps its kind. */
  offersKinds?: boolean;
  /** Returns whether it was saved. What it throws is shown, and nothing typed is lost. */
  onSave: (parts: ScheduleParts) => Promise<boolean>;
  onClose: () => void;
}

export function ScheduleDialog({ title, initial, offersKinds, onSave, onClose }: Props): ReactNode {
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
      description="Once you save it, it runs in your name, within the accounts that you may reach."
      submitLabel="Save schedule"
      onClose={onClose}
    >
      <ScheduleFields form={form} offersKinds={offersKinds} />
    </FormDialog>
  );
}
