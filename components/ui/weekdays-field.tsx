import type { ReactNode } from "react";
import { Button } from "./button";

/** Monday first. Sunday is day 0. */
export const weekdays = [
  "Monday",
  "Tuesday",
  "Wednesday",
  "Thursday",
  "Friday",
  "Saturday",
  "Sunday",
].map((name, index) => ({ name, day: (index + 1) % 7 }));

interface Props {
  value: readonly number[];
  fieldError: string | undefined;
  onChange: (days: number[]) => void;
}

export function WeekdaysField({ value, fieldError, onChange }: Props): ReactNode {
  return (
    <fieldset
      tabIndex={-1}
      aria-invalid={fieldError !== undefined}
      className="col-span-full space-y-1 outline-none"
    >
      <legend className="font-medium">Days</legend>
      <div className="flex flex-wrap gap-1.5">
        {weekdays.map(({ name, day }) => {
          const isOn = value.includes(day);
          const toggled = isOn ? value.filter((other) => other !== day) : [...value, day];
          return (
            <Button
              key={name}
              variant={isOn ? "active" : "plain"}
              className="max-sm:px-1.5!"
              title={name}
              aria-pressed={isOn}
              onClick={() => onChange(toggled)}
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
