import type { ReactNode } from "react";
import { minuteChoices } from "@/components/operations/scan-draft";
import { ScanFields } from "@/components/operations/scan-fields";
import { errorSentence, fieldErrorsOf } from "@/components/ui/field-errors";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { CalendarFields } from "./calendar-fields";
import { FixedDevices } from "./fixed-devices";
import { NextRunsPreview } from "./next-runs-preview";
import { SearchFields, type TargetProps } from "./search-fields";
import { useNextRuns } from "./use-next-runs";

const targetKinds = [
  { value: "search", label: "A device search" },
  { value: "devices", label: "Fixed devices" },
];
const usualCatchUps = [15, 60, 240, 720, 1_440];

export function ScheduleFields({ form }: TargetProps): ReactNode {
  const { values: draft, setValues: onChange } = form;
  const next = useNextRuns(draft.calendar);
  const calendarError = (name: string, subject: string): string | undefined =>
    form.error(`calendar.${name}`, subject) ??
    errorSentence({ ...fieldErrorsOf(next.error), ...form.errors }, name, subject);
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-3">
        <div className="sm:col-span-2">
          <TextField label="Name" required autoFocus {...form.field("name", "The name")} />
        </div>
        <SelectField
          label="Targets"
          choices={targetKinds}
          value={draft.by}
          onChange={(by) => onChange({ by: by === "search" ? by : "devices" })}
        />
      </div>
      {draft.by === "search" ? <SearchFields form={form} /> : <FixedDevices form={form} />}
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
      <hr />
      <ScanFields
        draft={draft.scan}
        error={form.error}
        defaultName="The schedule's name"
        onChange={(change) => onChange({ scan: { ...draft.scan, ...change } })}
      />
    </>
  );
}
