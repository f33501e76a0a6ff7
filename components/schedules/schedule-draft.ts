// A schedule as it is typed.
import { scanDefaults, scanDraftOf, type ScanDraft } from "@/components/operations/scan-draft";
import type { RecordKey } from "@/lib/model/lists/list";
import type { ScheduleSettings } from "@/lib/model/schedules/schedule";
import { calendarDraftOf, newCalendarDraft, type CalendarDraft } from "./calendar-draft";

export interface ScheduleDraft {
  name: string;
  kind: ScheduleSettings["kind"];
  by: "search" | "devices";
  q: string;
  account: string | null;
  targets: RecordKey[];
  calendar: CalendarDraft;
  catchUpMinutes: number;
  scan: ScanDraft;
}

export function newScheduleDraft(
  timeZone: string,
  account: string | null,
  targets: RecordKey[] = [],
): ScheduleDraft {
  return {
    name: "",
    kind: "scan",
    by: targets.length > 0 ? "devices" : "search",
    q: "",
    account,
    targets,
    calendar: newCalendarDraft(timeZone),
    catchUpMinutes: 240,
    scan: scanDraftOf({ ...scanDefaults, name: "" }),
  };
}

export function scheduleDraftOf(schedule: ScheduleSettings): ScheduleDraft {
  const { name, kind, q, account, targets, catchUpMinutes } = schedule;
  const options = schedule.options ?? { ...scanDefaults, name };
  return {
    name,
    kind,
    by: targets ? "devices" : "search",
    q: q ?? "",
    account,
    targets: targets ?? [],
    calendar: calendarDraftOf(schedule),
    catchUpMinutes,
    // Tasks that are named after the schedule follow a change of its name.
    scan: scanDraftOf({ ...options, name: options.name === name ? "" : options.name }),
  };
}

/** By the morning of the 2nd, the month has ended in every time zone. */
export function withKind(
  { calendar }: ScheduleDraft,
  kind: ScheduleDraft["kind"],
): Partial<ScheduleDraft> {
  if (kind === "scan") return { kind };
  const monthly = { ...calendar, repeat: "monthly", dayOfMonth: 2, time: "06:00" } as const;
  return { kind, calendar: monthly, catchUpMinutes: 10_080 };
}
