import type { ScheduleRun } from "@/lib/model/schedules/schedule";
import type { Json, Time } from "./values";

export interface ScheduleTables {
  schedules: { id: string; owner: string; scope: Json; settings: Json; nextAt: Time | null };
  scheduleRuns: {
    scheduleId: string;
    /** Its due time, or the key of the request that asked for it. Either can come only once. */
    id: string;
    dueAt: Time;
    by: string | null;
    outcome: ScheduleRun["outcome"];
    detail: string | null;
    operationId: string | null;
  };
}
