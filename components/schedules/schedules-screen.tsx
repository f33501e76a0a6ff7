"use client";

import { CalendarClock } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { EmptyState, Loading } from "@/components/ui/empty-state";
import { ReadFailure } from "@/components/ui/read-failure";
import { Untrusted } from "@/components/ui/untrusted";
import type { Schedule } from "@/lib/model/schedules/schedule";
import { NewScheduleButton } from "./new-schedule-button";
import { ScheduleControls } from "./schedule-controls";
import { ScheduleFacts } from "./schedule-facts";
import { ScheduleRuns } from "./schedule-runs";
import { useScheduleDisabledReason } from "./use-schedule-write";
import { useSchedules } from "./use-schedules";

/** The browser looks for a link's anchor before the schedules have been read. */
function showIfLinked(card: HTMLElement | null): void {
  if (card && location.hash === `#${card.id}`) card.scrollIntoView({ block: "nearest" });
}

function ScheduleCard({ schedule }: { schedule: Schedule }): ReactNode {
  const { id, name, paused, runs } = schedule;
  return (
    <section
      id={id}
      ref={showIfLinked}
      aria-labelledby={`${id}-name`}
      className="space-y-3 rounded-lg border px-4 py-3.5"
    >
      <div className="flex flex-wrap items-center gap-2">
        <h2 id={`${id}-name`} className="min-w-0 text-lead font-semibold wrap-anywhere">
          <Untrusted>{name}</Untrusted>
        </h2>
        <span className="flex-1">{paused && <Badge tone="caution">Paused</Badge>}</span>
        <ScheduleControls schedule={schedule} />
      </div>
      <div className="grid items-start gap-x-8 gap-y-3 lg:grid-cols-2">
        <ScheduleFacts schedule={schedule} />
        <ScheduleRuns runs={runs} />
      </div>
    </section>
  );
}

export function SchedulesScreen(): ReactNode {
  const { data, error, refetch } = useSchedules();
  const disabledReason = useScheduleDisabledReason();
  return (
    <div className="relative h-full space-y-3 overflow-y-auto px-5 py-4">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <div>
          <h1 className="text-title font-semibold">Schedules</h1>
          <p className="text-muted">
            Scans that Parapet starts at set times. {disabledReason}
          </p>
        </div>
        <NewScheduleButton />
      </div>
      {error && <ReadFailure what="the schedules" reason={error.message} onRetry={refetch} />}
      {!data && !error && <Loading>Loading the schedules…</Loading>}
      {data?.items.length === 0 && (
        <EmptyState icon={CalendarClock} title="No schedules yet">
          {disabledReason ? "An admin can" : "Choose New schedule to"} scan devices once, daily,
          weekly or monthly.
        </EmptyState>
      )}
      {data?.items.map((schedule) => (
        <ScheduleCard key={schedule.id} schedule={schedule} />
      ))}
    </div>
  );
}
