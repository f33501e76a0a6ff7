import type { ScheduleRun } from "@/lib/model/schedules/schedule";
import type { Json, Time } from "./values";

export interface ScheduleTables {
  schedules: { id: string; owner: string; scope: Json; settings: Json; nextAt: Time | null };
  scheduleRuns: {
    scheduleId: string;
    /**
     * Its due time, or the idempotency key of a manual run. Either way, a run cannot be stored
     * twice.
     */
    id: string;
    dueAt: Time;
    by: string | null;
    outcome: ScheduleRun["outcome"];
    detail: string | null;
    operationId: string | null;
  };
}
