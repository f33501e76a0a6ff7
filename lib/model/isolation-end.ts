// The end of an isolation, as a person chooses it.
import { HOUR, MINUTE, parseTime } from "./time";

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
  fault: string | null;
}

/** On a whole minute, so that the time shown is the time kept. */
export function presetTime(from: number, length: number): number {
  return Math.ceil((from + length) / MINUTE) * MINUTE;
}

export function endOf(choice: EndChoice, { now, zone }: Present): End {
  if (choice.kind === "none") return { time: null, fault: null };
  const time = choice.kind === "preset" ? choice.time : typedTime(choice.text, zone);
  if (time === null) return { time, fault: "Give the date and time of the end." };
  return { time, fault: time <= now ? "The end is in the past." : null };
}

function typedTime(text: string, zone: string | undefined): number | null {
  const inUtc = parseTime(text);
  return inUtc === null || zone === "UTC" ? inUtc : new Date(text).getTime();
}
