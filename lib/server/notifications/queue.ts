// What the deliveries to webhooks and to e-mail addresses share.
import { MINUTE, HOUR, SECOND } from "@/lib/model/time/time";

/** Its subject is a destination. */
export const DELIVERY_JOB = "webhook";
export const NOTICES_LOCK = "notices";

export const MESSAGES_A_MINUTE = 5;
export const MAX_WAIT = HOUR;

export function backoff(attempts: number, max: number = 5 * MINUTE): number {
  return Math.min(5 * SECOND * 2 ** (attempts - 1), max);
}

/** A new notice wakes the job, and must not cut a wait short. Too long a wait means that the clock went back. */
export function isDue(dueAt: number, now: number): boolean {
  return dueAt <= now || dueAt > now + MAX_WAIT;
}

export function isThisMinute({ start }: { start: number }, now: number): boolean {
  return Math.abs(now - start) < MINUTE;
}
