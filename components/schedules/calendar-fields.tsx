import { useId, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import type { CalendarDraft } from "./calendar-draft";

const repeats = [
  { value: "once", label: "Once" },
  { value: "daily", label: "Daily" },
  { value: "weekly", label: "Weekly" },
  { value: "monthly", label: "Monthly" },
  { value: "cron", label: "By its cron" },
] as const;

const mondayFirst = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

const daysOfMonth = [
  ...Array.from({ length: 31 }, (_, index) => ({ value: `${index + 1}`, label: `${index + 1}` })),
  { value: "last", label: "The last day" },
];

interface Props {
  draft: CalendarDraft;
  error: (name: string, subject: string) => string | undefined;
  onChange: (change: Partial<CalendarDraft>) => void;
}

function Weekdays({ draft: { weekdays }, error, onChange }: Props): ReactNode {
  const fieldError = error("weekdays", "A weekly scan");
  return (
    <fieldset
      tabIndex={-1}
      aria-invalid={fieldError !== undefined}
      className="col-span-full space-y-1 outline-none"
    >
      <legend className="font-medium">Days</legend>
      <div className="flex flex-wrap gap-1.5">
        {mondayFirst.map((name, index) => {
          const day = (index + 1) % 7;
          const isOn = weekdays.includes(day);
          const toggled = isOn ? weekdays.filter((other) => other !== day) : [...weekdays, day];
          return (
            <Button
              key={name}
              variant={isOn ? "active" : "plain"}
              className="max-sm:px-1.5!"
              aria-label={name}
              aria-pressed={isOn}
              onClick={() => onChange({ weekdays: toggled })}
            >
              {name.slice(0, 3)}
            </Button>
          );
        })}
      </div>
      {fieldError && (
        <p role="alert" className="text-danger">
          {fieldError}
        </p>
      )}
    </fieldset>
  );
}

function Days(props: Props): ReactNode {
  const { draft, error, onChange } = props;
  switch (draft.repeat) {
    case "daily":
      return null;
    case "weekly":
      return <Weekdays {...props} />;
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
  const zonesId = useId();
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
        <TextField
          label="Time zone"
          list={zonesId}
          spellCheck={false}
          value={draft.timeZone}
          fieldError={error("timeZone", "The time zone")}
          onChange={(timeZone) => onChange({ timeZone })}
        />
        <datalist id={zonesId}>
          {[...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])].map((zone) => (
            <option key={zone} value={zone} />
          ))}
        </datalist>
      </div>
      <Days {...props} />
    </div>
  );
}
