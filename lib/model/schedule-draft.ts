// A schedule as it is typed.
import {
  calendarDraftOf,
  draftedCalendar,
  newCalendarDraft,
  type Calendar,
  type CalendarDraft,
} from "./calendar-draft";
import type { Faults } from "./field-faults";
import type { RecordKey } from "./list";
import { draftedScan, scanDefaults, scanDraftOf, type ScanDraft } from "./scan-draft";
import type { ScheduleSettings } from "./schedule";

export interface ScheduleDraft {
  name: string;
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
  const { name, q, account, targets, catchUpMinutes, options } = schedule;
  return {
    name,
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

export interface ScheduleParts {
  settings: Omit<ScheduleSettings, keyof Calendar | "kind" | "paused">;
  calendar: Calendar;
}

export function draftedSchedule(draft: ScheduleDraft): { parts?: ScheduleParts; faults: Faults } {
  const { by, q, account, targets, catchUpMinutes } = draft;
  const name = draft.name.trim();
  const { options, faults: ofScan } = draftedScan(draft.scan);
  const { calendar, faults: ofCalendar } = draftedCalendar(draft.calendar);
  const faults = {
    ...(name === "" && { name: "Give a name." }),
    ...(by === "devices" && targets.length === 0 && { targets: "Add at least one device." }),
    ...ofCalendar,
    ...ofScan,
  };
  if (!options || !calendar || Object.keys(faults).length > 0) return { faults };
  const reach =
    by === "search" ? { q, account, targets: null } : { q: null, account: null, targets };
  return { parts: { settings: { name, ...reach, options, catchUpMinutes }, calendar }, faults };
}
