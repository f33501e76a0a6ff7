import { day, hour, minute } from "@/simulator/world/time";

export const durationForm = /^(?:(\d{1,7})\.)?([01]\d|2[0-3]):([0-5]\d):([0-5]\d)$/;

export function durationMs(text: string): number {
  const [, days = 0, hours = 0, minutes = 0, seconds = 0] = durationForm.exec(text) ?? [];
  return (
    Number(days) * day + Number(hours) * hour + Number(minutes) * minute + Number(seconds) * 1000
  );
}
