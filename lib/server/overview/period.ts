import { DAY, MINUTE, toIso } from "@/lib/model/time/time";

export interface PeriodRequest {
  account?: string | undefined;
  days: number;
}

/** A fixed time and not "7d", so that a link followed later opens the records that were counted. */
export function startOf({ days }: PeriodRequest, now: number): string {
  return toIso(Math.floor((now - days * DAY) / MINUTE) * MINUTE).replace(":00.000Z", ":00Z");
}
