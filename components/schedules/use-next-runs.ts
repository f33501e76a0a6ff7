import { useQuery } from "@tanstack/react-query";
import { previewSchedule } from "@/lib/api/schedules";
import { call } from "@/lib/client/call";
import { useDebounced } from "@/lib/client/use-debounced";
import { draftedCalendar, formatRun, type CalendarDraft } from "./calendar-draft";

export interface NextRuns {
  /** In words, in the calendar's zone. Undefined until they match the current draft. */
  runs: string[] | undefined;
  error: Error | null;
  isIncomplete: boolean;
}

export function useNextRuns(draft: CalendarDraft): NextRuns {
  const settled = useDebounced(draft, 250);
  const calendar = draftedCalendar.safeParse(settled).data;
  const { data, error } = useQuery({
    queryKey: [previewSchedule.path, calendar],
    queryFn: async ({ signal }) => {
      if (!calendar) return null;
      const { nextRuns } = await call(previewSchedule, { body: calendar }, signal);
      return nextRuns.map((run) => formatRun(run, calendar.timeZone));
    },
    gcTime: 0,
  });
  if (settled !== draft) return { runs: undefined, error: null, isIncomplete: false };
  return { runs: data ?? undefined, error, isIncomplete: !calendar };
}
