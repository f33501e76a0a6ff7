import type { ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { TimeZoneField } from "@/components/ui/time-zone-field";
import { WeekdaysField } from "@/components/ui/weekdays-field";
import type { CalendarDraft } from "./calendar-draft";

const repeats = [
  { value: "once", label: "Once" },
  { value: "daily", label: "Daily" },
  { value: "weekly", label: "Weekly" },
  { value: "monthly", label: "Monthly" },
  { value: "cron", label: "By its cron" },
] as const;

const daysOfMonth = [
  ...Array.from({ length: 31 }, (_, index) => ({ value: `${index + 1}`, label: `${index + 1}` })),
  { value: "last", label: "The last day" },
];

interface Props {
  draft: CalendarDraft;
  error: (name: string, subject: string) => string | undefined;
  onChange: (change: Partial<CalendarDraft>) => void;
}

function Days({ draft, error, onChange }: Props): ReactNode {
  switch (draft.repeat) {
    case "daily":
      return null;
    case "weekly":
      return (
        <WeekdaysField
          value={draft.weekdays}
          fieldError={error("weekdays", "A weekly scan")}
          onChange={(weekdays) => onChange({ weekdays })}
        />
      );
    case "once":
      return (
        <TextField
          label="Day"
          type="date"
          value={draft.date}
          fieldError={error("at", "The day")}
          onChange={(date) => onChange({ date })}
        />
      );
    case "cron":
      return (
        <p className="col-span-full text-muted">
          <code className="font-mono text-ink">{draft.cron}</code> was set through the API. It is
          kept unless you choose another calendar.
        </p>
      );
    case "monthly":
      return (
        <>
          <SelectField
            label="Day of the month"
            choices={daysOfMonth}
            value={String(draft.dayOfMonth)}
            onChange={(day) => onChange({ dayOfMonth: day === "last" ? day : Number(day) })}
          />
          {draft.dayOfMonth !== "last" && draft.dayOfMonth > 28 && (
            <p className="col-span-2 self-end text-muted">
              The 29th to 31st are skipped in months that lack them. “The last day” runs in every
              month.
            </p>
          )}
        </>
      );
  }
}

export function CalendarFields(props: Props): ReactNode {
  const { draft, error, onChange } = props;
  return (
    <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
      <SelectField
        label="Repeat"
        choices={repeats.filter(({ value }) => value !== "cron" || draft.cron !== null)}
        value={draft.repeat}
        onChange={(chosen) => {
          const repeat = repeats.find(({ value }) => value === chosen)?.value;
          if (repeat) onChange({ repeat });
        }}
      />
      {draft.repeat !== "cron" && (
        <TextField
          label="Time"
          type="time"
          value={draft.time}
          fieldError={error("time", "The time")}
          onChange={(time) => onChange({ time })}
        />
      )}
      <div className="max-sm:col-span-full">
        <TimeZoneField
          value={draft.timeZone}
          fieldError={error("timeZone", "The time zone")}
          onChange={(timeZone) => onChange({ timeZone })}
        />
      </div>
      <Days {...props} />
    </div>
  );
}
