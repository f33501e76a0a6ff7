import type { ReactNode } from "react";
import { TextField } from "@/components/ui/labelled-field";
import { TickField } from "@/components/ui/tick-field";
import { TimeZoneField } from "@/components/ui/time-zone-field";
import type { FormModel } from "@/components/ui/use-form";
import { WeekdaysField, weekdays } from "@/components/ui/weekdays-field";
import type { BusinessHours } from "@/lib/model/accounts/profile";
import type { ProfileDraft } from "./profile-draft";

/** "Mon–Fri 09:00–17:00" */
export function hoursInWords(hours: BusinessHours | null): string {
  if (hours === null) return "Around the clock";
  const open = weekdays.filter(({ day }) => hours.days.includes(day));
  const names = open.map(({ name }) => name.slice(0, 3));
  const first = weekdays.findIndex((weekday) => weekday === open[0]);
  const isRun = open.length > 2 && weekdays[first + open.length - 1] === open.at(-1);
  return `${isRun ? `${names[0]}–${names.at(-1)}` : names.join(", ")} ${hours.start}–${hours.end}`;
}

export function HoursFields({ form }: { form: FormModel<ProfileDraft> }): ReactNode {
  const isOn = form.field("businessHours.isOn");
  return (
    <div className="max-w-lg space-y-3">
      <TimeZoneField {...form.field("timeZone", "Time zone:")} />
      <TickField checked={isOn.value} onChange={isOn.onChange}>
        Count only business hours toward the targets
      </TickField>
      {isOn.value && (
        <div className="grid grid-cols-2 gap-3">
          <WeekdaysField {...form.field("businessHours.days", "The week")} />
          <TextField label="From" type="time" {...form.field("businessHours.start", "The start")} />
          <TextField label="Until" type="time" {...form.field("businessHours.end", "The end")} />
        </div>
      )}
    </div>
  );
}
