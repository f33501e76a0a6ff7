// The end of an isolation, as a person chooses it.
import type { OperationState, Outcome } from "@/lib/model/operations/operation";
import { HOUR, MINUTE, parseTime } from "@/lib/model/time/time";

export const endPresets = [1, 4, 8, 24, 72, 168].map((hours) => hours * HOUR);

export type EndChoice =
  | { kind: "none" }
  | { kind: "preset"; time: number }
  /** As a `datetime-local` field gives it, with no zone. */
  | { kind: "typed"; text: string };

export interface Present {
  now: number;
  /** "UTC", or undefined for the browser's own. */
  zone: string | undefined;
}

export interface End {
  time: number | null;
  fieldError: string | null;
}

/** On a whole minute, so that the time shown is the time kept. */
export function presetTime(from: number, length: number): number {
  return Math.ceil((from + length) / MINUTE) * MINUTE;
}

export function endOf(choice: EndChoice, { now, zone }: Present): End {
  if (choice.kind === "none") return { time: null, fieldError: null };
  const time = choice.kind === "preset" ? choice.time : typedTime(choice.text, zone);
  if (time === null) return { time, fieldError: "Give the date and time of the end." };
  return { time, fieldError: time <= now ? "The end is in the past." : null };
}

/** Reads what a `datetime-local` field gives. */
export function typedTime(text: string, zone: string | undefined): number | null {
  const inUtc = parseTime(text);
  return inUtc === null || zone === "UTC" ? inUtc : new Date(text).getTime();
}

/** The progress of a timed release on one device. */
export interface ReleaseProgress {
  state: OperationState;
  outcome: Outcome;
  detail: string | null;
}

export function releaseNote({ state, outcome, detail }: ReleaseProgress): string {
  if (state === "awaitingApproval") return "Its release is waiting for an admin's approval.";
  if (state === "rejected") return "Its release was rejected.";
  const withDetail = (sentence: string): string => (detail ? `${sentence} ${detail}` : sentence);
  switch (outcome) {
    case "failed":
      return withDetail("Its release failed.");
    case "unknown":
      return withDetail("Its release may have failed.");
    case "cancelled":
      return withDetail("Its release was cancelled.");
    case "pending":
      return withDetail("Its release has not been sent yet.");
    default:
      return withDetail("Its release was sent.");
  }
}
