import { z } from "zod";
import { recurrenceInWords, type Recurrence } from "@/lib/model/schedules/recurrence";
import { counted } from "@/lib/model/text/words";
import { parseTime } from "@/lib/model/time/time";
import { anyList, flag, integer, optionalFields, text, type Fields } from "@/lib/upstream/lenient";
import { taskTiming } from "./codes";

const units: Record<number, Recurrence["unit"]> = {
  1: "day",
  2: "week",
  3: "month",
  4: "year",
  5: "hour",
};

export const integers = anyList.transform((values) =>
  values.flatMap((value) => integer.parse(value) ?? []),
);

const wireRecurrence = z.object({
  type: integer,
  frequency: integer,
  daysofweek: integers,
  weekofmonth: integer,
  dateofmonth: integers,
  monthofyear: integers,
});

const wireSchedule = z.object({
  type: taskTiming,
  start_date: text,
  is_local_time: flag,
  recurrence: optionalFields,
});

/** The list spells `DaysOfWeek`, and the details `days_of_week`. */
function inOneSpelling(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [name.replaceAll("_", "").toLowerCase(), value]),
  );
}

/** A time in the device's zone is read as it is written, whatever zone is put after it. */
function startOf({
  start_date: written,
  is_local_time: local,
}: z.infer<typeof wireSchedule>): Date | null {
  const at = parseTime(local ? (written ?? "").slice(0, 16) : (written ?? ""));
  return at !== null && at > 0 ? new Date(at) : null;
}

export function readTaskSchedule(fields: Fields): { timing: string; schedule: string } {
  const wire = wireSchedule.parse(fields);
  const { type: timing } = wire;
  const start = startOf(wire);
  const time = start?.toISOString().slice(11, 16) ?? null;
  const zone = start === null ? "" : wire.is_local_time ? ", device time" : " UTC";
  if (timing === "now") return { timing, schedule: "Immediately" };
  if (timing === "once") {
    const day = start?.toLocaleDateString("en-GB", { timeZone: "UTC", dateStyle: "medium" });
    return { timing, schedule: day ? `Once, on ${day} at ${String(time)}${zone}` : "Once" };
  }
  const recurrence = wireRecurrence.parse(inOneSpelling(wire.recurrence));
  const unit = units[recurrence.type ?? 0];
  if (timing !== "recurring" || !unit) {
    return {
      timing,
      schedule:
        timing === "recurring"
          ? `Recurring, in an unknown way (${recurrence.type ?? "no type"})`
          : "Unknown",
    };
  }
  const words = recurrenceInWords(
    {
      unit,
      every: recurrence.frequency || 1,
      weekdays: recurrence.daysofweek,
      weekOfMonth: recurrence.weekofmonth,
      daysOfMonth: recurrence.dateofmonth,
      months: recurrence.monthofyear.includes(0) ? [] : recurrence.monthofyear,
    },
    time,
  );
  return { timing, schedule: words + zone };
}

/** Reads `[days.]hours:minutes:seconds`. */
export const minutes = text.transform((written) => {
  const [, days = "0", hours, rest] = /^(?:(\d+)\.)?(\d+):(\d+):\d+/.exec(written ?? "") ?? [];
  return (Number(days) * 24 + Number(hours)) * 60 + Number(rest) || null;
});

export const duration = minutes.transform((total) => {
  if (total === null) return null;
  const amounts = {
    day: Math.floor(total / 1_440),
    hour: Math.floor(total / 60) % 24,
    minute: total % 60,
  };
  return Object.entries(amounts)
    .flatMap(([unit, amount]) => (amount > 0 ? counted(amount, unit) : []))
    .join(" ");
});

export function durationToSend(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1_000);
  return `${Math.floor(seconds / 86_400)}.${new Date(seconds * 1_000).toISOString().slice(11, 19)}`;
}
